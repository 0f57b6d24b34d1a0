import { tradeDateAt } from '#shared/calendar/zone';
import { money, type Money } from '#shared/money/money';
import { baseOf } from '#shared/money/pair';
import type { CommandContext } from '#gateway/platform/commands/context';
import { house, post, transfer, wallet, type Transfer } from '../../money/ledger/index.js';
import { insertTrade } from '../hedging/index.js';
import type { Option } from './option.js';

/** A negative amount releases margin. */
export function marginTransferOf({ companyId, marginCurrency }: Option, minor: bigint): Transfer {
  return transfer(wallet(companyId, 'available'), wallet(companyId, 'margin'), money(marginCurrency, minor));
}

/** What a client has paid goes to the position, where the option's own value stands against it. This moves the margin on to revenue. */
export async function takeMargin(
  context: CommandContext,
  option: Option,
  step: 'premiumMargin' | 'premiumReturnedMargin' | 'closeOutMargin',
  paid: Money,
  marginMinor: bigint,
): Promise<void> {
  const { id, companyId, pair } = option;
  await post(context, { kind: 'option', id, step }, [
    transfer(house('position'), house('optionRevenue'), money(paid.currency, marginMinor)),
  ]);
  const [inBase, inCounter] = paid.currency === baseOf(pair) ? [1n, 0n] : [0n, 1n];
  await insertTrade(context, {
    dealId: id,
    companyId,
    pair,
    valueDate: tradeDateAt(context.now),
    baseMinor: inBase * (paid.minor - marginMinor),
    counterMinor: inCounter * (paid.minor - marginMinor),
    baseSpreadMinor: inBase * marginMinor,
    counterSpreadMinor: inCounter * marginMinor,
  });
}

/** A structure's premium is posted once, under its first expiry. A sign of -1 gives it back. */
export async function postPremium(
  context: CommandContext,
  first: Option,
  premium: Money,
  margin: Money,
  sign: 1n | -1n,
): Promise<void> {
  const paid = money(premium.currency, sign * premium.minor);
  const step = sign > 0n ? 'premium' : 'premiumReturned';
  await post(context, { kind: 'option', id: first.id, step }, [
    transfer(wallet(first.companyId, 'available'), house('position'), paid),
  ]);
  await takeMargin(context, first, `${step}Margin`, paid, sign * margin.minor);
}
