import { KeepsakeError } from '../base/errors.js';
import type { SearchIndex } from '../search/search-index.js';
import { EVERY_SPACE, MAIN_SPACE } from '../vault/record.js';
import { type Caller, spaceName } from './caller.js';
import { type Purpose, Rules } from './rules.js';
import { View } from './view.js';
import { Withheld } from './withheld.js';

/** The one way out of the vault: it makes the views through which everything reads records and messages. */
export class Gate {
  readonly index: SearchIndex;
  readonly withheld: Withheld;
  readonly rules: Rules;

  /** It must exist before the vault is first read. */
  constructor(index: SearchIndex, stateFolder: string) {
    this.index = index;
    this.withheld = new Withheld(index.vault, stateFolder);
    this.rules = new Rules(index.vault, this.withheld);
  }

  /** The owner may name any space in any call. An agent stays in that of its token. */
  viewFor({ role, space: own }: Caller, requested?: string): View {
    const named = requested === undefined ? own : spaceName(requested);
    const space = named ?? MAIN_SPACE;
    const isOwner = role === 'owner';
    if (!isOwner && (space !== (own ?? MAIN_SPACE) || space === EVERY_SPACE))
      throw new KeepsakeError('forbidden', `This token belongs to the space "${own ?? MAIN_SPACE}" alone.`);
    const everySpace = isOwner && named === undefined;
    return new View(this, { role, purpose: 'open', space, everySpace, everyProject: isOwner });
  }

  /** For background work, in every space and project. */
  viewForJob(purpose: Extract<Purpose, 'learn' | 'upkeep'>): View {
    return this.viewFor({ role: 'owner' }).for(purpose);
  }
}
