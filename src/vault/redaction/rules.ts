export interface Rule {
  label: string;
  /** The secret is the whole match, or its group `secret`. Needs the flags `g` and `d`. */
  pattern: RegExp;
  /** A further test, for what a pattern cannot tell from ordinary text. */
  confirm?: (secret: string, match: RegExpExecArray) => boolean;
}

const hasDigit = (text: string): boolean => /\d/.test(text);
const hasLetter = (text: string): boolean => /[a-z]/i.test(text);
const mixedCase = (text: string): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text);

/** Has a run that no word has: digits among letters, or very many letters together. */
function looksGenerated(text: string): boolean {
  return text
    .split(/[^A-Za-z0-9]+/)
    .some(
      (run) => run.length >= 20 || (run.length >= 8 && hasDigit(run)) || (run.length >= 16 && mixedCase(run)),
    );
}

/** Stands for a secret without being one: `$TOKEN`, `<your key>`, `process.env.KEY`, `****`. */
function isPlaceholder(text: string): boolean {
  return /^(\$\{.*|\$[A-Z_]+|\$\(.*|%\w+%|<.*>|\{\{.*|\[Filtered:.*|[*x•.…_-]+|your[-_ ].*|(process\.env|os\.environ|import\.meta)\b.*|[a-z_][\w.]*\((\)|["'].*)?)$/i.test(
    text,
  );
}

const NOT_A_PASSWORD =
  /^(string|str|text|varchar.*|none|null|nil|undefined|true|false|required|optional|password|passwd|pwd|input|hidden|empty|unknown|(self|this|req|request|user|config|args|form|data)\.[a-z_.]+|[/~].*\/.*|[a-z]:\\.*)$/i;

/** What is said of a password, rather than given as one: "my password is weak". */
const DESCRIBES =
  /(ed|ing|ble|ful|less|ous|ive|[ae]nt|ly|al|ory)$|^(wrong|right|(in)?correct|(in)?valid|weak|strong|short|long|old|new|bad|good|fine|okay|(un)?safe|(in)?secure|easy|hard|simple|complex|secret|private|same|gone|lost|stolen|forgotten|blank|reset|set|here|there|below|above|what|this|that|mine|yours|not|too|the|dumb|stupid|silly|unique|random|case-sensitive)$/i;

/** Letters of both cases and digits in no order, as no name or word has them. */
function isScrambled(text: string): boolean {
  const runs = text.match(/[a-z]+|[A-Z]+|\d+/g) ?? [];
  return (
    hasDigit(text) && mixedCase(text) && runs.length >= text.length * 0.5 && !/^(0x)?[\da-f]+$/i.test(text)
  );
}

function isPassword(value: string, match: RegExpExecArray): boolean {
  if (isPlaceholder(value) || NOT_A_PASSWORD.test(value)) return false;
  const unlikeAWord = hasDigit(value) || /[a-z][A-Z]|\w[@#$%^&*_+=!]\w|^[@#$%^&!]\w/.test(value);
  if (unlikeAWord && value.length >= 4) return !/^\d{1,3}-?[a-z]{3,}$/.test(value);
  const { joint = '', quote } = match.groups ?? {};
  if (quote) return joint.trim() !== '';
  // "password: swordfish" gives one away; "about the password: never share it" does not.
  const goesOn = /^[ \t]+[a-z]/i.test(
    match.input.slice(match.index + match[0].length, match.index + match[0].length + 4),
  );
  if (/[=：是为為]/.test(joint)) return true;
  if (joint.includes(':')) return !goesOn;
  return (
    /is|was/.test(joint) &&
    (value.split('-').length > 2 || !(goesOn || DESCRIBES.test(value.replace(/!+$/, ''))))
  );
}

function passesLuhn(text: string): boolean {
  const digits = [...text.replace(/\D/g, '')].reverse().map(Number);
  return digits.reduce((sum, d, i) => sum + (i % 2 ? ((d * 2) % 10) + Math.floor(d / 5) : d), 0) % 10 === 0;
}

function isCardNumber(text: string): boolean {
  const issued =
    /^(4\d{15}|(5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[068]\d{12}|35\d{14}|6[045]\d{14}|62\d{14,17})$/;
  return issued.test(text.replace(/\D/g, '')) && passesLuhn(text);
}

/** The check character of a Chinese resident identity number (ISO 7064, MOD 11-2). */
function isResidentId(text: string): boolean {
  const sum = [...text.slice(0, 17)].reduce(
    (total, digit, i) => total + Number(digit) * (2 ** (17 - i) % 11),
    0,
  );
  return '10X98765432'[sum % 11] === text[17]?.toUpperCase();
}

const rule = (label: string, source: string, confirm?: Rule['confirm'], flags = ''): Rule => ({
  label,
  pattern: new RegExp(source, `gd${flags}`),
  ...(confirm && { confirm }),
});

const START = '(?<![A-Za-z0-9_-])';
const END = '(?![A-Za-z0-9])';
const VALUE = (chars: string, min: number): string =>
  `(?<quote>["'\`“「‘])?(?<secret>(?<=["'\`“「‘])[^"'\`”」’\\n]{${min},200}(?=["'\`”」’])|${chars})`;
const JOINT = `(?<joint>["'*]{0,2}[ \\t]{0,3}(?:=>|:=|[:=：]|(?:is|was)(?: now)?:?[ \\t]|(?:就?是|[改设]?[为為成])了?[:：]?|[ \\t]|(?<=[码碼令钥牌]))\\*{0,2}[ \\t]{0,3})`;
const TOKEN_CHARS = '[A-Za-z0-9_][\\w.+/=~:-]{6,2000}[\\w+/=]';

/** Earlier rules name a secret that several match. */
export const SECRET_RULES: readonly Rule[] = [
  rule(
    'private key',
    '-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----' +
      '(?:(?:(?!-----)[\\s\\S]){0,16000}-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----|(?:(?:[\\s>]|\\\\n){1,8}[A-Za-z0-9+/=]{16,}){1,400})',
  ),
  rule('private key', 'AGE-SECRET-KEY-(?:PQ-)?1[A-Z0-9]{58}'),
  rule('JWT', `${START}eyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]*`),
  rule('GitHub token', `${START}(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\\w{20,})`),
  rule('AWS key', `${START}(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}${END}`),
  rule('Slack token', `${START}(?:xox[abceoprs]|xapp)-[A-Za-z0-9-]{10,}`),
  rule('Slack token', 'hooks\\.slack\\.com/(?:services|workflows|triggers)/(?<secret>[A-Za-z0-9/]{20,})'),
  rule('API key', `${START}sk-[\\w-](?:[\\w-]|\\.(?=[\\w-])){7,}`, looksGenerated),
  rule(
    'API key',
    `${START}(?:AIza[\\w-]{30,}|(?:[sr]k_(?:live|test)|gsk|hf|npm|r8|jina|ks|sk)_[A-Za-z0-9_-]{20,}|` +
      '(?:xai|pplx|glpat|nvapi|tvly|pypi|ms)-[\\w-]{20,}|LTAI[A-Za-z0-9]{12,}|AK(?:ID|LT)[A-Za-z0-9]{20,}|' +
      'bce-v3/[\\w/-]{20,}|[0-9a-f]{32}\\.[A-Za-z0-9]{16}(?![A-Za-z0-9]))',
    (key) => (!key.startsWith('ms-') ? looksGenerated(key) : /^ms-[0-9a-f-]{36}$/.test(key)),
  ),
  rule(
    'token',
    `\\bBearer[ \\t]+(?<secret>${TOKEN_CHARS})`,
    (token) => !isPlaceholder(token) && (hasDigit(token) || looksGenerated(token)),
    'i',
  ),
  rule(
    'token',
    '\\bAuthorization["\']?:[ \\t]*["\']?Basic[ \\t]+(?<secret>[A-Za-z0-9+/]{8,}={0,2})',
    undefined,
    'i',
  ),
  rule(
    'password',
    '://[^\\s/:@]{0,200}:(?<secret>[^\\s/]{1,200})@(?=[\\w[])',
    (password) => !isPlaceholder(password),
  ),
  rule(
    'API key',
    '(?:(?:api|access|secret|private|app|auth|subscription)[ _-]?(?:key|token|secret)|(?<![a-z])(?:token|secret|key)|' +
      `[a-z0-9]_key|[?&]key|密钥|秘钥|密鑰|令牌)${JOINT}${VALUE(TOKEN_CHARS, 8)}`,
    (key, match) => {
      if (isPlaceholder(key) || /\s|^https?:|^\//.test(key)) return false;
      const named =
        /^(api|access|secret|private|auth|[密秘令])/i.test(match[0]) && /\S/.test(match.groups?.joint ?? '');
      // After a bare "key", a hash or a UUID is more often a cache's or a table's.
      if (/^key/i.test(match[0]) && !/[是为：]|is/.test(match.groups?.joint ?? '') && /^[\da-f-]+$/.test(key))
        return false;
      const generated = hasLetter(key) && hasDigit(key) && key.length >= 16 && looksGenerated(key);
      return named ? hasDigit(key) || looksGenerated(key) : generated;
    },
    'i',
  ),
  rule(
    'password',
    '(?:pass(?:word|wd|phrase|code)(?: (?:for|to|of|on) (?:[\\w.@-]{1,30} ){0,2}[\\w.@-]{1,30}(?= (?:is|was) |:))?|' +
      `(?<![a-z])pwd|密码|密碼|口令)${JOINT}${VALUE('[!#-&(-+\\--:<-_a-~]{2,200}[!#-&*+\\-/-9<->@-Z^_a-z~]', 3)}`,
    isPassword,
    'i',
  ),
  // A key with no prefix and no label, unless it is part of an address or of encoded data.
  rule('API key', '(?<![\\w/=.+%#-])[A-Za-z0-9]{32,80}(?![\\w/=+%-]|\\.\\w)', isScrambled),
  rule(
    'ID number',
    `${START}[1-9]\\d{5}(?:18|19|20)\\d\\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01])\\d{3}[\\dXx]${END}`,
    isResidentId,
  ),
  rule(
    'card number',
    `${START}(?<!\\d[.])(?:\\d{14,19}|\\d{4}([ -])\\d{4}\\1\\d{4}\\1\\d{4}(?:\\1\\d{3})?|\\d{4}([ -])\\d{6}\\2\\d{4,5})(?![A-Za-z0-9]|[-.]\\d)`,
    isCardNumber,
  ),
];

export const PHONE_RULE: Rule = rule(
  'phone number',
  `${START}(?<!\\d[.:]|:\\d\\d)(?:(?:\\+?86[ -]?)?1[3-9]\\d[ -]?\\d{4}[ -]?\\d{4}|\\+[1-9]\\d{0,2}[ -]?(?:\\(\\d{1,4}\\)[ -]?)?\\d(?:[ -]?\\d){6,11}|` +
    `(?:\\([2-9]\\d\\d\\) ?|[2-9]\\d\\d[-.])\\d{3}[-.]\\d{4}|0\\d{2,3}-\\d{7,8})(?![A-Za-z0-9]|-\\d)`,
);
