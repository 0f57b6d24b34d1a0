import { money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { house, transfer, type Transfer } from '../../money/ledger/index.js';
import type { Cover } from './cover.js';

/** What the house gets flows into its position, as a client's sold amount does, and so a covered deal leaves it flat. */
export function settlementOf({ pair, baseMinor, counterMinor }: Cover): Transfer[] {
  return [
    transfer(house('provider'), house('position'), money(baseOf(pair), baseMinor)),
    transfer(house('provider'), house('position'), money(counterOf(pair), counterMinor)),
  ];
}
