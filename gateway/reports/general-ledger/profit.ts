import { groupBy } from 'es-toolkit/array';
import { amountOf, money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { BOOK_ACCOUNTS, isUnrealised, nameOfAccount } from '#shared/reports/chart';
import type { ProfitGroup } from '#shared/reports/general-ledger';
import type { Period } from '#shared/reports/period';
import { wordsOf } from '#shared/text/words';
import type { ReadContext } from '#gateway/platform/commands/context';
import { booksOf } from './book-days.js';
import { bridgesOf } from './bridge.js';
import { postedAtClose } from './day-close.js';
import type { Result } from './shapes.js';
import { sumOf } from '../sums.js';

const GROUPS = {
  day: { none: '', show: String },
  pair: { none: 'No pair', show: (pair: string) => `${baseOf(pair)}/${counterOf(pair)}` },
  product: { none: 'Other', show: (id: string) => (id === 'position' ? 'Currency held' : wordsOf(id)) },
  dealer: { none: 'No dealer', show: String },
} satisfies Record<ProfitGroup, object>;

export async function profitOf(context: ReadContext, period: Period, by: ProfitGroup) {
  const books = await booksOf(context, period);
  const amount = (minor: bigint) => amountOf(money(books.basis.currencyCode, minor));
  const totalOf = (rows: readonly { minor: bigint }[]) => sumOf(rows, ({ minor }) => minor);
  const figuresOf = (results: readonly Result[]) => ({
    total: amount(totalOf(results)),
    realised: amount(totalOf(results.filter(({ account }) => !isUnrealised(account)))),
    unrealised: amount(totalOf(results.filter(({ account }) => isUnrealised(account)))),
  });
  const results = books.days.flatMap(({ day, results }) => results.map((result) => ({ ...result, day })));
  const byAccount = groupBy(results, ({ account }) => account);
  const parts = BOOK_ACCOUNTS.filter((account) => account in byAccount).map((account) => ({
    account,
    minor: totalOf(byAccount[account]),
  }));
  const bridges = bridgesOf(books, parts, totalOf(await postedAtClose(context, books)));
  const present = (lines: typeof bridges.risk) =>
    lines.map(({ id, name, minor }) => ({ id, name, amount: amount(minor) }));

  return {
    ...books.basis,
    ...figuresOf(results),
    parts: parts.map(({ account, minor }) => ({
      account,
      name: nameOfAccount(account),
      isRealised: !isUnrealised(account),
      amount: amount(minor),
    })),
    groups: Object.entries(groupBy(results, (result) => result[by] ?? ''))
      .map(([id, some]) => ({
        id: id || 'none',
        name: id ? GROUPS[by].show(id) : GROUPS[by].none,
        ...figuresOf(some),
      }))
      .sort((one, other) =>
        by === 'day' ? other.id.localeCompare(one.id) : Number(other.total) - Number(one.total),
      ),
    days: books.days.map(({ day, results }) => ({ day, ...figuresOf(results) })),
    bridge: {
      revenue: present(bridges.revenue),
      risk: present(bridges.risk),
      ledger: present(bridges.ledger),
    },
  };
}
