// Nearly all front matter is a flat list of simple keys, which `yaml` takes a long time over. This reads just
// that, to the values that the full reader gives, and gives up at anything else.

const LINE = /^(?:([a-z][a-z0-9_]{0,60}):(?: (.+))?| {2}- (.+))$/;
const ODD_CHARACTER = /[^\n -~\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const PLAIN = /^(?!\s)[A-Za-z0-9\xa1-\uffff](?:[^:#]|:(?=[^ ])|(?<! )#)*(?<! )$/;
const QUOTED = /^"([^"\\]*)"$/;
const RESERVED = /^(?:null|true|false)$/i;
const MAX_LINE_CHARS = 2000;

function scalar(written: string): unknown {
  if (written[0] === '"') return QUOTED.exec(written)?.[1];
  if (written === 'true' || written === 'false') return written === 'true';
  if (!PLAIN.test(written) || RESERVED.test(written)) return undefined;
  return /^\d/.test(written) && String(Number(written)) === written ? Number(written) : written;
}

function value(written: string): unknown {
  if (written[0] !== '[') return scalar(written);
  const items = /^\[([^[\]{}"]+)\]$/
    .exec(written)?.[1]
    ?.split(', ')
    .map((item) => (item.includes(',') ? undefined : scalar(item)));
  return items?.includes(undefined) ? undefined : items;
}

/** `undefined` when the text needs a real YAML parser. Its lines end in `\n`. */
export function readPlainYaml(yaml: string): Record<string, unknown> | undefined {
  const lines = yaml.split('\n');
  if (lines.pop() !== '' || ODD_CHARACTER.test(yaml)) return undefined;
  const values: Record<string, unknown> = {};
  let open: { key: string; items: unknown[] } | undefined;
  for (const line of lines) {
    const match = line.length > MAX_LINE_CHARS ? null : LINE.exec(line);
    if (!match) return undefined;
    const [, key, written, item] = match;
    const read = item !== undefined ? scalar(item) : written !== undefined ? value(written) : null;
    if (read === undefined) return undefined;
    if (key === undefined) {
      if (!open) return undefined;
      open.items.push(read);
      values[open.key] = open.items;
    } else {
      if (key in values || RESERVED.test(key)) return undefined;
      values[key] = read;
      open = read === null ? { key, items: [] } : undefined;
    }
  }
  return values;
}
