// What ending an option early costs its client, and whether that is what the person who ends it saw.
import { amountOf, Decimal, describeMoney, money, parseMoney, type Money } from '#shared/money/money';
import { optionRefusals, type OptionAction } from '#shared/modules/dealing/options/contract';
import { marginOn, moneyOf, valueOfExpiries } from '#shared/modules/dealing/options/valuation';
import { midOf } from '#shared/money/market';
import type { ReadContext } from '#gateway/platform/commands/context';
import { knownPrice } from '../../market/pricing/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { modelOf } from './model.js';
import { isTouched, type Option } from './option.js';
import { proposedActions } from './proposals.js';
import { optionsOf, quotations } from './store.js';

export interface Bounds {
  readonly minCost?: string;
  readonly maxCost?: string;
}

const spotFor = ({ market }: ReadContext, { fixing, pair }: Option) =>
  Number(fixing?.rate ?? midOf(knownPrice(market, pair)).toFixed());

/** The client gives up the value of the expiry that lapses, or of a whole structure, whose premium it gets back. */
export async function costOfEnding(context: ReadContext, option: Option, action: 'void' | 'lapse') {
  const { terms, pair, quotationId, marginCurrency: currency } = option;
  const [spot, model] = [spotFor(context, option), await modelOf(context)];
  const ending = action === 'void' ? await optionsOf(context, quotationId) : [option];
  const worth = ending.reduce(
    (sum, each) => sum + valueOfExpiries(terms, spot, [model(pair, each)], isTouched(each)),
    0,
  );
  const value = moneyOf(terms, worth, spot, currency);
  const paid = action === 'void' ? (await quotations.get(context, quotationId)).quote?.premium : undefined;
  const premium = parseMoney(paid ?? '0', currency);
  return { value, premium, cost: money(currency, value.minor - premium.minor) };
}

/**
 * Someone who confirms a proposal and gives no bounds has seen the proposal's cost. A close-out may then cost the client
 * no more than that, and nothing may differ from it by more than the quote tolerance.
 */
export async function requireCostAsSeen(
  context: ReadContext,
  option: Option,
  action: OptionAction,
  cost: Money,
  { minCost, maxCost }: Bounds,
): Promise<void> {
  const { terms, id } = option;
  const [current, values] = [Decimal(amountOf(cost)), { amount: describeMoney(cost) }];
  if (maxCost !== undefined && current.gt(maxCost))
    throw action === 'closeOut'
      ? optionRefusals.closeOutCostMoved(values)
      : optionRefusals.optionCostMoved(values);
  if (minCost !== undefined && current.lt(minCost)) throw optionRefusals.optionCostMoved(values);
  const proposal = await proposedActions.pending(context, id);
  if (proposal?.action !== action) return;

  if (proposal.cost === undefined) {
    if (maxCost === undefined) throw optionRefusals.optionCostMoved(values);
    return;
  }
  const spot = spotFor(context, option);
  const { quoteTolerancePercent } = (await tenantOf(context)).settings;
  const tolerance = amountOf(
    moneyOf(terms, marginOn(terms, spot, quoteTolerancePercent), spot, cost.currency),
  );
  const rise = current.minus(proposal.cost);
  const isTooHigh = maxCost === undefined && rise.gt(action === 'closeOut' ? 0 : tolerance);
  const isTooLow = minCost === undefined && rise.neg().gt(tolerance);
  if (isTooHigh || isTooLow) throw optionRefusals.optionCostMoved(values);
}
