import { randomUUID } from 'node:crypto';
import { DAY_MS } from '#shared/calendar/date';
import { Refusal, refusals } from '#shared/contract/refusal';
import { conversionRefusals } from '#shared/modules/dealing/conversions/contract';
import { homeIn } from '#shared/modules/dealing/conversions/home-side';
import { ledgerRefusals } from '#shared/modules/money/ledger/contract';

import { describeMoney, money, parseMoney, percentOf } from '#shared/money/money';
import { optionRefusals } from '#shared/modules/dealing/options/contract';
import { hasBarrier, legsOf, pairIn, WINDOW_DAYS } from '#shared/modules/dealing/options/structure';
import { priceStructure } from '#shared/modules/dealing/options/valuation';
import { pricingRefusals } from '#shared/modules/market/pricing/contract';
import { midOf } from '#shared/money/market';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../../parties/clients/index.js';
import { lockActiveCompany } from '../../../money/funding/index.js';
import { requireWithinTenor } from '../../conversions/index.js';
import { requireEligible } from '../../derivative-terms/index.js';
import { availableMinor, post } from '../../../money/ledger/index.js';
import {
  audMinorOfDeal,
  companyTermsOf,
  recordUsage,
  requireHedgingRoom,
  requireUnfundedRoom,
} from '../../../money/limits/index.js';
import { livePrice, requireDealing } from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { mark } from '../marks.js';
import { modelOf } from '../model.js';
import { tellClient, tellOfQuotation } from '../notices.js';
import { advance as advanceOption, cutOf, dealOfLeg, type Option } from '../option.js';
import { marginTransferOf, postPremium } from '../postings.js';
import { quotedPrices } from '../proposals.js';
import { advance, PROSPECT, requireStep, type Quotation } from '../quotation.js';
import { options, quotations } from '../store.js';
import { hasRunOut } from './quote.js';

const greatest = (values: readonly bigint[]) =>
  values.reduce((one, other) => (one > other ? one : other), 0n);

/** What executing would take from the client, for each expiry and in all, or the reason that it cannot be done. */
async function planExecution(context: ReadContext, quotation: Quotation) {
  const { companyId, quote, expiries } = quotation;
  if (quotation.status === 'expired') throw optionRefusals.quotationExpired();
  requireStep(quotation, 'executed');
  if (!quote) throw refusals.wrongStatus({ reference: quotation.referenceNo });
  if (hasRunOut(quotation, context.now)) throw optionRefusals.quotationExpired();
  if (companyId === PROSPECT || (await getCompany(context, companyId)).status !== 'active')
    throw optionRefusals.prospectCannotExecute();
  const { product, leverage } = quotation.terms;
  await requireEligible(context, companyId, Number(leverage) > 1 ? [product, 'leverage'] : [product]);
  await quotedPrices.requireSecondPerson(context, quotation.id);
  if (quotation.attachments.length === 0) throw optionRefusals.confirmationNeeded();

  // As with any quote, it is honoured until the market has taken its margin and the tolerance as well.
  const [pair, currency, model] = [pairIn(quotation.terms), quote.currencyCode, await modelOf(context)];
  await requireDealing(context, companyId, pair);
  const {
    terms,
    value,
    margin: tolerance,
  } = priceStructure(quotation.terms, {
    spot: midOf(livePrice(context.market, pair)).toNumber(),
    expiries: expiries.map((expiry) => model(pair, expiry)),
    marginPercent: (await tenantOf(context)).settings.quoteTolerancePercent,
    currency,
  });
  const [premium, margin] = [parseMoney(quote.premium, currency), parseMoney(quote.margin, currency)];
  if (value.minor > premium.minor + tolerance.minor) throw pricingRefusals.marketMoved();

  const legs = legsOf(terms, false);
  const deals = legs.map((leg) => ({ ...dealOfLeg(terms, leg), marginCurrency: currency }));
  const usage = {
    companyId,
    userId: null,
    kind: 'conversion',
    audMinor: greatest(deals.map((deal) => audMinorOfDeal(context, deal))),
    unsettled: true,
  } as const;
  // The single-conversion limit is not tested, since the attached confirmation is the client's authorisation.
  const audMinor = usage.audMinor * BigInt(expiries.length);
  await requireUnfundedRoom(context, companyId, audMinor);
  await requireHedgingRoom(context, companyId, audMinor);

  for (const { deliveryDate } of expiries.slice(-1))
    await requireWithinTenor(context, { companyId, type: 'forward', settlementDate: deliveryDate });

  const { initialMarginPercent } = await companyTermsOf(context, companyId);
  const isObliged = legs.some(({ role }) => role === 'obligation');
  const marginMinor = isObliged
    ? percentOf(greatest(deals.map((deal) => homeIn(deal).minor)), initialMarginPercent)
    : 0n;
  const allMargin = money(currency, marginMinor * BigInt(expiries.length));
  const leftMinor = (await availableMinor(context, companyId, currency)) - premium.minor;
  if (leftMinor < 0n) throw ledgerRefusals.insufficientBalance({ currency });
  if (leftMinor < allMargin.minor)
    throw conversionRefusals.initialMarginShort({ amount: describeMoney(allMargin) });
  return { terms, pair, premium, margin, usage, marginMinor };
}

export async function checkQuotation(context: ReadContext, id: string) {
  const quotation = await quotations.get(context, id);
  try {
    await planExecution(context, quotation);
    return { available: true, code: null, detail: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { available: false, code: error.code, detail: error.message };
  }
}

export async function executeQuotation(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Quotation> {
  const quotation = await quotations.lock(context, id, expectedVersion);
  const { now } = context;
  const { terms, pair, premium, margin, usage, marginMinor } = await planExecution(context, quotation);
  const { companyId, referenceNo } = quotation;
  await lockActiveCompany(context, companyId);
  await quotedPrices.approve(context, id);

  const booked: Option[] = [];
  for (const [index, expiry] of quotation.expiries.entries()) {
    const cutAt = cutOf(expiry.expiryDate);
    const opensMs = Math.max(now.getTime(), cutAt.getTime() - WINDOW_DAYS[terms.windowType] * DAY_MS);
    const draft: Option = {
      ...expiry,
      id: randomUUID(),
      companyId,
      quotationId: id,
      referenceNo: `${referenceNo.replace('OQ', 'OP')}-${index + 1}`,
      status: 'live',
      pair,
      terms,
      cutAt,
      windowOpensAt: hasBarrier(terms) ? new Date(opensMs) : null,
      watching: hasBarrier(terms) && opensMs === now.getTime(),
      touch: null,
      fixing: null,
      missedCut: null,
      marginCurrency: premium.currency,
      marginMinor,
      costMinor: null,
      conversionId: null,
      endedAt: null,
      timeline: [],
      createdAt: now,
    };
    const option = await options.insert(context, advanceOption(draft, 'booked', context));
    await recordUsage(context, option.id, usage);
    await post(context, { kind: 'option', id: option.id, step: 'marginTaken' }, [
      marginTransferOf(option, marginMinor),
    ]);
    if (index === 0) {
      await postPremium(context, option, premium, margin, 1n);
      await tellClient(context, option, 'booked', referenceNo);
    }
    booked.push(option);
  }
  await mark(context, booked);
  await tellOfQuotation(context, quotation, 'treasury', '{{client}} has dealt {{reference}}');
  return quotations.update(context, quotation, advance(quotation, 'executed', context));
}
