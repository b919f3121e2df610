import { KeepsakeError, messageOf } from '../../../src/base/errors.js';
import { day } from './dates.js';
import { locale, phrase, t, word } from './words.js';

/** One cause of a refusal, in the page's language. */
export interface Cause {
  /** The argument or setting that it is about, such as `due` or `redaction.patterns.1.pattern`. */
  field: string | undefined;
  text: string;
}

const FIELD = /^([a-z_]\w*(?:\.[^.:\n]+)*): (.+)$/s;

export const failureTitle = (error: unknown): string =>
  word(error instanceof KeepsakeError ? error.code : 'internal', 'error');

/** The server writes `FIELD: cause; FIELD: cause`. A cause that has no Chinese wording is introduced by one that has. */
export function causesOf(error: unknown): Cause[] {
  return messageOf(error)
    .split(/; (?=[\w.]+: )/)
    .map((part) => {
      const [, field, cause = part] = FIELD.exec(part) ?? [];
      const text = phrase(cause);
      const foreign = locale.language === 'zh' && !/\p{Script=Han}/u.test(text);
      return { field, text: foreign ? `${failureTitle(error)}：${text}` : text };
    });
}

export const failureText = (error: unknown): string =>
  causesOf(error)
    .map(({ text }) => text)
    .join(' ');

/** Why the browser refuses a control's value. Its own message would be in its own language. */
export function invalidity({ validity, type, min, max, minLength, title }: HTMLInputElement): string {
  const limit = (value: string): string => (type === 'date' ? day(value) : value);
  if (validity.badInput) return type === 'date' ? t('form.finish_the_date') : t('form.give_a_number');
  if (validity.valueMissing) return t('form.fill_this_in');
  if (validity.rangeUnderflow) return t('form.from_limit_on', { limit: limit(min) });
  if (validity.rangeOverflow) return t('form.up_to_limit', { limit: limit(max) });
  if (validity.stepMismatch) return t('form.give_a_whole_number');
  if (validity.tooShort) return t('form.at_least_n_characters', { n: minLength });
  return type === 'url' ? t('form.give_an_address') : title || word('invalid', 'error');
}
