import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { SETTINGS_PATH } from '../../vault/layout.js';
import { readBlobs } from '../git/objects.js';
import { Pause } from '../git/pause.js';
import {
  currentBranch,
  defaultBranch,
  fetchAside,
  moveRefs,
  push,
  type RefUpdate,
  type Remote,
  refsIn,
  trackingRef,
} from '../git/remote.js';
import type { Repository } from '../git/repository.js';
import type { Fetched, Link } from '../link.js';
import { contentOf, MANIFEST_PATH, marksCarrier } from '../remote-content.js';
import { changeState, readState } from '../state.js';
import { makeBundle, prerequisitesOf, unbundle } from './bundle.js';
import {
  type Carrier,
  damaged,
  readBundle,
  readCarrier,
  sequenceOf,
  writeCarrier,
  writeGuard,
} from './carrier.js';
import type { SyncKey } from './key.js';

/** Where the remote's own branches are kept, out of reach of `git pull` and `git push`. */
export const CARRIER_REFS = 'refs/keepsake/carrier/';
/** Where its other branches and its tags go, when plain history is replaced. */
const SAVED_BRANCHES = 'refs/heads/before-encryption/';
const SAVED_TAGS = 'refs/tags/before-encryption/';
/** Where a branch goes that was pushed in plain text afterwards. */
const SAVED_PLAIN = 'refs/heads/pushed-plain/';
/** Every 16th push folds the last 16 into one bundle, every 256th the last 256, and so on. */
const FOLD = 16;

const ROLLED_BACK =
  'The encrypted remote has been rolled back: it lacks pushes that this machine has seen. Nothing was changed here. If you restored or emptied it yourself, set it again with "keepsake sync --remote URL".';

/** The branch that has the bundles. */
export async function carrierBranch(
  { git }: Repository,
  branches: Map<string, string>,
): Promise<string | undefined> {
  const nameOf = (tip: string): string => `${tip}:${MANIFEST_PATH}`;
  const manifests = await readBlobs(git, [...branches.values()].map(nameOf));
  return [...branches].find(([, tip]) => manifests.has(nameOf(tip)))?.[0];
}

/** Carries the vault's branch as encrypted bundles, each added by a fast-forward, so that git still arbitrates. */
export class EncryptedLink implements Link {
  readonly #repository: Repository;
  readonly #remote: Remote;
  readonly #key: SyncKey;
  readonly #signal: AbortSignal;
  #branches = new Map<string, string>();
  #branch = '';
  #carrier: Carrier | undefined;
  /** The remote holds plain history, which the person has agreed to replace. */
  #plain = false;

  constructor(repository: Repository, remote: Remote, key: SyncKey, signal: AbortSignal) {
    this.#repository = repository;
    this.#remote = remote;
    this.#key = key;
    this.#signal = signal;
  }

  get #ref(): string {
    return trackingRef(this.#remote, currentBranch(this.#repository));
  }

