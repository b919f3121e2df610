import { constants, existsSync, rmSync } from 'node:fs';
import { cp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { asKeepsakeError, KeepsakeError } from '../base/errors.js';
import { digest } from '../base/hash.js';
import type { Vault } from '../vault/vault.js';
import { checkOut } from './checkout.js';
import { clearOwnLocks } from './git/advance.js';
import { blankObjects, clearStaleLocks, damagedFiles, textAt } from './git/damage.js';
import type { Git } from './git/git.js';
import { writeCommits } from './git/objects.js';
import { LOCK_MARK } from './git/pause.js';
import { currentBranch } from './git/remote.js';
import { gitFolderOf, readRepository } from './git/repository.js';
import {
  dropBrokenObjects,
  isWhole,
  readRefs,
  restoreFromFiles,
  restoreHead,
  salvageBranch,
  setRef,
} from './git/salvage.js';
import type { WorkTree } from './git/work-tree.js';
import { changeState, readState } from './state.js';
import type { Workspace } from './workspace.js';

/** Where repositories are kept as they were before a repair. */
export const damagedRepositories = (stateFolder: string): string => join(stateFolder, 'damaged-git');

/** Mends the vault's repository after a power cut. It changes no file of the vault, and uses no network. */
export class Repair {
  readonly #vault: Vault;
  readonly #git: Git;
  readonly #copies: string;
  #objectsSeen = false;

  constructor(vault: Vault, git: Git, stateFolder: string) {
    this.#vault = vault;
    this.#git = git;
    this.#copies = damagedRepositories(stateFolder);
  }

  /** Quick, unless a git command has complained since the last call. */
  async run(): Promise<void> {
    const folder = gitFolderOf(this.#git.root);
    // A linked worktree has no objects of its own, and its repository is someone else's to mend.
    if (!existsSync(join(folder, 'objects'))) return;
    clearStaleLocks(folder);
    if ((textAt(folder, 'index.lock') ?? LOCK_MARK) !== LOCK_MARK) return;
    const damaged = await this.#findDamage(folder);
    if (damaged.length === 0) return;
    try {
      const copy = await this.#keepCopy(folder, damaged);
      const losses = await this.#mend(folder, damaged);
      const message = `Git's files were damaged (${damaged.slice(0, 3).join(', ')}) and have been repaired. ${losses}The repository as it was is in ${copy}`;
      await changeState(this.#git.root, { repaired: { time: this.#vault.now(), message } });
      this.#git.suspect = false;
    } catch (cause) {
      throw new KeepsakeError(
        'unavailable',
        `${folder} is damaged and could not be repaired: ${asKeepsakeError(cause).message} Your notes are not affected. To begin a new history, move that folder away and run "keepsake sync", with "--remote URL" if you have one.`,
      );
    }
  }

  /** The copies hold history, so a purge removes them. */
  dropCopies(): Promise<void> {
    return rm(this.#copies, { recursive: true, force: true });
  }

  async #findDamage(folder: string): Promise<string[]> {
    const git = this.#git;
    const damaged = damagedFiles(folder);
    if (!this.#objectsSeen || git.suspect) damaged.push(...(await blankObjects(folder)));
    this.#objectsSeen = true;
    if (damaged.length > 0 || !git.suspect) return damaged;
    const sound = (await git.ask(['fsck', '--no-dangling', '--no-reflogs'])) !== undefined;
    git.suspect = false;
    return sound ? [] : ['objects'];
  }

  /** One copy for each damage, however often its repair is tried. */
  async #keepCopy(folder: string, damaged: string[]): Promise<string> {
    const copy = join(this.#copies, digest(`${damaged} ${textAt(folder, 'logs/HEAD')}`, 8));
    if (existsSync(copy)) return copy;
    const partial = join(this.#copies, 'partial');
    await rm(partial, { recursive: true, force: true });
    await cp(folder, partial, { recursive: true, mode: constants.COPYFILE_FICLONE });
    await rename(partial, copy);
    return copy;
  }

  /** Returns what the person should know to be lost. */
  async #mend(folder: string, damaged: string[]): Promise<string> {
    const git = this.#git;
    const state = readState(git.root);
    if (damaged.includes('HEAD')) await restoreHead(folder);
    const refs = readRefs(folder, damaged.includes('packed-refs'));
    for (const path of ['config', 'packed-refs']) if (damaged.includes(path)) rmSync(join(folder, path));
    if (damaged.includes('config')) await git.text(['init']);
    const repository = await readRepository(git, this.#vault.device, this.#vault.clock);
    clearOwnLocks(repository);
    await dropBrokenObjects(git, folder);
    await restoreFromFiles(repository);

    const own = `refs/heads/${currentBranch(repository)}`;
    if (refs.has(own)) refs.set(own, refs.get(own) ?? state.seen);
    const pushed = new Set([...refs].flatMap(([ref, oid]) => (ref.startsWith('refs/remotes/') ? [oid] : [])));
    // So that an encrypted remote is unpacked again, and a purged history checked again.
    await changeState(git.root, {
      carrier: state.carrier && { ...state.carrier, commit: '', parts: {} },
      purged: state.purged && { ...state.purged, scope: '' },
    });
    let lostHere = false;
    for (const [ref, oid] of refs) {
      if (!ref.startsWith('refs/heads/')) {
        // Without its ref, the next fetch brings the remote's objects again.
        await setRef(repository, ref, oid && (await isWhole(git, oid)) ? oid : undefined);
        continue;
      }
      const { to, lost } = await salvageBranch(repository, ref, oid, pushed);
      if (ref === own && lost.length > 0) {
        lostHere = true;
        await changeState(git.root, { seen: to, pending: undefined, lost: [...lost, ...(state.lost ?? [])] });
      }
      await setRef(repository, ref, to);
    }
    if (state.pending && !(await isWhole(git, state.pending)))
      await changeState(git.root, { pending: undefined });
    rmSync(join(folder, 'index'), { force: true });
    await git.text(['read-tree', (await git.ask(['rev-parse', '--verify', '--quiet', 'HEAD'])) ?? '--empty']);
    await git.attempt(['reflog', 'expire', '--stale-fix', '--all']);
    return [
      lostHere ? 'Some earlier versions are missing, unless the remote has them. ' : '',
      damaged.includes('config')
        ? 'If you had a remote, set it again with "keepsake sync --remote URL". '
        : '',
    ].join('');
  }
}

/**
 * Takes back into the branch's history the commits that a repair lost and the remote's `tip` still has. The files
 * reflect them already; without this, the merge would see their changes made on both sides. Moves `tree.head`.
 */
export async function rejoinLost(space: Workspace, tree: WorkTree, tip: string): Promise<void> {
  const { repository, vault } = space;
  const { lost } = readState(vault.root);
  if (!lost || !tree.head) return;
  const theirs = new Set((await repository.git.text(['rev-list', tip, '--'])).split('\n'));
  const merges = lost.find((oid) => theirs.has(oid));
  if (merges) {
    const message = 'Take back from the remote the history that was damaged here';
    const to = await writeCommits(repository, tree.head, [{ message, entries: new Map(), merges }]);
    await checkOut(space, tree, to);
    tree.head = to;
  }
  await changeState(vault.root, { lost: undefined });
}
