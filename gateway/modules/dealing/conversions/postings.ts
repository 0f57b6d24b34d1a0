import { money } from '#shared/money/money';
import { boughtIn, soldIn, spreadOf } from '#shared/money/deal';
import { house, transfer, wallet, type Transfer } from '../../money/ledger/index.js';
import type { Conversion } from './conversion.js';
import type { Charges } from './plan.js';

/** Leaves the house's position holding the deal at cost. */
export function spreadTransferOf(conversion: Conversion): Transfer {
  return transfer(house('position'), house('spreadRevenue'), spreadOf(conversion, conversion.costRate));
}

/** Each currency passes through the house's position. */
export function settlementOf(
  conversion: Conversion,
  paidFrom: 'reserved' | 'available' = 'reserved',
): Transfer[] {
  const { companyId } = conversion;
  return [
    transfer(wallet(companyId, paidFrom), house('position'), soldIn(conversion)),
    transfer(house('position'), wallet(companyId, 'available'), boughtIn(conversion)),
    spreadTransferOf(conversion),
  ];
}

/** Reverses one settlement and makes another in one journal, so the wallet needs to hold only the difference. */
export function restatementOf(wrong: Conversion, right: Conversion): Transfer[] {
  const reversal = settlementOf(wrong, 'available').map(({ from, to, amount }) => transfer(to, from, amount));
  return [...reversal, ...settlementOf(right, 'available')];
}

/** A negative amount releases margin. */
export function marginTransferOf({ companyId, marginCurrency }: Conversion, minor: bigint): Transfer {
  return transfer(wallet(companyId, 'available'), wallet(companyId, 'margin'), money(marginCurrency, minor));
}

/** The client's total goes to the position. This moves on what is revenue rather than market cost. */
export function revenueOf({ marginCurrency }: Conversion, charges: Charges): Transfer[] {
  return [
    transfer(house('position'), house('spreadRevenue'), money(marginCurrency, charges.marginMinor)),
    transfer(
      house('position'),
      house('feeRevenue'),
      money(marginCurrency, charges.feeMinor + charges.retainedGainMinor),
    ),
  ];
}