  async fetch(): Promise<Fetched> {
    const [repository, { url, branch: carried }] = [this.#repository, this.#remote];
    if (currentBranch(repository) !== carried)
      throw new Pause(`The encrypted remote carries the branch "${carried}" alone. Switch back to it.`);
    this.#branches = await fetchAside(repository, url, CARRIER_REFS, this.#signal);
    const known = readState(repository.git.root).carrier;
    const unchanged = known && this.#branches.get(known.branch) === known.commit;
    const branch = unchanged ? known.branch : await carrierBranch(repository, this.#branches);
    this.#plain = false;
    if (branch === undefined) return this.#withoutCarrier(known !== undefined);
    this.#branch = branch;
    this.#carrier = unchanged ? known : await this.#take(known);
    await this.#replacePlainBranches();
    return { tip: this.#carrier.head, ref: this.#ref };
  }

  async push(head: string, replace: boolean): Promise<boolean> {
    const [repository, old] = [this.#repository, this.#carrier];
    const sequence = (old?.sequence ?? 0) + 1;
    const there = this.#branches.get(this.#branch);
    const anew = replace || this.#plain;
    const { replacesFrom, known } =
      old && !anew ? await this.#reach(old, sequence) : { replacesFrom: 0, known: [] };
    const carrier = await writeCarrier(repository, this.#key, {
      parent: anew ? undefined : there,
      parts: (!anew && old?.parts) || {},
      replacesFrom,
      sequence,
      head,
      bundle: await makeBundle(repository, head, known),
    });
    const own = { ref: `refs/heads/${this.#branch}`, to: carrier.commit, replaces: anew ? there : undefined };
    if (!(await this.#send([own, ...(this.#plain ? await this.#clearing() : [])]))) return false;
    await this.#accept(carrier);
    await this.#guardUsualBranches();
    return true;
  }

  /**
   * Plain git can still make a branch there, and so can 971f7e3 from a new branch of its own. Nothing that a remote holds
   * can prevent that. The branch is saved here and replaced by a guard, which stops that machine's next push.
   */
  async #replacePlainBranches(): Promise<void> {
    const { git } = this.#repository;
    const others = [...this.#branches].filter(([name]) => name !== this.#branch);
    const settings = await readBlobs(
      git,
      others.map(([, tip]) => `${tip}:${SETTINGS_PATH}`),
    );
    const plain = others.filter(([, tip]) => {
      const bytes = settings.get(`${tip}:${SETTINGS_PATH}`);
      return bytes && !marksCarrier(bytes);
    });
    if (plain.length > 0) {
      await moveRefs(git, Object.fromEntries(plain.map(([name, tip]) => [SAVED_PLAIN + name, tip])));
      const to = await writeGuard(this.#repository);
      const guards = plain.map(([name, replaces]) => ({ ref: `refs/heads/${name}`, to, replaces }));
      // A host may refuse force pushes. Then the warning is all that is left.
      if (await this.#send(guards).catch(() => false))
        await moveRefs(git, Object.fromEntries(plain.map(([name]) => [CARRIER_REFS + name, to])));
    } else if (!readState(git.root).plainBranches?.length) return;
    await changeState(git.root, { plainBranches: [...(await refsIn(git, SAVED_PLAIN)).keys()] });
  }

  async #withoutCarrier(hadOne: boolean): Promise<Fetched> {
    const [repository, remote, branches] = [this.#repository, this.#remote, this.#branches];
    const content = await contentOf(repository.git, branches);
    if (content === 'encrypted') throw damaged();
    if (hadOne) throw new KeepsakeError('unavailable', ROLLED_BACK);
    const { replacing } = readState(repository.git.root);
    this.#plain = content === 'vault' && replacing?.remote === digest(remote.url);
    if (content !== 'fresh' && !this.#plain)
      throw new Pause(
        'The remote now holds something unencrypted. Set it again with "keepsake sync --remote URL --encrypt".',
      );
    const usual = [replacing?.branch, remote.branch].find((name) => name && branches.has(name));
    this.#branch =
      usual ??
      (await defaultBranch(repository, remote.url, branches.size === 0, this.#signal)) ??
      [...branches.keys()][0] ??
      currentBranch(repository);
    this.#carrier = undefined;
    return { tip: this.#plain ? branches.get(this.#branch) : undefined, ref: this.#ref, stale: true };
  }

  /** Checks a new carrier commit, and unpacks the bundles that the known one did not have. */
  async #take(known: Carrier | undefined): Promise<Carrier> {
    const repository = this.#repository;
    const carrier = await readCarrier(repository, this.#key, this.#branches.get(this.#branch) ?? '');
    const behind = known && carrier.sequence - Number(carrier.head !== known.head) < known.sequence;
    if (behind) throw new KeepsakeError('unavailable', ROLLED_BACK);
    const fresh = Object.keys(carrier.parts).filter((path) => known?.parts[path] !== carrier.parts[path]);
    for (const sequence of new Set(fresh.sort().map(sequenceOf)))
      await unbundle(repository, await readBundle(repository, this.#key, carrier, sequence));
    await this.#accept(carrier);
    return carrier;
  }

  async #accept(carrier: Carrier): Promise<void> {
    const { git } = this.#repository;
    await moveRefs(git, { [this.#ref]: carrier.head, [CARRIER_REFS + this.#branch]: carrier.commit });
    await changeState(git.root, { carrier: { ...carrier, branch: this.#branch }, replacing: undefined });
  }

  /** How far back the next bundle goes. The first bundle is the large one, and is never folded. */
  async #reach(old: Carrier, sequence: number): Promise<{ replacesFrom: number; known: string[] }> {
    let span = 1;
    while (sequence % (span * FOLD) === 0) span *= FOLD;
    const [, ...later] = new Set(Object.keys(old.parts).sort().map(sequenceOf));
    const from = later.find((one) => one > sequence - span);
    if (from === undefined) return { replacesFrom: sequence, known: [old.head] };
    return {
      replacesFrom: from,
      known: prerequisitesOf(await readBundle(this.#repository, this.#key, old, from)),
    };
  }

  /** Saves the remote's other branches and its tags here, and gives the updates that take them away there. */
  async #clearing(): Promise<RefUpdate[]> {
    const repository = this.#repository;
    const others = [...this.#branches].filter(([name]) => name !== this.#branch);
    const tags = await fetchAside(repository, this.#remote.url, 'refs/keepsake/tags/', this.#signal, 'tags');
    await moveRefs(repository.git, {
      ...Object.fromEntries(others.map(([name, tip]) => [SAVED_BRANCHES + name, tip])),
      ...Object.fromEntries([...tags].map(([name, oid]) => [SAVED_TAGS + name, oid])),
      ...Object.fromEntries([...tags.keys()].map((name) => [`refs/keepsake/tags/${name}`, null])),
    });
    const guard = await writeGuard(repository);
    return [
      ...others.map(([name, tip]) => ({ ref: `refs/heads/${name}`, to: guard, replaces: tip })),
      ...[...tags].map(([name, oid]) => ({ ref: `refs/tags/${name}`, to: '', replaces: oid })),
    ];
  }

  /** An older release pushes plain text to a branch that it follows and finds missing. After the carrier, which a host then takes as its default. */
  async #guardUsualBranches(): Promise<void> {
    const missing = [...new Set(['main', 'master', currentBranch(this.#repository)])].filter(
      (name) => name !== this.#branch && !this.#branches.has(name),
    );
    if (missing.length === 0) return;
    const to = await writeGuard(this.#repository);
    // A host may allow no further branches, and then nobody else can make them either.
    await this.#send(missing.map((name) => ({ ref: `refs/heads/${name}`, to }))).catch(() => undefined);
  }

  #send(updates: RefUpdate[]): Promise<boolean> {
    return push(this.#repository, this.#remote.url, updates, this.#signal);
  }
}
