// The people and pets of a life: finding them in a text, by name or by relation.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { View } from '../../access/view.js';
import { PACKAGE_ROOT } from '../../base/places.js';
import { isHan } from '../../search/classifiers/ngrams.js';
import { fold, mentions, words } from '../../search/tokenizer.js';
import { dataFile } from '../../vault/data-file.js';
import type { RecordOf } from '../../vault/record.js';
import { wording } from './wording.js';

export type Person = RecordOf<'person'>;

/** Someone as a text speaks of them. */
export interface Mention {
  name?: string | undefined;
  /** As it was written: "sis", "妹妹". */
  relation?: string | undefined;
}

const relations = dataFile(
  'facts/relations.yaml',
  z.record(z.string(), z.string()).transform((lists) => {
    const kinds = new Map(
      Object.entries(lists).flatMap(([kind, list]) => list.split(' ').map((word) => [word, kind])),
    );
    const longestFirst = [...kinds.keys()].sort((a, b) => b.length - a.length);
    const anyOf = (test: (word: string) => boolean): string => `(?:${longestFirst.filter(test).join('|')})`;
    const forms = [
      `\\b${anyOf((word) => !isHan(word))}(?=s?\\b)`,
      anyOf((word) => isHan(word) && word.length > 1),
      // One character is a relative only as someone's own: 我妈, but not 张姐 or 热狗.
      `(?<=^|[我咱家的只条个小养了橘黑白花奶\\s，])${anyOf((word) => isHan(word) && word.length === 1)}`,
    ];
    return { kinds, pattern: new RegExp(forms.join('|'), 'gi') };
  }),
);

let commonWords: ReadonlySet<string> | undefined;
function isCommon(word: string): boolean {
  commonWords ??= new Set(
    readFileSync(join(PACKAGE_ROOT, 'data/facts/common-words.txt'), 'utf8').split(/\s/),
  );
  return commonWords.has(word.toLowerCase()) || words().stop_words.has(word.toLowerCase());
}

/** The relations that a text speaks of, each under one name: "sis" and "妹妹" are both `sister`. */
export function relationsIn(text: string): string[] {
  const { kinds, pattern } = relations();
  return (fold(text).match(pattern) ?? []).flatMap((word) => kinds.get(word) ?? []);
}

const NOT_NAMES = /^(i|yesterday|today|earlier|last|back|(mon|tues|wednes|thurs|fri|satur|sun)day)$/i;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

/** The name with which the text begins. Where one is `announced`, it need not look like a name. */
function nameAt(text: string, announced: boolean): string | undefined {
  if (isHan(text[0] ?? '')) {
    const { stop_characters } = words();
    const short = /^\p{sc=Han}{2,3}(?!\p{sc=Han})/u.exec(text)?.[0];
    if (announced) return short?.replace(/(?<=..)[了啦吧呀啊]$/, '') ?? nameAt(text, false);
    const name = new RegExp(`^(?:${wording().chinese_name.source})`, 'u').exec(text)?.[0];
    const [first] = segmenter.segment(text);
    const isWord =
      name !== undefined && !/^[小老阿]/.test(name) && name[0] !== name[1] && first?.segment !== name[0];
    return !name || isWord || stop_characters.has(name.at(-1) ?? '') || relationsIn(name).length > 0
      ? undefined
      : name;
  }
  const [, title = '', word] = /^((?:dr|mrs?|ms)\.? )?(\p{sc=Latin}{2,})/iu.exec(text) ?? [];
  if (!word || NOT_NAMES.test(word) || relationsIn(word).length > 0) return undefined;
  const capital = /^\p{Lu}\p{Ll}/u.test(word);
  const plain = announced
    ? words().stop_words.has(word)
    : isCommon(word) || /(ed|ing|ly|[^aeiu]s|es)$/.test(word);
  return capital || !plain
    ? (title + word).replace(/(?<!\S)\p{Ll}/gu, (letter) => letter.toUpperCase())
    : undefined;
}

