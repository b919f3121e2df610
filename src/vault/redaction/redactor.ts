import { RE2JS } from 're2js';
import { KeepsakeError } from '../../base/errors.js';
import type { RedactionSettings } from '../settings/schema.js';
import { PHONE_RULE, type Rule, SECRET_RULES } from './rules.js';

export interface Finding {
  label: string;
  start: number;
  end: number;
}

export interface Redactor {
  /** The secrets in the text, in order and not overlapping. */
  find(text: string): Finding[];
  /** Replaces each secret with `[Filtered:label]`. Redacting the result changes nothing. */
  redact(text: string): string;
}

/** What has been filtered already, and the ids and links that Keepsake writes, are never matched. */
const UNTOUCHABLE =
  /\[Filtered:[^\]\n]{1,60}\]|\b(?:[a-z_]{3,15}_|msg-)[0-9a-hjkmnp-tv-z]{20}\b(?<!\b(?:sk|hf|gsk|npm|ks|jina|gh[pousr]|pat|live|test)_\w{20})/g;

/** The bytes of a pasted picture are no text, and in megabytes of them something looks like a key by chance. */
const PICTURE_DATA = /(?<=data:image\/[\w+.-]{1,20};base64,)([A-Za-z0-9+/]{1000}[A-Za-z0-9+/]*)/;

function byRule({ label, pattern, confirm }: Rule, text: string): Finding[] {
  const found: Finding[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [start, end] = match.indices?.groups?.secret ?? [match.index, match.index + match[0].length];
    if (!confirm || confirm(text.slice(start, end), match)) found.push({ label, start, end });
    // What was taken for a harmless value may itself introduce a secret.
    else if (start > match.index) pattern.lastIndex = start;
  }
  return found;
}

function byPattern(label: string, pattern: RE2JS, text: string): Finding[] {
  const found: Finding[] = [];
  for (const matcher = pattern.matcher(text); matcher.find(); )
    if (matcher.end() > matcher.start()) found.push({ label, start: matcher.start(), end: matcher.end() });
  return found;
}

/** A digit, or a letter of a script that puts spaces between its words. */
const WORD_PART = String.raw`(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}])[\p{L}\p{M}\d]`;

/** A shorter number in groups is more likely a date or a sum. */
const GROUPED_DIGITS = 9;

/** Matches the text in any case, with either apostrophe and a long number in any grouping, but not inside a longer word or number. */
function literalRule(literal: string): Rule {
  const characters = [...literal];
  const sortOf = (edge = ''): string | undefined =>
    ['\\d', WORD_PART].find((sort) => new RegExp(sort, 'u').test(edge));
  const [before, after] = [sortOf(characters[0]), sortOf(characters.at(-1))];
  const forms = new Set([literal, ...['NFC', 'NFD', 'NFKC'].map((form) => literal.normalize(form))]);
  const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const digits = /^\+?[\d ()-]+$/.test(literal) ? (literal.match(/[+\d]/g) ?? []) : [];
  const body = [...forms].map((form) => escaped(form).replace(/\s+/g, '\\s+').replace(/['’]/g, "['’]"));
  if (digits.length >= GROUPED_DIGITS) body.push(digits.map(escaped).join('[ ()-]{0,2}'));
  const source = `${before ? `(?<!${before})` : ''}(?:${body.join('|')})${after ? `(?!${after})` : ''}`;
  return { label: 'custom', pattern: new RegExp(source, 'dgiu') };
}

function joinOverlaps(findings: Finding[]): Finding[] {
  const joined: Finding[] = [];
  for (const finding of findings.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && finding.start < last.end) last.end = Math.max(last.end, finding.end);
    else joined.push({ ...finding });
  }
  return joined;
}

function replaceFindings(text: string, findings: readonly Finding[]): string {
  let [result, from] = ['', 0];
  for (const { label, start, end } of findings) {
    result += `${text.slice(from, start)}[Filtered:${label}]`;
    from = end;
  }
  return result + text.slice(from);
}

/** A person's own patterns run on RE2, in linear time, so that none can hang the daemon. */
export function createRedactor(
  settings: RedactionSettings = { phone_numbers: false, patterns: [], exceptions: [] },
): Redactor {
  const rules = [
    ...SECRET_RULES,
    ...(settings.phone_numbers ? [PHONE_RULE] : []),
    ...(settings.literals ?? []).map(literalRule),
  ];
  const own = settings.patterns.map(({ label, pattern }) => ({ label, pattern: RE2JS.compile(pattern) }));
  const allowed = new Set(settings.exceptions);

  function find(text: string): Finding[] {
    if (!text.includes(';base64,')) return findInText(text);
    let end = 0;
    return text.split(PICTURE_DATA).flatMap((part, index) => {
      const at = end;
      end += part.length;
      return index % 2
        ? []
        : findInText(part).map((one) => ({ ...one, start: one.start + at, end: one.end + at }));
    });
  }

  function findInText(text: string): Finding[] {
    const found = [
      ...rules.flatMap((rule) => byRule(rule, text)),
      ...own.flatMap(({ label, pattern }) => byPattern(label, pattern, text)),
    ].filter(({ start, end }) => !allowed.has(text.slice(start, end)));
    if (found.length === 0) return found;
    const spared = new Uint8Array(text.length);
    for (const match of text.matchAll(UNTOUCHABLE))
      spared.fill(1, match.index, match.index + match[0].length);
    return joinOverlaps(found.flatMap((finding) => outside(spared, finding)));
  }

  function redact(text: string): string {
    // A replacement can expose a neighbour that the secret had been glued to.
    let result = text;
    for (let found = find(result); found.length > 0; found = find(result))
      result = replaceFindings(result, found);
    return result;
  }

  return { find, redact };
}

/** The parts of a finding that lie on no spared character. */
function outside(spared: Uint8Array, { label, start, end }: Finding): Finding[] {
  const parts: Finding[] = [];
  for (let at = start; at < end; at++) {
    if (spared[at]) continue;
    const last = parts.at(-1);
    if (last?.end === at) last.end++;
    else parts.push({ label, start: at, end: at + 1 });
  }
  return parts;
}

const CREDENTIAL_WORDS =
  /\[Filtered:[^\]]*\]|\b[A-Z][A-Z0-9]*(_[A-Z0-9]+)+\b|密码|密碼|口令|密钥|秘钥|令牌|[是为]/g;
const CREDENTIAL_LABELS =
  /(?<![a-z])(export|set|authorization|bearer|basic|api|apikey|access|secret|key|token|pass(word|wd|phrase|code)|pwd|is)(?![a-z])/gi;

/** Redacts the text of a new memory, and refuses one that is nothing but a credential. */
export function redactMemory(text: string, redactor: Redactor): string {
  const redacted = redactor.redact(text);
  const rest = redacted.replace(CREDENTIAL_WORDS, ' ').replace(CREDENTIAL_LABELS, ' ');
  if (redacted.includes('[Filtered:') && !/[\p{L}\p{N}]/u.test(rest))
    throw new KeepsakeError(
      'invalid',
      'content filtered: the text is nothing but a credential, so it was not stored.',
    );
  return redacted;
}
