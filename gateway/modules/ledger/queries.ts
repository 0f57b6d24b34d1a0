import { balancesFeed } from '#shared/ledger/contract';
import { amountOf, money } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { feedSource } from '#gateway/platform/feeds/source';

export async function availableMinor(
  { tx }: ReadContext,
  companyId: string,
  currency: string,
): Promise<bigint> {
  const row = await tx
    .selectFrom('balances')
    .select('available')
    .where('companyId', '=', companyId)
    .where('currency', '=', currency)
    .executeTakeFirst();
  return row?.available ?? 0n;
}

export const balanceRows = feedSource({
  feed: balancesFeed,
  scope: 'company',
  topics: ['balance'],
  query: (tx) => tx.selectFrom('balances').selectAll(),
  present: ({ id, companyId, currency, available, reserved, frozen }) => ({
    id,
    companyId,
    currencyCode: currency,
    available: amountOf(money(currency, available)),
    // Frozen money still shows as reserved, or its going would tip the client off.
    reserved: amountOf(money(currency, reserved + frozen)),
  }),
});
