import type { Money } from '#shared/money/money';
import { house, transfer, wallet, type Transfer } from '../ledger/index.js';
import type { Deposit } from './deposit.js';

export function creditOf(deposit: Deposit): Transfer[] {
  return [transfer(house('bank'), wallet(deposit.companyId, 'available'), deposit)];
}

export function suspenseOf(amount: Money): Transfer[] {
  return [transfer(house('bank'), house('suspense'), amount)];
}
