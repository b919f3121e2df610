// Who may have which record or message, and for what. Nothing else in Keepsake decides that.

import { isObject } from '../base/json.js';
import { fold } from '../search/tokenizer.js';
import { forgottenName } from '../vault/forgotten.js';
import { KINDS, type Kind } from '../vault/kinds.js';
import type { Link } from '../vault/links.js';
import { EVERY_SPACE, isKind, isSealed, type VaultRecord } from '../vault/record.js';
import type { Settings } from '../vault/settings/schema.js';
import type { Message } from '../vault/transcript/message.js';
import type { Vault } from '../vault/vault.js';
import type { Caller } from './caller.js';
import { domainOf, PERSONAL_DOMAINS } from './domains.js';
import { SetAside } from './set-aside.js';
import type { Withheld } from './withheld.js';

/**
 * - `open`: asked for by id or path
 * - `search`: searched for, or listed
 * - `recall`: brought up unasked, as a card
 * - `profile`: brought up unasked, as standing text
 * - `learn`: read by a job that makes new memories from it
 * - `export`: handed over because the person chose it, as in a resume packet
 * - `upkeep`: bookkeeping that shows nobody a text, or only the owner. It is the one purpose that sees a seal.
 */
export type Purpose = 'open' | 'search' | 'recall' | 'profile' | 'learn' | 'export' | 'upkeep';

/** The part of the vault that a view covers. */
export interface Scope {
  /** Where it reads and writes. */
  space: string;
  /** The owner, when naming no space, reads in all of them. */
  everySpace: boolean;
  /** The project being worked on. Others' material does not surface, unless `everyProject` is set. */
  project?: string | undefined;
  /** Other folders under `projects/` that are the same project. */
  joined?: readonly string[] | undefined;
  everyProject: boolean;
  branch?: string | undefined;
  /** Private life comes up in the project as it does in a chat. */
  personal?: boolean | undefined;
}

export interface Audience extends Scope {
  role: Caller['role'];
  purpose: Purpose;
}

export interface Placed {
  space: string;
  project?: string | undefined;
}

export const PUT_AWAY: ReadonlySet<string> = new Set(['archived', 'superseded', 'deleted']);

export const isUnasked = (purpose: Purpose): boolean => purpose === 'recall' || purpose === 'profile';

/** What is set aside can still be opened by its id, and the owner can still search for it. */
const heedsRequests = ({ role, purpose }: Audience): boolean =>
  purpose !== 'upkeep' && purpose !== 'open' && (role === 'agent' || purpose !== 'search');

export function inSpace(scope: Scope, { space }: Placed): boolean {
  return scope.everySpace || space === scope.space || space === EVERY_SPACE;
}

/** Whether it belongs to the scope's own project or, when the scope has none, to none. */
export function inProject(scope: Scope, { project }: Pick<Placed, 'project'>): boolean {
  return project === scope.project || (project !== undefined && (scope.joined?.includes(project) ?? false));
}

export function inScope(scope: Scope, item: Placed): boolean {
  return inSpace(scope, item) && (item.project === undefined || scope.everyProject || inProject(scope, item));
}

export function onBranch({ branch }: Scope, { branches }: VaultRecord): boolean {
  return branches.length === 0 || branch === undefined || branches.includes(branch);
}

/** An id opens its record from any project. Whatever finds or surfaces keeps to one. */
export function covers(audience: Audience, item: Placed): boolean {
  const { purpose } = audience;
  return purpose === 'search' || isUnasked(purpose) ? inScope(audience, item) : inSpace(audience, item);
}

/** In a project, nothing of private life is brought up, unless the person lets it in. */
export const keepsToWork = ({ project, personal }: Scope, { recall }: Settings): boolean =>
  project !== undefined && !personal && !recall.personal_in_projects;

export const inFolder = (path: string, folder: string): boolean =>
  `/${fold(path)}`.startsWith(`/${fold(folder).replaceAll('\\', '/')}/`.replace(/\/(\.?\/)+/g, '/'));

export class Rules {
  readonly #vault: Vault;
  readonly #withheld: Withheld;
  readonly #setAside: SetAside;

