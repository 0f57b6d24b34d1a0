import { balancesFeed } from '#shared/modules/money/ledger/contract';
import { amountOf, money } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { feedSource } from '#gateway/platform/feeds/source';

import { WALLET_KINDS, type WalletKind } from './accounts.js';

/** Each part of a company's wallet in one currency, in minor units. */
export async function walletOf(
  { tx }: ReadContext,
  companyId: string,
  currency: string,
): Promise<Record<WalletKind, bigint>> {
  const row = await tx
    .selectFrom('balances')
    .select(WALLET_KINDS)
    .where('companyId', '=', companyId)
    .where('currency', '=', currency)
    .executeTakeFirst();
  return row ?? { available: 0n, reserved: 0n, frozen: 0n, margin: 0n, collateral: 0n };
}

/** In each currency that it has ever held. */
export const walletsOf = ({ tx }: ReadContext, companyId: string) =>
  tx.selectFrom('balances').selectAll().where('companyId', '=', companyId).orderBy('currency').execute();

export async function availableMinor(
  context: ReadContext,
  companyId: string,
  currency: string,
): Promise<bigint> {
  return (await walletOf(context, companyId, currency)).available;
}

export function presentWallet(
  companyId: string,
  currency: string,
  { available, reserved, frozen, margin, collateral }: Record<WalletKind, bigint>,
) {
  return {
    companyId,
    currencyCode: currency,
    available: amountOf(money(currency, available)),
    // Frozen money still shows as reserved, or its going would tip the client off.
    reserved: amountOf(money(currency, reserved + frozen)),
    margin: amountOf(money(currency, margin)),
    collateral: amountOf(money(currency, collateral)),
  };
}

export const balanceRows = feedSource({
  feed: balancesFeed,
  scope: 'company',
  topics: ['balance'],
  query: (tx) => tx.selectFrom('balances').selectAll(),
  present: (row) => ({ id: row.id, ...presentWallet(row.companyId, row.currency, row) }),
});
