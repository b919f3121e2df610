import { createInterface } from 'node:readline/promises';

export const hasTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** A line typed at the terminal, which starts out as `draft`. Ctrl-C and Ctrl-D give `undefined`. */
export async function ask(question: string, draft = ''): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((resolve) => terminal.once('close', () => resolve(undefined)));
  const answer = terminal.question(question).catch(() => undefined);
  terminal.write(draft);
  try {
    return (await Promise.race([answer, closed]))?.trim();
  } finally {
    terminal.close();
  }
}

export const confirm = async (question: string): Promise<boolean> =>
  /^(y(es)?|是|好)$/i.test((await ask(`${question} [y/N] `)) ?? '');
