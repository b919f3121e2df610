import type { Services } from '../server/services.js';
import { BackgroundImages } from './add/images.js';
import type { Item } from './protocols/dialect.js';
import { Recent } from './recent.js';
import { PrintIndex } from './recognise/fingerprints.js';
import { HiddenRounds } from './relay/hidden-rounds.js';
import { Thoughts } from './translation/thoughts.js';

const REMEMBERED_RESPONSES = 200;

/** What a Responses client leaves out when it names the answer that it goes on from. */
export interface Preceding {
  window: string;
  items: Item[];
  /** The last answer of the chain that the upstream gave, and not the gateway. */
  upstreamId: string | undefined;
}

/** What the gateway holds in memory from one request to the next. */
export interface Gateway {
  services: Services;
  prints: PrintIndex;
  thoughts: Thoughts;
  hidden: HiddenRounds;
  images: BackgroundImages;
  /** By space and response id. */
  responses: Recent<Preceding>;
}

export function createGateway(services: Services): Gateway {
  const hidden = new HiddenRounds();
  // The results of hidden calls hold the words of memories.
  services.vault.catalog.changed.on(({ after }) => (!after || after.status === 'deleted') && hidden.clear());
  return {
    services,
    prints: new PrintIndex(services.vault.archive),
    thoughts: new Thoughts(),
    hidden,
    images: new BackgroundImages(services),
    responses: new Recent(REMEMBERED_RESPONSES),
  };
}
