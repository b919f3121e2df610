const SHORT_DATE = /(?<![\d/.-])(\d\d?)[/.-](\d\d?)[/.-](\d\d(?:\d\d)?)(?![\d/.:-])/;

/**
 * Returns a function that spells out a date such as `3/4/26`. One log has one order of day and month, so any of its
 * dates that can only be read one way settles the rest. Where none does, a date stays ambiguous, and is reported.
 */
export function dateSpeller(stamps: readonly string[]): (stamp: string) => string {
  const dates = stamps.map((stamp) => SHORT_DATE.exec(stamp) ?? []);
  const [dayFirst, monthFirst] = [1, 2].map((at) => dates.some((date) => Number(date[at]) > 12));
  return (stamp) =>
    stamp.replace(SHORT_DATE, (_date, first: string, second: string, written: string) => {
      const year = written.padStart(4, '20');
      if (dayFirst === monthFirst) return `${first}/${second}/${year}`;
      return dayFirst ? `${year}-${second}-${first}` : `${year}-${first}-${second}`;
    });
}
