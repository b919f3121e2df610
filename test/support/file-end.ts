const cleanUps: (() => Promise<void>)[] = [];

/** Test files share their modules, so an `afterAll` in a helper would serve only the first file to load it. */
export const onFileFinished = (cleanUp: () => Promise<void>) => void cleanUps.push(cleanUp);

export async function finishFile() {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
}
