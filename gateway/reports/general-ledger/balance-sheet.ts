import type { CalendarDate } from '#shared/calendar/date';
import { amountOf, money } from '#shared/money/money';
import {
  BOOK_ACCOUNTS,
  classOf,
  isProfit,
  isUnrealised,
  nameOfAccount,
  type AccountClass,
} from '#shared/reports/chart';
import type { ReadContext } from '#gateway/platform/commands/context';
import { todayOf } from '../../modules/parties/tenants/index.js';
import { booksOf } from './book-days.js';
import type { Line } from './shapes.js';
import { sumOf } from '../sums.js';

export const inChartOrder = (lines: readonly Line[]) =>
  lines.toSorted((one, other) => BOOK_ACCOUNTS.indexOf(one.account) - BOOK_ACCOUNTS.indexOf(other.account));

/** A day that is still to come is taken as today. */
export async function balanceSheetOf(context: ReadContext, wanted: CalendarDate) {
  const today = await todayOf(context);
  const day = wanted < today ? wanted : today;
  const { closing, basis } = await booksOf(context, { from: day, to: day });
  const balances = inChartOrder(closing?.balances ?? []);
  const value = (lines: readonly Line[], sign = 1n) =>
    amountOf(money(basis.currencyCode, sign * sumOf(lines, ({ baseMinor }) => baseMinor)));
  const of = (wanted: AccountClass) => balances.filter(({ account }) => classOf(account) === wanted);
  const present = (lines: readonly Line[], sign = 1n) =>
    lines.map((line) => ({
      account: line.account,
      name: nameOfAccount(line.account),
      currencyCode: line.currency,
      amount: amountOf(money(line.currency, sign * line.minor)),
      value: value([line], sign),
    }));
  const profit = balances.filter(({ account }) => isProfit(account));
  const retained = (account: string, name: string, isOpen: boolean) => ({
    account,
    name,
    currencyCode: null,
    amount: null,
    value: value(profit.filter((line) => isUnrealised(line.account) === isOpen)),
  });

  return {
    ...basis,
    day,
    assets: present(of('assets'), -1n),
    liabilities: present(of('liabilities')),
    equity: [
      ...present(of('equity')),
      retained('realised', 'Realised profit to date', false),
      retained('unrealised', 'Unrealised profit', true),
    ],
    totals: {
      assets: value(of('assets'), -1n),
      liabilities: value(of('liabilities')),
      equity: value([...of('equity'), ...profit]),
    },
  };
}
