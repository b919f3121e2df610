import type { View } from '../access/view.js';
import type { Services } from '../operations/operation.js';
import { BackgroundImages } from './add/images.js';
import { MemosUnderWay } from './add/memos.js';
import type { Item } from './protocols/dialect.js';
import { Recent } from './recent.js';
import { FingerprintIndex } from './recognise/fingerprints.js';
import type { History } from './recognise/history.js';
import { HiddenRounds } from './relay/hidden-rounds.js';
import { StaleThoughts } from './relay/stale-thoughts.js';
import { Thoughts } from './translation/thoughts.js';
import type { ChatWindow, TurnRecord } from './window-store.js';

const REMEMBERED_OFFERS = 20;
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
  /** For recognising and archiving. What a model is shown comes through `agentView`. */
  view: View;
  fingerprints: FingerprintIndex;
  thoughts: Thoughts;
  staleThoughts: StaleThoughts;
  hidden: HiddenRounds;
  images: BackgroundImages;
  memos: MemosUnderWay;
  /** By space and response id. */
  responses: Recent<Preceding>;
  /** By space and window: what `/forget words` last offered to remove. The words are never written down. */
  offers: Recent<{ key: string; words: string; stamp: string } | undefined>;
}

export function createGateway(services: Services): Gateway {
  const [view, hidden] = [services.gate.viewForJob('upkeep'), new HiddenRounds()];
  // The results of hidden calls hold the words of memories.
  view.recordChanged.on(({ after }) => (!after || after.status === 'deleted') && hidden.clear());
  return {
    services,
    view,
    fingerprints: new FingerprintIndex(view),
    thoughts: new Thoughts(),
    staleThoughts: new StaleThoughts(),
    hidden,
    images: new BackgroundImages({ services, view }),
    memos: new MemosUnderWay(),
    responses: new Recent(REMEMBERED_RESPONSES),
    offers: new Recent(REMEMBERED_OFFERS),
  };
}

/** One message of the person's, from its first request to its finished reply. */
export interface Turn {
  window: ChatWindow;
  record: TurnRecord;
  history: History;
  /** It goes on in a further request, once the app has run its tools. */
  awaitsTools?: boolean;
}

export const turnName = ({ window, record }: Turn): string =>
  `${window.head.space} ${window.name} ${record.key}`;

/** What the model at the other end of a window may be shown. */
export const agentView = ({ services }: Gateway, { head, place }: ChatWindow): View =>
  services.gate.viewFor({ role: 'agent', space: head.space }).inProject(place);
