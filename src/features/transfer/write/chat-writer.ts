import { extname } from 'node:path';
import { storeAttachment } from '../../../vault/attachments.js';
import { dayOf } from '../../../vault/dates.js';
import { appendMessages, markMessages } from '../../../vault/transcript/append.js';
import {
  type Attachment,
  type ConversationHead,
  conversationKey,
  type Entry,
  type Message,
} from '../../../vault/transcript/message.js';
import { leftOut } from '../found.js';
import { groupBy } from '../loose.js';
import type { Branching, PreparedAttachment, PreparedChat, PreparedMessage } from '../prepared.js';
import { type Destination, FORGOTTEN } from './destination.js';

/** Archives the messages of one import that are new, and follows a change of branch since an earlier one. */
export class ChatWriter {
  /** By `conversationKey`. */
  readonly conversations = new Map<string, ConversationHead>();
  readonly #to: Destination;
  /** Ids that a preview has counted, or that are being written. */
  readonly #taken = new Set<string>();
  /** Conversations of which the vault has a later state than this export. */
  readonly #outdated = new Set<string>();

  #heard: { key: string; texts: Map<string, Message[]> } | undefined;

  constructor(to: Destination) {
    this.#to = to;
  }

  /** Counts the stretch at once. The promise is that of its writing. */
  take({ head, directory, messages, branching }: PreparedChat): Promise<void> {
    const { view, tally, write } = this.#to;
    const key = conversationKey(head);
    this.conversations.set(key, head);
    tally.report.conversations = this.conversations.size;
    const marks = branching ? this.#branchMarks(head, branching) : [];
    tally.report.superseded += marks.filter(({ superseded }) => superseded).length;
    const fresh = messages.filter((message) => this.#count(message, head));
    if (!write) this.#to.backlog?.count(head, fresh);
    if (!write || fresh.length + marks.length === 0) return Promise.resolve();
    return view.vault.writer.inTurn(`import ${key}`, async () => {
      const project = await this.#to.projectOf({ directory, ifPresent: true });
      if (marks.length > 0) await markMessages(view.vault, { ...head, project }, marks);
      const entries: Entry[] = [];
      for (const message of fresh)
        entries.push({ ...message, attachments: await this.#stored(message.attachments) });
      await appendMessages(view.vault, { ...head, project }, entries);
      for (const { id } of fresh) this.#taken.delete(id);
    });
  }

  /** Whether the message is new. */
  #count(
    {
      id,
      idInTrunk,
      formerId = id,
      role,
      text,
      time,
      timeUnknown,
      secrets,
      attachments = [],
    }: PreparedMessage,
    head: ConversationHead,
  ): boolean {
    const { view, tally } = this.#to;
    const present = (known: string): boolean =>
      this.#taken.has(known) || view.storedMessage(known) !== undefined;
    const heard = this.#wasHeard(head, role, text);
    const why =
      (idInTrunk && present(idInTrunk) && 'messages that a branch repeats from its parent chat') ||
      ([id, formerId].some((one) => view.vault.forgotten.has(one)) && FORGOTTEN) ||
      (heard && !present(id) && 'messages that a hook has archived already') ||
      (this.#outdated.has(conversationKey(head)) &&
        !present(id) &&
        'messages that a newer export has replaced');
    if (why) {
      tally.remark(leftOut(why));
      return false;
    }
    tally.report.messages++;
    tally.secrets(secrets, head.title ?? head.conversation);
    if (!timeUnknown) tally.day(dayOf(time, view.settings.time_zone));
    if (present(id) || present(formerId)) return false;
    this.#taken.add(id);
    tally.report.added++;
    for (const { size } of attachments) {
      if (size === undefined) tally.remark(leftOut('attachments of which only the name is kept'));
      else tally.file(size);
    }
    return true;
  }

  /** A hook does not always learn a message's id in the log, so what it archived is known by its words. */
  #wasHeard(head: ConversationHead, role: string, text: string): boolean {
    const key = conversationKey(head);
    if (this.#heard?.key !== key) {
      const live = this.#to.view.conversation(head)?.messages.filter((message) => !message.head.imported);
      this.#heard = {
        key,
        texts: groupBy(live ?? [], (message) => `${message.role} ${message.text.trim()}`),
      };
    }
    return this.#heard.texts.size > 0 && this.#heard.texts.get(`${role} ${text.trim()}`)?.pop() !== undefined;
  }

  #branchMarks(
    head: ConversationHead,
    { current, abandoned, newestMs }: Branching,
  ): { id: string; superseded: boolean }[] {
    const { view } = this.#to;
    const conversation = view.conversation(head);
    if (!conversation) return [];
    const [chosen, others] = [new Set(current), new Set(abandoned)];
    const unknown = conversation.messages.filter(
      ({ id, head }) => head.imported && !chosen.has(id) && !others.has(id),
    );
    if (unknown.some(({ at, timeUnknown }) => at > newestMs && !timeUnknown)) {
      this.#outdated.add(conversation.key);
      return [];
    }
    const left = [...others].filter((id) => !chosen.has(id) && view.message(id));
    const back = current.filter((id) => view.storedMessage(id) && !view.message(id));
    return [
      ...left.map((id) => ({ id, superseded: true })),
      ...back.map((id) => ({ id, superseded: false })),
    ];
  }

  async #stored(files: readonly PreparedAttachment[] = []): Promise<Attachment[]> {
    const stored: Attachment[] = [];
    for (const { name, type, bytes } of files) {
      const ending = type === 'text/plain' ? 'txt' : extname(name ?? '') || (type?.split('/')[1] ?? '');
      const path = bytes && (await storeAttachment(this.#to.view.vault, Buffer.from(bytes), ending));
      stored.push({ path, name, type });
    }
    return stored;
  }
}
