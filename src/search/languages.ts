// Chinese and English share few words. Between the two a missing word says little, so meaning speaks for it.

const SAMPLED_CHARS = 200;
/** In Chinese characters, what a Latin letter says. */
const LETTER_WORTH = 0.3;

/** Whether a text is mostly Chinese, Japanese or Korean, going by its start. */
export function mostlyCjk(text: string): boolean {
  let lead = 0;
  for (let i = Math.min(text.length, SAMPLED_CHARS) - 1; i >= 0; i--) {
    const code = text.charCodeAt(i);
    if (code >= 0x3040 && code <= 0xd7af) lead++;
    else if ((code | 32) >= 0x61 && (code | 32) <= 0x7a) lead -= LETTER_WORTH;
  }
  return lead > 0;
}

/**
 * Given the calibrated similarities of the nearest texts: the share of the query's words that one of them would
 * hold in the query's language. The text at place `byChance` shows how near chance comes, which is the nearer the
 * larger the vault is.
 */
export function impliedCoverage(
  similarities: readonly (number | undefined)[],
  byChance: number,
): (similarity: number) => number {
  const nearest = similarities.filter((value) => value !== undefined).sort((a, b) => b - a);
  const chance = Math.max(0.5, nearest[byChance - 1] ?? 0);
  return (similarity) => Math.min(0.8, Math.max(0, 2 * (similarity - chance)));
}
