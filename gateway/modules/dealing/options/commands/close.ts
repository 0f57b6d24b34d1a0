import { amountOf, money, parseMoney } from '#shared/money/money';
import { optionRefusals } from '#shared/modules/dealing/options/contract';
import { marginOn, moneyOf, valueOfExpiries } from '#shared/modules/dealing/options/valuation';
import { midOf } from '#shared/money/market';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { collect } from '../../../money/funding/index.js';
import { house, post, transfer, wallet } from '../../../money/ledger/index.js';
import { livePrice } from '../../../market/pricing/index.js';
import { costOfEnding, requireCostAsSeen, type Bounds } from '../cost.js';
import { modelOf } from '../model.js';
import { tellClient } from '../notices.js';
import { awaitsTouchDecision, isLive, isTouched, requireStep, type Option } from '../option.js';
import { postPremium, takeMargin } from '../postings.js';
import { options, optionsOf, quotations } from '../store.js';
import { ended, proposeOrApprove, save, type Decision } from './end.js';
import { optionMarginOf } from './quote.js';

function requireBeforeCut({ now }: ReadContext, option: Option): void {
  requireStep(option, 'closedOut');
  if (option.cutAt <= now) throw optionRefusals.expiredNeedsTreasury({ reference: option.referenceNo });
  if (awaitsTouchDecision(option)) throw optionRefusals.touchUndecided();
}

/** The client pays the margin for a change, less the option's value. Giving up a vanilla never costs it anything. */
export async function planCloseOut(context: ReadContext, option: Option) {
  requireBeforeCut(context, option);
  const { terms, pair, marginCurrency: currency } = option;
  const spot = midOf(livePrice(context.market, pair)).toNumber();
  const value = moneyOf(
    terms,
    valueOfExpiries(terms, spot, [(await modelOf(context))(pair, option)], isTouched(option)),
    spot,
    currency,
  );
  const full = moneyOf(
    terms,
    marginOn(terms, spot, await optionMarginOf(context, option.companyId, pair, 'change')),
    spot,
    currency,
  );
  const margin = terms.product === 'vanilla' && full.minor > value.minor ? value : full;
  return { value, margin, cost: money(currency, margin.minor - value.minor) };
}

export async function previewCloseOut(context: ReadContext, id: string) {
  const { value, margin, cost } = await planCloseOut(context, await options.get(context, id));
  return {
    currencyCode: cost.currency,
    marketValue: amountOf(value),
    margin: amountOf(margin),
    cost: amountOf(cost),
  };
}

export async function previewEnding(context: ReadContext, id: string, action: 'void' | 'lapse') {
  const { value, premium, cost } = await costOfEnding(context, await options.get(context, id), action);
  return {
    currencyCode: cost.currency,
    marketValue: amountOf(value),
    premium: amountOf(premium),
    cost: amountOf(cost),
  };
}

/** A cost comes from its own margin, then collateral, then the wallet, and the rest is owed. */
async function closeOut(context: CommandContext, option: Option, reason?: string): Promise<Option> {
  const { id, companyId, marginMinor } = option;
  const { cost, margin } = await planCloseOut(context, option);
  const cause = { kind: 'option', id, step: 'closedOut' } as const;
  let usedMinor = 0n;
  if (cost.minor < 0n)
    await post(context, cause, [transfer(wallet(companyId, 'available'), house('position'), cost)]);
  else
    usedMinor = await collect(context, cause, {
      companyId,
      amount: cost,
      to: house('position'),
      security: { marginMinor },
    });
  await takeMargin(context, option, 'closeOutMargin', cost, margin.minor);
  await tellClient(context, option, 'closedOut');
  return save(
    context,
    option,
    await ended(
      context,
      { ...option, marginMinor: marginMinor - usedMinor, costMinor: cost.minor },
      'closedOut',
      reason,
    ),
  );
}

export async function closeOutOption(
  context: CommandContext<User>,
  id: string,
  input: Decision & Bounds,
): Promise<Option> {
  const option = await options.lock(context, id, input.expectedVersion);
  const { cost } = await planCloseOut(context, option);
  await requireCostAsSeen(context, option, 'closeOut', cost, input);
  const proposed =
    cost.minor < 0n &&
    (await proposeOrApprove(context, option, { action: 'closeOut', cost: amountOf(cost) }, input.reason));
  return proposed || closeOut(context, option, input.reason);
}

/** For a client in default. */
export async function forceCloseOut(context: CommandContext, id: string, reason: string): Promise<Option> {
  return closeOut(context, await options.lock(context, id), reason);
}

export async function voidOption(
  context: CommandContext<User>,
  id: string,
  input: Decision & Bounds,
): Promise<Option> {
  const option = await options.lock(context, id, input.expectedVersion);
  requireStep(option, 'voided');
  const all = await optionsOf(context, option.quotationId);
  for (const each of all) {
    if (!isLive(each)) throw optionRefusals.optionVoidFailed({ reference: each.referenceNo });
    requireBeforeCut(context, each);
  }
  const { cost } = await costOfEnding(context, option, 'void');
  await requireCostAsSeen(context, option, 'void', cost, input);
  const proposed = await proposeOrApprove(
    context,
    option,
    { action: 'void', cost: amountOf(cost) },
    input.reason,
  );
  if (proposed) return proposed;

  const { quote, referenceNo } = await quotations.get(context, option.quotationId);
  const amount = (given = '0') => parseMoney(given, option.marginCurrency);
  await postPremium(context, all[0] ?? option, amount(quote?.premium), amount(quote?.margin), -1n);
  for (const each of all) await save(context, each, await ended(context, each, 'voided', input.reason));
  await tellClient(context, option, 'voided', referenceNo);
  return option;
}
