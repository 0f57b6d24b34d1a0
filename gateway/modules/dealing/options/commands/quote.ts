import { randomUUID } from 'node:crypto';
import type { ParsedInputOf } from '#shared/contract/endpoint';
import { marginCurrencyOf } from '#shared/modules/dealing/conversions/home-side';
import { amountOf, describeMoney, money } from '#shared/money/money';
import { rateDecimals, type Pair } from '#shared/money/pair';
import {
  optionRefusals,
  structureRefusals,
  type quoteQuotation as quoteCall,
  type QuotationStep,
  type requestQuotation as requestCall,
} from '#shared/modules/dealing/options/contract';
import {
  checkStructure,
  legsOf,
  pairIn,
  soundStructure,
  structure,
} from '#shared/modules/dealing/options/structure';
import { forwardOf, priceStructure } from '#shared/modules/dealing/options/valuation';
import { midOf } from '#shared/money/market';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { withAttachments } from '#gateway/platform/files/attach';
import type { FileContent } from '#gateway/platform/files/file';
import { InvalidInput } from '#gateway/platform/http/input';
import { newReference } from '#gateway/platform/records/reference';
import { getCompany } from '../../../parties/clients/index.js';
import { knownPrice, livePrice, marginOf } from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { expiriesOf, modelOf } from '../model.js';
import { tellOfQuotation } from '../notices.js';
import { cutOf, dealOfLeg } from '../option.js';
import { advance, can, lastToTake, PROSPECT, type Quotation } from '../quotation.js';
import { quotations } from '../store.js';

export async function requestQuotation(
  context: CommandContext,
  { companyId, prospectName = '', comment, ...given }: ParsedInputOf<typeof requestCall>['body'],
): Promise<Quotation> {
  const terms = soundStructure(given);
  knownPrice(context.market, pairIn(terms));
  const draft: Quotation = {
    id: randomUUID(),
    companyId: companyId ?? PROSPECT,
    clientName: companyId ? (await getCompany(context, companyId)).name : prospectName,
    referenceNo: newReference('OQ'),
    status: 'requested',
    terms,
    expiries: await expiriesOf(context, pairIn(terms), terms),
    quote: null,
    comment: comment || null,
    attachments: [],
    timeline: [],
    createdAt: context.now,
  };
  await tellOfQuotation(context, draft, 'treasury', '{{reference}}: {{client}} wants an option price');
  return quotations.insert(context, advance(draft, 'requested', context));
}

/** A step that changes nothing but the status. */
export async function moveQuotation(
  context: CommandContext,
  id: string,
  step: Extract<QuotationStep, 'taken' | 'repriceRequested' | 'cancelled' | 'rejected'>,
  input: { expectedVersion?: number; reason?: string },
): Promise<Quotation> {
  const quotation = await quotations.lock(context, id, input.expectedVersion);
  const moved = advance(quotation, step, context, input.reason);
  if (step === 'repriceRequested')
    await tellOfQuotation(context, moved, 'treasury', '{{reference}}: {{client}} wants a new price');
  if (step === 'rejected')
    await tellOfQuotation(
      context,
      moved,
      'requester',
      'Treasury will not price {{reference}} for {{client}}',
    );
  return quotations.update(context, quotation, moved);
}

/** An option is never sold below its value, whatever the client's margins allow. */
export async function optionMarginOf(
  context: ReadContext,
  companyId: string,
  pair: Pair,
  kind: 'option' | 'change' = 'option',
): Promise<string> {
  const percent = await marginOf(context, companyId, kind, pair);
  return percent.startsWith('-') ? '0' : percent;
}

