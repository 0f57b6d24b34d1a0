// BANK_SEEDS=3,17 plays only those seeds, and BANK_LOGS names a folder for the story of each month.
import fs from 'node:fs';
import { countBy } from 'es-toolkit/array';
import { range, sumBy } from 'es-toolkit/math';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { prepareDesk } from './desk/set-up';
import { playMonth } from './month';

const { BANK_SEEDS, BANK_LOGS } = process.env;

export function testMonths(firstSeed, lastSeed) {
  const months = [];
  let prepared;
  beforeAll(async () => void (prepared = await prepareDesk()));
  afterAll(() => prepared?.stored.drop());

  test.each(BANK_SEEDS?.split(',') ?? range(firstSeed, lastSeed + 1))(
    'the books follow a bank that does not help (seed %s)',
    async (seed) => {
      const log = [];
      try {
        months.push(await playMonth(prepared, seed, log));
      } finally {
        if (BANK_LOGS) fs.writeFileSync(`${BANK_LOGS}/${seed}.log`, log.join('\n'));
      }
    },
  );

  test('at least 90% of the lines need no person', () => {
    const [lines, asked] = [sumBy(months, (month) => month.lines), months.flatMap((month) => month.asked)];
    const share = 1 - asked.length / lines;
    console.info(
      `${(share * 100).toFixed(1)}% of ${lines} lines in ${months.length} months needed no person. Those that did:`,
      JSON.stringify(countBy(asked, ([{ kind }]) => kind)),
      `Compliance passed ${sumBy(months, (month) => month.passed)} deposits.`,
      `All ${sumBy(months, (month) => month.crossings)} crossings are due, ${sumBy(months, (month) => month.undecided)} of them as of unknown origin.`,
    );
    // A few months are too few to judge by.
    if (!BANK_SEEDS) expect(share).toBeGreaterThanOrEqual(0.9);
  });
}
