import { setTimeout as delay } from 'node:timers/promises';
import type { Activities, Progress } from '../base/activities.js';
import { DAY_MS } from '../base/clock.js';
import { asKeepsakeError, KeepsakeError, messageOf } from '../base/errors.js';
import { digest } from '../base/hash.js';
import { SerialQueue } from '../base/pacing.js';
import type { Environment, Places } from '../base/places.js';
import { Signal } from '../base/signal.js';
import type { Vault } from '../vault/vault.js';
import { type Committed, commitChanges } from './commit.js';
import { type Choice, keyOf, type RemoteWish, removeRemote, setRemote, tryRemote } from './connect.js';
import type { SyncKey } from './encrypted/key.js';
import { EncryptedLink } from './encrypted/link.js';
import { Git, isGitMissing, NO_GIT } from './git/git.js';
import { mergeBase } from './git/objects.js';
import { Pause, pauseReason, requireNoPause } from './git/pause.js';
import { currentBranch, ENCRYPTED_REMOTE, followBranch, type Remote, remoteOf } from './git/remote.js';
import { withoutLogin } from './git/remote-errors.js';
import { hasRepository, openRepository, type Repository, readRepository } from './git/repository.js';
import { readWorkTree } from './git/work-tree.js';
import type { HeldBack } from './held-back.js';
import { versionsAt } from './history.js';
import { KeptVersions } from './kept-versions.js';
import { type Fetched, type Link, plainLink } from './link.js';
import { pull } from './pull.js';
import { dropOldObjects, isPurged, olderDevices, orderPurge, stillHeldBy } from './purge/purge.js';
import { noteRebaseWrite, redoRebaseWrites } from './rebase-writes.js';
import { reconcile } from './reconcile.js';
import { recoveredTree } from './recover.js';
import { keyNeeded } from './remote-content.js';
import { Repair, rejoinLost } from './repair.js';
import { largePush } from './size.js';
import { changeState, readState, type SyncState } from './state.js';
import { distance, plainBranchWarning, type SyncStatus, summarize } from './status.js';
import type { Workspace } from './workspace.js';

export interface SyncOptions {
  /** Commit, and leave the remote alone. */
  offline?: boolean | undefined;
  pullOnly?: boolean | undefined;
  allowDeletions?: boolean | undefined;
}

/** Files committed and pulled, and whether anything was pushed. */
export interface Synced {
  committed: number;
  pulled: number;
  pushed: boolean;
}

const PUSH_TRIES = 8;
const RETRY_STEP_MS = 100;

/** A vault's history and its exchange with the remote. `schedule.ts` decides when. */
export class Sync {
  readonly vault: Vault;
  readonly kept: KeptVersions;
  /** The files now hold whatever the remote had, or it could not be asked. */
  readonly caughtUp = new Signal();
  /** Run after a pull has changed files, and before anything is pushed. */
  readonly afterPull = new Set<() => Promise<void>>();
  /** Whether a file has changed since the last commit began. */
  uncommitted = false;
  gitMissing = false;
  /** How many tasks have asked the schedule to wait. */
  holds = 0;
  readonly #git: Git;
  readonly #repair: Repair;
  readonly #home: string;
  readonly #activities: Activities;
  /** Steps that change the repository take turns. None of them waits for the network. */
  readonly #steps = new SerialQueue();
  readonly #rounds = new SerialQueue();
  readonly #life = new AbortController();
  #heldBack: HeldBack[] = [];
  #pause: string | undefined;

  constructor(vault: Vault, env: Environment, { home, state }: Places, activities: Activities) {
    this.#activities = activities;
    this.#home = home;
    this.vault = vault;
    this.#git = new Git(vault.root, env);
    this.#repair = new Repair(vault, this.#git, state);
    this.kept = new KeptVersions(vault, state);
    vault.writer.keepers.add(async (path, bytes, next) => {
      if (this.gitMissing) return;
      await this.kept.keep(path, bytes, next);
      await noteRebaseWrite(vault, path, bytes, next);
    });
  }