/** A confirmation was of the old terms, so a new quote drops it. No quote outlives its first cut. */
export async function quoteQuotation(
  context: CommandContext,
  id: string,
  input: ParsedInputOf<typeof quoteCall>['body'],
): Promise<Quotation> {
  const quotation = await quotations.lock(context, id, input.expectedVersion);
  const { now, actor } = context;
  if (can(quotation, 'cancelled') && lastToTake(quotation, 'taken') !== actor.id)
    throw optionRefusals.quotationNotYours();
  const asked = quotation.terms;
  const pair = pairIn(asked);
  const levels = {
    strike: input.strike ?? asked.strike,
    obligationStrike: input.obligationStrike ?? asked.obligationStrike,
    barrier: input.barrier ?? asked.barrier,
  };
  const [issue] =
    structure.superRefine(checkStructure).safeParse({ ...asked, ...levels }).error?.issues ?? [];
  if (issue)
    throw new InvalidInput({ [String(issue.path[0])]: [`Use at most ${rateDecimals(pair)} decimals`] });

  const [model, expiries, mid] = [
    await modelOf(context),
    await expiriesOf(context, pair, asked),
    midOf(livePrice(context.market, pair)),
  ];
  const ask = {
    spot: mid.toNumber(),
    expiries: expiries.map((expiry) => model(pair, expiry)),
    marginPercent: input.marginPercent ?? (await optionMarginOf(context, quotation.companyId, pair)),
    currency: marginCurrencyOf(
      { sellCurrency: asked.sellCurrencyCode, buyCurrency: asked.buyCurrencyCode },
      (await tenantOf(context)).baseCurrency,
    ),
    solveFor: input.solveFor,
  };
  const { terms, premium, margin } = priceStructure({ ...asked, ...levels }, ask);
  if (premium.minor < 0n)
    throw structureRefusals.premiumBelowZero({
      amount: describeMoney(money(premium.currency, -premium.minor)),
    });
  // An amount that could not be dealt is refused now, and not at its expiry.
  for (const leg of legsOf(terms, false)) dealOfLeg(terms, leg);

  const quote = {
    currencyCode: premium.currency,
    premium: amountOf(premium),
    margin: amountOf(margin),
    spot: mid.toFixed(rateDecimals(pair)),
    forward: forwardOf(ask.spot, ask.expiries).toFixed(rateDecimals(pair)),
    quotedAt: now.toISOString(),
    expiresAt: new Date(
      Math.min(now.getTime() + input.validMinutes * 60_000, cutOf(asked.firstExpiry).getTime()),
    ).toISOString(),
  };
  const note = `Strike ${[terms.strike, terms.obligationStrike].filter(Boolean).join(' to ')}, premium ${describeMoney(premium)}`;
  const quoted = { ...advance(quotation, 'quoted', context, note), terms, expiries, quote, attachments: [] };
  await tellOfQuotation(context, quoted, 'requester', '{{reference}} for {{client}} has a price');
  return quotations.update(context, quotation, quoted);
}

export async function attachConfirmation(
  context: CommandContext,
  id: string,
  files: readonly FileContent[],
): Promise<Quotation> {
  const quotation = await quotations.lock(context, id);
  return quotations.update(
    context,
    quotation,
    await withAttachments(context, advance(quotation, 'attached', context), files),
  );
}

export async function detachConfirmation(context: CommandContext, id: string): Promise<Quotation> {
  const quotation = await quotations.lock(context, id);
  return quotations.update(context, quotation, {
    ...advance(quotation, 'detached', context),
    attachments: [],
  });
}

export const hasRunOut = ({ quote }: Pick<Quotation, 'quote'>, now: Date) =>
  quote !== null && new Date(quote.expiresAt) <= now;

export async function quotesRunOut({ tx, now }: ReadContext): Promise<string[]> {
  const quoted = await tx
    .selectFrom('optionQuotations')
    .select(['id', 'quote'])
    .where('status', '=', 'quoted')
    .execute();
  return quoted.filter((each) => hasRunOut(each, now)).map(({ id }) => id);
}

export async function expireQuotation(context: CommandContext, id: string): Promise<void> {
  const quotation = await quotations.lock(context, id);
  if (can(quotation, 'expired') && hasRunOut(quotation, context.now))
    await quotations.update(context, quotation, advance(quotation, 'expired', context));
}
