import { boughtIn, soldIn, spreadOf } from '#shared/pricing/deal';
import { house, transfer, wallet, type Transfer } from '../ledger/index.js';
import type { Conversion } from './conversion.js';

/** Each currency passes through the house's position, which is left holding the deal at cost. */
export function settlementOf(conversion: Conversion): Transfer[] {
  const { companyId, costRate } = conversion;
  return [
    transfer(wallet(companyId, 'reserved'), house('position'), soldIn(conversion)),
    transfer(house('position'), wallet(companyId, 'available'), boughtIn(conversion)),
    transfer(house('position'), house('spreadRevenue'), spreadOf(conversion, costRate)),
  ];
}
