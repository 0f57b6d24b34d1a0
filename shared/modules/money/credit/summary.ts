import { amountOf, money, parseMoney } from '../../../money/money.js';

const TOTALS = [
  'limit',
  'used',
  'available',
  'owed',
  'dueSoon',
  'overdueUpTo7Days',
  'overdueOver7Days',
  'shortfall',
] as const;
type Totals = Record<(typeof TOTALS)[number], string>;

export function summarise(facilities: readonly Totals[], currencyCode: string) {
  const sum = (key: keyof Totals) =>
    amountOf(
      money(
        currencyCode,
        facilities.reduce((total, each) => total + parseMoney(each[key], currencyCode).minor, 0n),
      ),
    );
  return { currencyCode, ...(Object.fromEntries(TOTALS.map((key) => [key, sum(key)])) as Totals) };
}
