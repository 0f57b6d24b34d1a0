import { sql } from 'kysely';
import { sightOf } from '#shared/access/sight';
import { dateIn } from '#shared/calendar/zone';
import { amountOf, money, type Money } from '#shared/money/money';
import { nameOfAccount } from '#shared/reports/chart';
import type { ReadContext } from '#gateway/platform/commands/context';
import { wholeLedger } from '../modules/money/ledger/index.js';
import { tenantOf } from '../modules/parties/tenants/index.js';
import { balancesSeen } from './accounts-seen.js';
import { shared, sumOf } from './sums.js';
import { closingMarketOn, Valuer } from './valuation/index.js';

interface Sum extends Money {
  readonly kind: string;
  readonly accountId: string | null;
  readonly bankAccount: string | null;
}

const UNASSIGNED = 'Not yet assigned to an account';

const debitOf = ({ currency, minor }: Money) => (minor < 0n ? amountOf(money(currency, -minor)) : null);
const creditOf = (balance: Money) => (balance.minor >= 0n ? amountOf(balance) : null);

function totalsOf(currency: string, balances: readonly bigint[]) {
  const total = (sign: bigint) =>
    amountOf(
      money(
        currency,
        sumOf(balances, (minor) => (minor * sign > 0n ? minor * sign : 0n)),
      ),
    );
  return { currencyCode: currency, debit: total(-1n), credit: total(1n) };
}

export async function trialBalance(context: ReadContext, before?: string) {
  const { rows } = await sql<Omit<Sum, 'minor'> & { minor: string }>`
    select kind, currency, account_id, (select name from capital_accounts where id = account_id) as bank_account, minor
    from ${wholeLedger(before)} as ledger order by currency, kind, bank_account`.execute(context.tx);
  const sums = rows.map((row): Sum => ({ ...row, minor: BigInt(row.minor) }));

  // Midnight is the end of the day before it.
  const last = before ? new Date(Date.parse(before) - 1) : context.now;
  const market = await closingMarketOn(context, dateIn((await tenantOf(context)).timeZone, last));
  const [valuer, base] = [new Valuer(market), market.currencyCode];
  const valued = <Row extends Money & { kind: string }>(some: readonly Row[]) =>
    shared(
      some,
      ({ kind, currency }) => kind + currency,
      (each) => valuer.worthOf(each),
    );
  const sidesOf = (balance: Money & { baseMinor: bigint }) => {
    const worth = valuer.hasRate(balance.currency) ? money(base, balance.baseMinor) : null;
    return {
      currencyCode: balance.currency,
      debit: debitOf(balance),
      credit: creditOf(balance),
      baseDebit: worth && debitOf(worth),
      baseCredit: worth && creditOf(worth),
    };
  };

  const balances = valued(balancesSeen(sightOf(context.actor), sums));
  const currencies = [...new Set(balances.map(({ currency }) => currency))];
  const rounding = -sumOf(balances, ({ baseMinor }) => baseMinor);
  return {
    accounts: balances.map((each) => ({
      account: each.kind,
      name: nameOfAccount(each.kind),
      ...sidesOf(each),
    })),
    bankAccounts: valued(sums.filter(({ kind }) => kind === 'bank')).map((each) => ({
      accountId: each.accountId,
      name: each.bankAccount ?? UNASSIGNED,
      ...sidesOf(each),
    })),
    totals: currencies.map((currency) =>
      totalsOf(
        currency,
        balances.flatMap((each) => (each.currency === currency ? each.minor : [])),
      ),
    ),
    base: {
      ...totalsOf(base, [...balances.map(({ baseMinor }) => baseMinor), rounding]),
      day: market.day,
      rounding: amountOf(money(base, rounding)),
      unpriced: currencies.filter((currency) => !valuer.hasRate(currency)),
    },
  };
}