  /** Commits what has changed, if that is possible now, and gives the repository for reading. */
  async current(): Promise<Repository> {
    await this.#step((space) => this.#commit(space, false)).catch((error) => {
      if (!(error instanceof Pause) || !hasRepository(this.vault.root)) throw error;
    });
    return this.#steps.run(() => this.#open());
  }

  /** Keeps the schedule from committing or pulling until a long run of writes, such as an import, is over. */
  async inOneCommit<T>(work: () => Promise<T>): Promise<T> {
    this.holds++;
    try {
      return await work();
    } finally {
      this.holds--;
    }
  }

  /** Looks at a remote, and changes nothing. */
  tryRemote(wish: RemoteWish): Promise<Choice> {
    return this.#rounds.run(async () =>
      tryRemote(await this.#steps.run(() => this.#open()), this.#home, wish, this.#life.signal),
    );
  }

  /** With no choice, removes the remote. Setting the same one again allows joining a history that was replaced. */
  setRemote(choice: Choice | undefined): Promise<void> {
    return this.#rounds.run(() =>
      this.#step(async ({ repository }) => {
        await (choice ? setRemote(repository, this.#home, choice) : removeRemote(repository));
        this.#pause = undefined;
      }),
    );
  }

  async key(): Promise<SyncKey | undefined> {
    return keyOf(await this.#steps.run(() => this.#open()), this.#home);
  }

  /** Takes all that is forgotten out of history, here and on the remote. Returns the refs that still hold the old one. */
  purge(): Promise<string[]> {
    return this.#rounds.run(async () => {
      // Other machines' commits may hold versions that the list must name. If this fails, so will the next round.
      await this.#round({ pullOnly: true }).catch(() => undefined);
      await this.#step(async (space) => {
        const { head } = (await this.#commit(space, false)).tree;
        if (head) await orderPurge(space, head);
      });
      await this.#steps.run(() => this.#repair.dropCopies());
      await this.#reported(() => this.#round({}));
      return stillHeldBy(this.#git);
    });
  }

  async olderDevices(): Promise<string[]> {
    return olderDevices(await this.#steps.run(() => this.#open()));
  }

  /** What history has of each path, oldest first. It commits nothing. */
  async committedVersions(paths: readonly string[]): Promise<Map<string, Buffer[]>> {
    return this.gitMissing || !hasRepository(this.vault.root) ? new Map() : versionsAt(this.#git, paths);
  }

  /** Commits, and with a remote also pulls, merges and pushes. A failure is remembered for `status`, and thrown. */
  run(options: SyncOptions = {}): Promise<Synced> {
    if (options.offline) return this.#reported(() => this.#round(options));
    return this.#rounds.run(() =>
      this.#reported(() => this.#round(options)).finally(() => this.caughtUp.emit()),
    );
  }

  async status(): Promise<SyncStatus> {
    const { root } = this.vault;
    const { lastSuccess = null, lastError = null, repaired = null } = readState(root);
    const facts = {
      remote: null,
      encrypted: false,
      warning: plainBranchWarning(readState(root).plainBranches),
      branch: null,
      ahead: 0,
      behind: 0,
      last_success: lastSuccess,
      last_error: lastError,
      last_repair: repaired,
      paused: pauseReason(root) ?? this.#pause ?? null,
      held_back: this.#heldBack,
    };
    try {
      if (!hasRepository(root)) {
        await this.#git.attempt(['--version']);
        return summarize(facts, this.uncommitted);
      }
      const repository = await readRepository(this.#git, this.vault.device, this.vault.clock);
      const [remote, branch] = [remoteOf(repository), currentBranch(repository)];
      const apart = remote && {
        remote: withoutLogin(remote.url),
        encrypted: remote.name === ENCRYPTED_REMOTE,
        ...(await distance(repository, remote, branch)),
      };
      return summarize({ ...facts, branch, ...apart }, this.uncommitted);
    } catch (error) {
      if (isGitMissing(error)) return { ...facts, state: 'no_git', summary: NO_GIT };
      return summarize({ ...facts, paused: facts.paused ?? messageOf(error) }, false);
    }
  }

  /** Whether history has no commit from the device in the last days. With no history, nothing is known. */
  async isSilent(device: string, days: number): Promise<boolean> {
    if (this.gitMissing || !hasRepository(this.vault.root)) return false;
    const since = new Date(this.vault.clock.now() - days * DAY_MS).toISOString();
    const filters = [`--since=${since}`, '--fixed-strings', `--grep=Keepsake-Device: ${device}`];
    return (await this.#git.ask(['rev-list', '-1', ...filters, 'HEAD', '--']).catch(() => undefined)) === '';
  }

  /** Lets git pack the history if it thinks that due, as it would after a commit of its own. */
  async pack(): Promise<void> {
    await this.#git.text(['gc', '--auto', '--quiet']);
  }

  /** Ends any use of the network, and waits for the step under way. */
  async close(): Promise<void> {
    this.#life.abort();
    await this.#rounds.drained();
    await this.#steps.drained();
  }

  async #open(): Promise<Repository> {
    try {
      const repository = await openRepository(this.#git, this.vault.device, this.vault.clock);
      this.gitMissing = false;
      return repository;
    } catch (error) {
      this.gitMissing = isGitMissing(error);
      throw error;
    }
  }

  #step<T>(task: (space: Workspace) => Promise<T>): Promise<T> {
    return this.#steps.run(async () => {
      const requireLife = (): void => {
        if (this.#life.signal.aborted) throw new Pause('Keepsake is stopping.', true);
      };
      requireLife();
      await this.#repair.run();
      requireNoPause(this.vault.root);
      let progress: Progress | undefined;
      const onProgress = (done: number, total: number): void => {
        requireLife();
        progress ??= this.#activities.start('Committing files');
        progress.update(done, total);
      };
      const space = { vault: this.vault, kept: this.kept, repository: await this.#open(), onProgress };
      return task(space).finally(() => progress?.finish());
    });
  }

  async #commit(space: Workspace, allowDeletions: boolean): Promise<Committed> {
    this.vault.shared.reload();
    this.vault.shared.requireKnownFormat();
    await redoRebaseWrites(space);
    let tree = await recoveredTree(space);
    this.uncommitted = false;
    if (await reconcile(space, tree)) tree = await readWorkTree(space.repository);
    const committed = await commitChanges(space, tree, allowDeletions);
    this.#heldBack = committed.heldBack;
    return committed;
  }

  async #reported(work: () => Promise<Synced>): Promise<Synced> {
    try {
      // The first step of a second try repairs what the first has run into.
      return await work().catch((error) => (this.#git.suspect ? work() : Promise.reject(error)));
    } catch (cause) {
      const error = asKeepsakeError(cause);
      const { root } = this.vault;
      if (error instanceof Pause) this.#pause = error.isMomentary ? undefined : error.message;
      else if (hasRepository(root) && !this.#life.signal.aborted)
        await this.#steps.run(() =>
          changeState(root, {
            lastError: { time: this.vault.now(), message: this.vault.redactor.redact(error.message) },
          }),
        );
      throw error;
    }
  }

  async #link(repository: Repository, remote: Remote): Promise<Link> {
    const { signal } = this.#life;
    if (remote.name !== ENCRYPTED_REMOTE)
      return plainLink(repository, remote, signal, (branch) =>
        this.#step((space) => followBranch(space.repository, remote, branch)),
      );
    const key = await keyOf(repository, this.#home);
    if (!key) throw keyNeeded();
    return new EncryptedLink(repository, remote, key, signal);
  }

  async #round({ offline, pullOnly, allowDeletions = false }: SyncOptions): Promise<Synced> {
    const { vault } = this;
    const result: Synced = { committed: 0, pulled: 0, pushed: false };
    const commit = () =>
      this.#step(async (space) => {
        if (!remoteOf(space.repository)) this.caughtUp.emit();
        const { tree, files } = await this.#commit(space, allowDeletions);
        result.committed += files;
        return { head: tree.head, repository: space.repository };
      });
    let { head, repository } = await commit();
    const [remote, own] = [remoteOf(repository), currentBranch(repository)];
    const take = (fetched?: Fetched) =>
      this.#step(async (space) => {
        const { tree } = await this.#commit(space, false);
        if (tree.branch !== own && tree.branch !== remote?.branch)
          throw new Pause('The branch was switched just now.', true);
        if (fetched?.tip) await rejoinLost(space, tree, fetched.tip);
        return pull(space, tree, fetched, readState(vault.root).joined === digest(remote?.url ?? ''));
      });
    const finish = async (change: SyncState): Promise<Synced> => {
      this.#pause = undefined;
      await this.#steps.run(async () => {
        await changeState(vault.root, { ...change, lastError: undefined });
        if (readState(vault.root).purged?.litter) await this.#repair.dropCopies();
        if (!offline) await dropOldObjects(repository);
      });
      return result;
    };
    if (!remote && !offline && isPurged(vault)) await take();
    if (!remote) return finish({});
    if (offline) return result;
    const link = await this.#link(repository, remote);
    for (let attempt = 1; attempt <= PUSH_TRIES; attempt++) {
      const fetched = await link.fetch(head);
      const { tip } = fetched;
      const isNews = tip && tip !== head && (!head || (await mergeBase(this.#git, head, tip)) !== tip);
      const isChecked = !isPurged(vault) || (head === tip && head === readState(vault.root).purged?.clean);
      const pulled = isNews || !isChecked ? await take(fetched) : { files: 0, head, replaces: false };
      head = pulled.head;
      result.pulled += pulled.files;
      if (isNews) for (const task of this.afterPull) await task();
      this.caughtUp.emit();
      // Whatever is pushed has been through `take`, if anything is purged.
      if (isNews) ({ head } = isPurged(vault) ? await take() : await commit());
      if (pullOnly) return result;
      result.pushed = head !== undefined && (head !== tip || fetched.stale === true);
      const size = head && result.pushed && (await largePush(repository, head, tip));
      const pushing = size ? this.#activities.start(`Pushing ${size}`) : undefined;
      if (!head || !result.pushed || (await link.push(head, pulled.replaces).finally(pushing?.finish)))
        return finish({ joined: digest(remote.url), lastSuccess: vault.now() });
      await delay(Math.random() * attempt * RETRY_STEP_MS);
    }
    throw new KeepsakeError(
      'unavailable',
      'Other machines kept pushing first, or the remote is locked. Keepsake will try again.',
    );
  }
}