  constructor(vault: Vault, withheld: Withheld) {
    this.#vault = vault;
    this.#withheld = withheld;
    this.#setAside = new SetAside(vault.catalog);
  }

  /** Whether the audience may so much as know of the record. */
  reaches(audience: Audience, record: VaultRecord): boolean {
    const { forgotten, clock } = this.#vault;
    const { role, purpose } = audience;
    if (!covers(audience, record)) return false;
    if (purpose === 'upkeep') return true;
    this.#vault.shared.requireRules();
    if (isSealed(record, clock.now())) return false;
    if (forgotten.ids.size > 0 && forgotten.has(forgottenName(record))) return false;
    if (purpose === 'recall') return KINDS[record.kind].reach === 'automatic' || this.#isOptedIn(record);
    const asks = purpose === 'open' || purpose === 'search';
    return !(asks && role === 'agent' && this.#isSwitchedOff(record));
  }

  /** Why a record that it reaches does not serve the purpose. `names` tells whether the person used a name. */
  objection(audience: Audience, record: VaultRecord, names?: (name: string) => boolean): string | undefined {
    const { purpose } = audience;
    // An extract that is listed would pass for something that Keepsake still goes by.
    const heeds = heedsRequests(audience) || (purpose === 'search' && KINDS[record.kind].extract);
    if (heeds && this.#setAside.hasRecord(record)) return 'You asked to have it forgotten.';
    if (purpose === 'export') return record.status === 'deleted' ? 'It is deleted.' : undefined;
    if (KINDS[record.kind].extract && purpose !== 'open' && purpose !== 'upkeep') {
      const objection = this.#objectionToSources(record, purpose);
      if (objection) return objection;
    }
    if (purpose !== 'learn' && !isUnasked(purpose)) return undefined;
    if (purpose === 'recall' ? record.status !== 'active' : PUT_AWAY.has(record.status))
      return `It is ${record.status}.`;
    if (record.conflictOf) return 'It is one side of a sync conflict.';
    if (purpose === 'learn') return undefined;
    if (!record.surface) return 'Its surfacing is switched off.';
    if (!onBranch(audience, record)) return 'It belongs to another branch.';
    if (keepsToWork(audience, this.#vault.settings) && this.#isPersonal(record))
      return 'It is personal, and this is a project.';
    const { domain, policy } = this.#policyOn(record.kind, () => this.#domainOf(record));
    if (policy === 'excluded') return `The domain "${domain}" is excluded.`;
    if (policy === 'explicit_only' && !(names && [record.title, record.id, ...record.cues].some(names)))
      return `The domain "${domain}" needs its title, id or a whole cue.`;
    return this.#withheld.objectionTo(record, purpose);
  }

  admitsMessage(audience: Audience, message: Message): boolean {
    const { forgotten } = this.#vault;
    const { purpose } = audience;
    if (!covers(audience, message.head)) return false;
    if (purpose === 'upkeep') return true;
    this.#vault.shared.requireRules();
    if (forgotten.has(message.id)) return false;
    if (heedsRequests(audience) && this.#setAside.hasMessage(message.id)) return false;
    if (purpose !== 'learn' && !isUnasked(purpose)) return true;
    if (this.#withheld.has(message.id)) return false;
    if (purpose === 'learn') return true;
    if (keepsToWork(audience, this.#vault.settings) && message.head.project === undefined) return false;
    return this.#isUnrestricted(message);
  }

  #isUnrestricted(message: Message): boolean {
    const { archive, settings } = this.#vault;
    // A reply repeats its question in other words, so an exchange is judged whole.
    const exchange = (): Message[] =>
      message.role === 'user' ? archive.around(message, 0, 1) : archive.around(message, 1, 0);
    const domain = (): string | undefined => domainOf(settings, exchange(), this.#restricted('event'));
    return this.#policyOn('event', domain).policy === 'normal';
  }

  #isOptedIn({ kind, path }: VaultRecord): boolean {
    return (
      kind === 'document' && this.#vault.settings.recall.folders.some((folder) => inFolder(path, folder))
    );
  }

  /** Notes and rules are written for agents. What came of a chat is not, and a Scene or document may be either. */
  #isPersonal(record: VaultRecord): boolean {
    const { archive, settings } = this.#vault;
    if (record.project !== undefined) return false;
    if (isKind(record, 'todo')) return record.fields.target === 'life';
    if (!isKind(record, 'scene', 'document')) return isKind(record, 'event', 'arc');
    const sources = record.evidence.flatMap(({ id = '' }) => archive.stored(id) ?? []);
    if (sources.length > 0) return sources.some(({ head }) => head.project === undefined);
    return PERSONAL_DOMAINS.includes(record.domain ?? domainOf(settings, [record]) ?? '');
  }

  /** An extract needs one source that could itself be shown, unless the person has chosen to keep it. */
  #objectionToSources({ evidence, fields }: VaultRecord, purpose: Purpose): string | undefined {
    const { archive, catalog, forgotten } = this.#vault;
    const isHidden = (memory: VaultRecord): boolean =>
      isSealed(memory, this.#vault.clock.now()) || !memory.surface;
    const isRestricted = (memory: VaultRecord): boolean =>
      isUnasked(purpose) && this.#policyOn(memory.kind, () => this.#domainOf(memory)).policy !== 'normal';
    const kept = 'kept' in fields && fields.kept;
    const stands = ({ id = '' }: Link): boolean => {
      const message = archive.get(id);
      const episodes = [...catalog.citing(id)].filter(
        ({ kind, status }) => KINDS[kind].episode && status !== 'superseded',
      );
      if (episodes.some(isRestricted) || (message && isUnasked(purpose) && !this.#isUnrestricted(message)))
        return false;
      const superseded = !message && archive.stored(id) !== undefined;
      return kept || !(superseded || forgotten.has(id) || this.#withheld.has(id) || episodes.some(isHidden));
    };
    if (evidence.length > 0 && !evidence.some(stands)) return 'The words that it came from are withheld.';
    if (!('learnt_from' in fields && fields.learnt_from)) return undefined;
    const memory = catalog.resolve(fields.learnt_from);
    const isGone = !memory || memory.status === 'deleted' || isHidden(memory);
    return (isGone && !kept) || (memory && isRestricted(memory))
      ? 'The memory that it came from is gone or hidden.'
      : undefined;
  }

  #isSwitchedOff(record: VaultRecord): boolean {
    const { catalog, settings } = this.#vault;
    const isOff = ({ kind }: VaultRecord): boolean => {
      const feature = KINDS[kind].switch;
      return feature !== undefined && !settings.features[feature];
    };
    if (isOff(record)) return true;
    if (!KINDS[record.kind].retells || record.body === '' || !('materials' in record.fields)) return false;
    // Prose that records what it was written from cannot tell of anything else.
    const hashes = 'material_hashes' in record.fields ? record.fields.material_hashes : [];
    const told = hashes.map((line) => ({ id: line.replace(/^\S+ /, '') }));
    return (told.length > 0 ? told : record.fields.materials)
      .flatMap((link) => catalog.resolve(link) ?? [])
      .some(isOff);
  }

  /** A memory of something said has its domain from the first moment, and not only once it has been tagged. */
  #domainOf(record: VaultRecord): string | undefined {
    const guessable = KINDS[record.kind].episode || record.evidence.length > 0;
    if (record.domain !== undefined || !guessable) return record.domain;
    return domainOf(this.#vault.settings, [record], this.#restricted(record.kind));
  }

  #restricted(kind: Kind): string[] {
    const domains = Object.keys(this.#vault.settings.domain_policies);
    return domains.filter((domain) => this.#policyOn(kind, () => domain).policy !== 'normal');
  }

  /** `find` is called only when some domain has a policy. */
  #policyOn(kind: Kind, find: () => string | undefined): { domain?: string; policy: string } {
    const policies = this.#vault.settings.domain_policies;
    const domain = Object.keys(policies).length > 0 ? find() : undefined;
    if (domain === undefined || !Object.hasOwn(policies, domain)) return { policy: 'normal' };
    const policy = policies[domain];
    return { domain, policy: (isObject(policy) ? policy[kind] : policy) ?? 'normal' };
  }
}
