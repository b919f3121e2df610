/** Stored text cannot move the cursor or recolour the terminal. */
export function say(text: string): void {
  console.log(text.replace(/(?![\t\n])\p{Cc}/gu, '\ufffd'));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** The result as JSON, or as lines for a person. */
export function report<T>(
  result: T,
  json: boolean | undefined,
  lines: (result: T) => (string | false | null | undefined)[],
): void {
  if (json) printJson(result);
  else
    say(
      lines(result)
        .filter((line) => typeof line === 'string')
        .join('\n'),
    );
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
