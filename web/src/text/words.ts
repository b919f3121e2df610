import en from '../../../data/web/en.json';
import serverEn from '../../../data/web/server-en.json';
import serverZh from '../../../data/web/server-zh.json';
import zh from '../../../data/web/zh.json';
import { rephraser } from './rephrase.js';

export type Language = 'en' | 'zh';
type Key = keyof typeof en;

const TEXTS: Record<Language, Record<Key, string> & Record<string, string | undefined>> = { en, zh };

/** The language and time zone of the page. `App` sets them before anything below it renders. */
export const locale: { language: Language; tag: string; zone: string | undefined } = {
  language: 'en',
  tag: 'en-GB',
  zone: undefined,
};

export function setLocale(language: string, zone: string | undefined): void {
  locale.language = language.startsWith('zh') ? 'zh' : 'en';
  const english = navigator.languages.find((tag) => /^en(-[A-Z]{2})?$/.test(tag)) ?? 'en-GB';
  locale.tag = locale.language === 'zh' ? 'zh-CN' : english;
  locale.zone = zone;
}

/** `{name}` is replaced by its value, and `{n:day/days}` by the form that fits the number `n`. */
export function t(key: Key, values: Record<string, string | number> = {}): string {
  return TEXTS[locale.language][key].replace(
    /\{(\w+)(?::([^/}]*)\/([^}]*))?\}/g,
    (_whole, name: string, one: string | undefined, many: string) => {
      const value = values[name] ?? '';
      return one === undefined ? value.toLocaleString(locale.tag) : value === 1 ? one : many;
    },
  );
}

/** The name of a kind, status, domain or the like. A word of the person's own stays as they wrote it. */
export function word(name: string, group?: string): string {
  const texts = TEXTS[locale.language];
  return (group && texts[`word.${group}.${name}`]) || texts[`word.${name}`] || name;
}

const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:\d\d)/g;
const PHRASES = { en: rephraser(serverEn), zh: rephraser(serverZh) };

/** A reason or message from the server, which writes English for agents and terminals, as this page would say it. */
export const phrase = (message: string): string =>
  PHRASES[locale.language](message).replace(TIMESTAMP, (time) =>
    new Date(time).toLocaleString(locale.tag, {
      dateStyle: 'medium',
      timeStyle: 'short',
      timeZone: locale.zone,
    }),
  );

/** For the `lang` of a person's own text, so that it is set and read aloud in its language. */
export function languageOf(text: string): string {
  const sample = text.slice(0, 400);
  const han = sample.match(/\p{Script=Han}/gu)?.length ?? 0;
  return han > 0 && han * 8 > sample.length ? 'zh-CN' : 'en';
}