/** Those whom the text calls by a relation, with the name that it gives each. */
export function introduced(text: string): Mention[] {
  // Not the dog of "sick as a dog".
  const isSomeones = ({ 0: word, index }: RegExpExecArray): boolean =>
    isHan(word) || !/\b(?:as|like|for|not|than) (?:an?|my) $/i.test(text.slice(0, index));
  const found = [...text.matchAll(relations().pattern)].filter(isSomeones);
  return found.map(({ 0: relation, index }, at) => {
    const [before, after] = [text.slice(0, index), text.slice(index + relation.length, found[at + 1]?.index)];
    const naming = wording().naming.exec(after);
    const announced =
      naming &&
      (naming.index < 2 ||
        !/^(called |叫)/i.test(naming[0]) ||
        /[,，!！。]\s*$/.test(after.slice(0, naming.index)));
    const ahead = /(?:^|\s)(\p{sc=Latin}+)(?:,| is| \() ?my (?:\w+ )?$/iu.exec(before)?.[1];
    const name =
      (announced ? nameAt(after.slice(naming.index + naming[0].length), true) : undefined) ??
      nameAt(after.replace(/^(?:,? (?:is (?=\p{Lu}))?|\s?[(（]|是(?=\p{sc=Han}))/u, ''), false) ??
      (ahead && !isCommon(ahead) ? nameAt(ahead, false) : undefined);
    // "Kenji and his husband Paul" names no partner of the user's.
    return name && /\b(?:his|her|their) $|[他她]的?$/i.test(before)
      ? { name }
      : { name, relation: relation.toLowerCase() };
  });
}

/** The name with which a sentence begins, as in "Kenji is leaving". */
export function nameOpening(text: string): string | undefined {
  const name =
    /^\p{Lu}\p{Ll}+(?:['’]s| (?:is|has|was|\p{Ll}+(?:ed|s))\b)/u.test(text) || isHan(text[0] ?? '')
      ? nameAt(text, false)
      : undefined;
  return name && !isCommon(name) ? name : undefined;
}

/** A text that begins with someone and is of them alone, as they would say it: "My brother Tom moved" gives "I moved". */
export function inTheirWords(text: string, name = ''): string | undefined {
  const [first] = introduced(text);
  const own = /^(?:(?:my|our) (?:(?:big|little|older|younger|best) )?|[我咱]们?[家的]?)?/i;
  let rest = text.replace(own, '');
  const before = rest;
  for (const word of [first?.relation, first?.name ?? name])
    if (word && rest.toLowerCase().startsWith(word.toLowerCase()))
      rest = rest.slice(word.length).replace(/^[\s,，]+/, '');
  if (rest === before || /^(?:and|&) |^[和跟与]|\b(?:me|us)\b|[我咱]/.test(rest)) return undefined;
  return isHan(text) ? `我${rest}` : /^['’]?s /.test(rest) ? rest.replace(/^['’]?s/, 'My') : `I ${rest}`;
}

export const namesOf = ({ title, aliases }: Person): string[] => [title, ...aliases];

const calledBy = new WeakMap<Person, { names: string[]; relations: string[] }>();

/** Their names, folded, and their relations. Kept, since each turn asks for everyone's. */
function callsOf(person: Person): { names: string[]; relations: string[] } {
  const calls = calledBy.get(person) ?? {
    names: namesOf(person).map(fold),
    relations: relationsIn(person.fields.relation ?? ''),
  };
  calledBy.set(person, calls);
  return calls;
}

/** The people whom the text names, or calls by their relation. */
export function peopleIn(people: readonly Person[], text: string): Person[] {
  const [folded, called] = [fold(text), relationsIn(text)];
  return people.filter((person) => {
    const { names, relations } = callsOf(person);
    return (
      names.some((name) => folded.includes(name) && mentions(folded, name)) ||
      relations.some((relation) => called.includes(relation))
    );
  });
}

/** The page that a fact's `about` leads to, by its link or by any name of the person's. */
export function pageOf(view: View, { fields: { about }, space }: RecordOf<'fact'>): Person | undefined {
  if (!about) return undefined;
  const place = view.inSpace(space);
  // The gate is asked only about those who match.
  const [people, accept] = [place.for('upkeep').ofKind('person'), place.accepts()];
  const [name, path] = [fold(about.id ?? ''), `${about.path}.md`];
  const linked = people.find(
    (person) =>
      (person.id === about.id || person.path === path || callsOf(person).names.includes(name)) &&
      accept(person),
  );
  const called = linked || about.id !== about.path ? [] : peopleIn(people, about.id ?? '').filter(accept);
  return linked ?? (called.length === 1 ? called[0] : undefined);
}

/** The name of whom the fact is about, unless that is the user. */
export function subjectOf(view: View, fact: RecordOf<'fact'>): string | undefined {
  const { id = '', path = '' } = fact.fields.about ?? {};
  const written = id.startsWith('person_') ? path.replace(/^.*\/|--\w+$/g, '') : id.replace(/^.*\//, '');
  return isUser(view, written) ? undefined : (pageOf(view, fact)?.title ?? written);
}

/** What its subject is to the user, as far as that is known. */
export const relationsOf = (view: View, fact: RecordOf<'fact'>): string[] =>
  relationsIn(pageOf(view, fact)?.fields.relation ?? fact.fields.about?.id ?? '');

export const isUser = (view: View, name: string): boolean =>
  /^(|user|the user|me|i|myself|我|用户)$/i.test(name) || fold(name) === fold(view.settings.names.user ?? '');
