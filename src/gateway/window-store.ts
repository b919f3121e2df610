import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { View } from '../access/view.js';
import { PRIVATE_MODE, writeAtomically } from '../base/files.js';
import { digest } from '../base/hash.js';
import { tryParseJson } from '../base/json.js';
import type { Logger } from '../base/log.js';
import { SerialQueue } from '../base/pacing.js';

const KEPT_WINDOWS = 300;
/** An editor's save can look like a deletion for a moment. */
const SWEEP_DELAY_MS = 3000;

const pieceSchema = z.object({
  kind: z.enum(['card', 'line', 'memo', 'dream', 'time', 'notice', 'resume', 'profile']),
  text: z.string(),
  /** The records and messages whose words it holds. The first is the one that it is of. */
  ids: z.array(z.string()),
});

const turnSchema = z.object({
  key: z.string(),
  /** Prints of the message before, of the person's, and of each reply that was given. Never their words. */
  before: z.number(),
  user: z.number(),
  replies: z.array(z.number()),
  time: z.string(),
  pieces: z.array(pieceSchema),
  /** It is not to be archived. */
  private: z.boolean(),
  /** Scenes written in it. */
  scenes: z.array(z.string()),
  /** Ids of reasoning that the app was shown, and that led to a call that it was not. */
  orphans: z.array(z.string()).optional(),
  /** The person's message in the archive. */
  message: z.string().optional(),
  /** The last answer's id, by which a Responses client goes on. */
  response: z.string().optional(),
});

const windowSchema = z.object({
  /** A header's value, else the conversation's name. */
  name: z.string(),
  head: z.object({
    source: z.string(),
    conversation: z.string(),
    space: z.string(),
    project: z.string().optional(),
    title: z.string().optional(),
  }),
  /** Where a coding agent works. */
  place: z
    .object({
      cwd: z.string(),
      project: z.string(),
      joined: z.array(z.string()),
      branch: z.string().optional(),
    })
    .optional(),
  profile: z.array(pieceSchema),
  /** No client named it, so two chats that open alike may both have come to it. */
  guessed: z.boolean().optional(),
  /** Prints of the messages that came twice at one place: in a retry, or in such a second chat. */
  twice: z.array(z.number()).optional(),
  paused: z.boolean(),
  /** The keys of the turns that `/forget` took back. */
  forgot: z.array(z.string()).optional(),
  finished: z.number(),
  /** A hash of the latest request's history, and when it came. */
  request: z.string(),
  usedMs: z.number(),
  turns: z.array(turnSchema),
});

/** One thing that was added to a prompt. */
export type Piece = z.output<typeof pieceSchema>;
export type TurnRecord = z.output<typeof turnSchema>;
export type ChatWindow = z.output<typeof windowSchema>;

const keyOf = (space: string, name: string): string => digest(JSON.stringify([space, name]));

/** What the gateway added to each chat window, so that it can add the same again. One file a window, in the home. */
export class WindowStore {
  readonly #view: View;
  readonly #folder: string;
  readonly #log: Logger;
  readonly #windows = new Map<string, ChatWindow>();
  readonly #unsaved = new Set<string>();
  readonly #queue = new SerialQueue();

  constructor(view: View, stateFolder: string, log: Logger) {
    this.#view = view;
    this.#folder = join(stateFolder, 'windows');
    this.#log = log;
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const stored = readdirSync(this.#folder)
      .filter((name) => name.endsWith('.json'))
      .flatMap(
        (name) =>
          windowSchema.safeParse(tryParseJson(readFileSync(join(this.#folder, name), 'utf8'))).data ?? [],
      );
    for (const window of stored.sort((a, b) => a.usedMs - b.usedMs))
      this.#windows.set(keyOf(window.head.space, window.name), window);
  }

  named(space: string, name: string): ChatWindow | undefined {
    return this.#windows.get(keyOf(space, name));
  }

  /** The most recently used first. */
  inSpace(space: string): ChatWindow[] {
    return [...this.#windows.values()].filter(({ head }) => head.space === space).reverse();
  }

  /** The window is found at once, and is on disk when the promise resolves. A failure is only logged. */
  save(window: ChatWindow): Promise<void> {
    const key = keyOf(window.head.space, window.name);
    this.#windows.delete(key);
    this.#windows.set(key, window);
    // A paused window that was forgotten would be archived.
    const spare = this.#windows.size > KEPT_WINDOWS ? [...this.#windows] : [];
    const [oldest] = spare.find(([, { paused }]) => !paused) ?? [];
    if (oldest && this.#windows.delete(oldest)) void this.#write(oldest);
    return this.#write(key);
  }

  /** Drops each piece that holds words of something deleted, sealed, superseded or moved out of the space, or of the `changed`. */
  prune(window: ChatWindow, changed?: ReadonlySet<string>): boolean {
    const view = this.#view.inSpace(window.head.space).for('export');
    const lives = (id: string): boolean =>
      !changed?.has(id) && (view.get(id) ?? view.message(id)) !== undefined;
    const untitled =
      changed &&
      window.head.title !== undefined &&
      !view.conversation(window.head)?.files.some(({ head }) => head.title);
    if (untitled) window.head = { ...window.head, title: undefined };
    const lists = [window.profile, ...window.turns.map(({ pieces }) => pieces)];
    const stale = lists.filter((pieces) => pieces.some(({ ids }) => !ids.every(lives)));
    for (const pieces of stale)
      pieces.splice(0, pieces.length, ...pieces.filter(({ ids }) => ids.every(lives)));
    return stale.length > 0 || untitled === true;
  }

  /** Prunes every window, on disk too. */
  async sweep(changed?: ReadonlySet<string>): Promise<void> {
    for (const [key, window] of this.#windows) if (this.prune(window, changed)) void this.#write(key);
    await this.#queue.drained();
  }

  /** Sweeps shortly after anything is deleted. */
  watch(): { close(): Promise<void> } {
    let timer: NodeJS.Timeout | undefined;
    const soon = (): void => {
      timer ??= setTimeout(() => {
        timer = undefined;
        void this.sweep();
      }, SWEEP_DELAY_MS);
    };
    const subscriptions = [
      this.#view.recordChanged.on(({ after }) => (!after || after.status === 'deleted') && soon()),
      this.#view.messagesChanged.on(({ removed }) => removed.length > 0 && soon()),
    ];
    soon();
    return {
      close: () => {
        for (const unsubscribe of subscriptions) unsubscribe();
        clearTimeout(timer);
        return this.#queue.drained();
      },
    };
  }

  #write(key: string): Promise<void> {
    this.#unsaved.add(key);
    const file = join(this.#folder, `${key}.json`);
    return this.#queue
      .run(async () => {
        if (!this.#unsaved.delete(key)) return;
        const window = this.#windows.get(key);
        if (window) await writeAtomically(file, JSON.stringify(window), { mode: PRIVATE_MODE });
        else await rm(file, { force: true });
      })
      .catch((error) => this.#log.warn('A chat window could not be saved', error));
  }
}

declare module '../operations/operation.js' {
  interface Services {
    windows: WindowStore;
  }
}
