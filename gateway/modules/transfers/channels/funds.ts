// What the accounts behind the channels can pay.
import { sql } from 'kysely';
import { accountFundsFeed } from '#shared/modules/transfers/channels/funds';
import { amountOf, money, type Money } from '#shared/money/money';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { precompiled } from '#gateway/platform/db/precompiled';
import { feedSource } from '#gateway/platform/feeds/source';
import { payingAccounts, type PayingAccount } from './accounts.js';
import { accountFunds, paymentsOnTheirWay, type AccountFunds } from './questions.js';

/** One for each currency in which the channel has an account. */
export async function fundsOf({ tx }: ReadContext, channelId: string): Promise<AccountFunds[]> {
  const { rows } = await sql<AccountFunds>`
    select * from ${accountFunds.rows()} as f
    where id in (select account_id from ${payingAccounts} as p where channel_id = ${channelId})`.execute(tx);
  return rows;
}

/** Two channels can share an account, so whatever sends takes its turn. Lock the payments' companies first. */
export async function lockFundsOf(context: CommandContext, channelId: string): Promise<AccountFunds[]> {
  await sql`select pg_advisory_xact_lock(hashtextextended(${`paying ${context.tenantId}`}, 0))`.execute(
    context.tx,
  );
  return fundsOf(context, channelId);
}

const currenciesWithChoice = precompiled(
  () => sql`select from capital_accounts where purpose = 'clientMoney' group by currency having count(*) > 1`,
);

/** What each account has left for a new payment. It is read once, and counts what is then routed, so it serves a batch. */
export class Headroom {
  private constructor(
    private readonly accountIds: ReadonlyMap<string, string | null>,
    private readonly left: Map<string | null | undefined, bigint>,
  ) {}

  /** Undefined where no currency has a choice of accounts, and so the balances cannot change a route. */
  static async of({ tx }: ReadContext, exceptPaymentId: string | null = null): Promise<Headroom | undefined> {
    if ((await currenciesWithChoice(tx)).length === 0) return undefined;
    const { rows } = await sql<
      Pick<PayingAccount, 'channelId' | 'currency' | 'accountId'> & { minor: bigint }
    >`
      select channel_id, p.currency, account_id, (available - coalesce(sum(w.minor) over (partition by account_id), 0))::bigint as minor
      from ${payingAccounts} as p left join ${paymentsOnTheirWay.rows(exceptPaymentId)} as w using (channel_id, currency)
      join ${accountFunds.rows()} as f on f.id = account_id`.execute(tx);
    return new Headroom(
      new Map(rows.map(({ channelId, currency, accountId }) => [channelId + currency, accountId])),
      new Map(rows.map(({ accountId, minor }) => [accountId, minor])),
    );
  }

  covers(channelId: string, { currency, minor }: Money): boolean {
    return minor <= (this.left.get(this.accountIds.get(channelId + currency)) ?? minor);
  }

  take(channelId: string, { currency, minor }: Money): void {
    const accountId = this.accountIds.get(channelId + currency);
    const left = this.left.get(accountId);
    if (left !== undefined) this.left.set(accountId, left - minor);
  }
}

export const fundsRows = feedSource({
  feed: accountFundsFeed,
  scope: 'tenant',
  topics: ['payment', 'deposit', 'bankCredit', 'refund', 'cashTransfer', 'capitalAccount', 'reconciliation'],
  totals: true,
  query: () => accountFunds.rows(),
  present: ({ id, name, currency, holds, available }) => ({
    id,
    name,
    currencyCode: currency,
    holds: amountOf(money(currency, holds)),
    available: amountOf(money(currency, available)),
  }),
});
