import type { Money } from '#shared/money/money';

/**
 * What the house owes a client: free to use, held for a deal or payment, frozen by compliance, or held as
 * security, which is `margin` for one forward and `collateral` for all of its deals after a margin call.
 */
export const WALLET_KINDS = ['available', 'reserved', 'frozen', 'margin', 'collateral'] as const;
export type WalletKind = (typeof WALLET_KINDS)[number];

export type HouseKind =
  | 'position'
  | 'dealAssets'
  | 'dealLiabilities'
  | 'tradingProfit'
  | 'unrealisedConversions'
  | 'unrealisedOptions'
  | 'unrealisedCovers'
  | 'unrealisedPosition'
  | 'spreadRevenue'
  | 'feeRevenue'
  | 'globalRevenue'
  | 'interestRevenue'
  | 'optionRevenue'
  | 'loans'
  | 'suspense'
  | 'receivable'
  | 'debtProvision'
  | 'badDebts'
  | 'debtsRecovered'
  | 'provider'
  | 'providerCollateral'
  | 'capital'
  | 'bankCharges'
  | 'bankInterest'
  | 'differences'
  | 'errors'
  | 'goodwill'
  | 'accruals'
  | 'prepayments'
  | 'otherIncome'
  | 'otherExpenses'
  | 'heldDeposits'
  | 'frozenDeposits';

/** An account exists in every currency. A transfer's own currency picks which. */
export type Account =
  | { readonly kind: WalletKind; readonly companyId: string }
  | { readonly kind: HouseKind; readonly companyId: null }
  | { readonly kind: 'bank'; readonly companyId: null; readonly accountId: string | null };

export const wallet = (companyId: string, kind: WalletKind): Account => ({ kind, companyId });
export const house = (kind: HouseKind): Account => ({ kind, companyId: null });
/** Cash in one of the house's bank accounts. With null, cash that has yet to be assigned to one. */
export const bank = (accountId: string | null): Account => ({ kind: 'bank', companyId: null, accountId });

/** Debits `from` and credits `to`, so it cannot be unbalanced. */
export interface Transfer {
  readonly from: Account;
  readonly to: Account;
  readonly amount: Money;
}

/** A negative amount flows the other way. */
export function transfer(from: Account, to: Account, amount: Money): Transfer {
  return amount.minor < 0n
    ? { from: to, to: from, amount: { ...amount, minor: -amount.minor } }
    : { from, to, amount };
}
