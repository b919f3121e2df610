/** How much is drawn: canvas pixels for each CSS pixel, and the share of the grass and the rain. Never fewer flowers. */
export interface Quality {
  ratio: number;
  scenery: number;
}

const [LEAST_RATIO, MOST_RATIO] = [0.6, 2];
const LEAST_SCENERY = 0.3;
const STEP = 0.75;
const TRIAL_SECONDS = 1;
/** Under the 30 to which a phone that saves power holds any page. */
const LEAST_FRAMES_A_SECOND = 27;

/** Takes the length of each frame, and lowers the quality after every second that had too few of them. */
export function followPace(screenRatio: number): (seconds: number) => Quality {
  let quality = { ratio: Math.min(screenRatio, MOST_RATIO), scenery: 1 };
  let [spent, frames] = [0, 0];
  return (seconds) => {
    [spent, frames] = [spent + seconds, frames + 1];
    if (spent < TRIAL_SECONDS) return quality;
    const { ratio, scenery } = quality;
    if (frames / spent < LEAST_FRAMES_A_SECOND)
      quality = {
        ratio: Math.max(Math.min(LEAST_RATIO, ratio), ratio * STEP),
        // The extra pixels of a sharp screen are missed least, so they go first.
        scenery: ratio > 1 ? scenery : Math.max(LEAST_SCENERY, scenery * STEP ** 2),
      };
    [spent, frames] = [0, 0];
    return quality;
  };
}
