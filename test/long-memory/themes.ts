import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { addDays } from '../../src/vault/dates.js';
import type { startKeepsake } from '../support/keepsake.js';
import { note } from './support.js';

type Call = Awaited<ReturnType<typeof startKeepsake>>['call'];

const sets: Record<string, Record<string, string[]>> = parse(
  readFileSync(new URL('fixtures/themes.yaml', import.meta.url), 'utf8'),
);

const themeOf = (id: string) => id.replace(/-\d+$/, '');
const share = (part: number, whole: number) => Number((part / Math.max(1, whole)).toFixed(2));

/** Each memory as an Event, with the id `THEME-NUMBER`. A theme's are `apart` days apart. */
export function themeFiles(language: string, apart = 20) {
  return Object.fromEntries(
    Object.entries(sets[language]!).flatMap(([theme, texts], shift) =>
      texts.map((text, at) => [
        `events/${theme}-${at}.md`,
        note(`${theme}-${at}`, addDays('2026-01-01', shift + (at % 8) * apart), text, `title: "${text}"\n`),
      ]),
    ),
  );
}

/** How well Arcs are proposed, and then how well later Events are filed into Arcs that hold a theme's first half. */
export async function measureThemes(call: Call, language: string) {
  const { other = [], ...themes } = sets[language]!;
  const { proposals } = await call('arc_propose', { limit: 100 });
  const majorities = proposals.map(({ materials }) => {
    const counts = Object.keys(themes).map((theme) => ({
      theme,
      count: materials.filter(({ id }) => themeOf(id) === theme).length,
    }));
    return counts.sort((a, b) => b.count - a.count)[0]!;
  });
  const right = majorities.reduce((sum, { count }) => sum + count, 0);

  for (const [at, theme] of Object.keys(themes).entries())
    await call('arc_create', {
      title: `Arc ${at}`,
      aliases: [`is-${theme}`],
      materials: [0, 1, 2, 3].map((step) => `${theme}-${step}`),
    });
  const later = Object.keys(themes).flatMap((theme) => [4, 5, 6, 7].map((step) => `${theme}-${step}`));
  const filed = { right: 0, wrong: 0 };
  for (const identifier of [...later, ...other.map((_, at) => `other-${at}`)]) {
    const { arc } = await call('arc_file_event', { identifier });
    if (arc) filed[arc.aliases[0] === `is-${themeOf(identifier)}` ? 'right' : 'wrong']++;
  }
  return {
    titles: proposals.map(({ title }) => title),
    themes: new Set(majorities.filter(({ count }) => count >= 4).map(({ theme }) => theme)).size,
    precision: share(right, proposals.flatMap(({ materials }) => materials).length),
    recall: share(right, Object.values(themes).flat().length),
    filed,
  };
}
