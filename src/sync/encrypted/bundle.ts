// Git bundles, made and read in memory, so that no second copy of the plain text lies on disk.
import type { Repository } from '../git/repository.js';

/** As git itself does, a few objects are stored loose, so that small pulls do not pile up packs. */
const UNPACK_LIMIT = 100;

/** The history of `head` as the branch `main`, less that of the `known` commits. */
export async function makeBundle({ git, hash }: Repository, head: string, known: string[]): Promise<Buffer> {
  const pack = await git.bytes(
    ['pack-objects', '--stdout', '--revs', '--thin', '--delta-base-offset', '-q'],
    {
      input: `${[head, ...known.map((commit) => `^${commit}`)].join('\n')}\n`,
    },
  );
  const header = [
    hash === 'sha1' ? '# v2 git bundle' : `# v3 git bundle\n@object-format=${hash}`,
    ...known.map((commit) => `-${commit}`),
    `${head} refs/heads/main`,
  ];
  return Buffer.concat([Buffer.from(`${header.join('\n')}\n\n`), pack]);
}

/** The commits that a bundle builds on. */
export function prerequisitesOf(bundle: Buffer): string[] {
  return bundle.toString('utf8', 0, bundle.indexOf('\n\n')).match(/(?<=^-)\w+/gm) ?? [];
}

/** Hands the objects to git. No ref moves. */
export async function unbundle({ git }: Repository, bundle: Buffer): Promise<void> {
  const input = bundle.subarray(bundle.indexOf('\n\n') + 2);
  const few = input.readUInt32BE(8) < UNPACK_LIMIT;
  await git.text(few ? ['unpack-objects'] : ['index-pack', '--stdin', '--fix-thin'], { input });
}
