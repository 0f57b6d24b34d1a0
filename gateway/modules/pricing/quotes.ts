import { randomUUID } from 'node:crypto';
import type { CalendarDate } from '#shared/calendar/date';
import { tradeDateAt } from '#shared/calendar/zone';
import { refusals } from '#shared/contract/refusal';
import { pricingRefusals, type DealRequest, type QuoteReply } from '#shared/pricing/contract';
import { presentSides } from '#shared/pricing/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { audMinorOfDeal, userBreachOf } from '../limits/index.js';
import { tenantOf } from '../tenants/index.js';
import { requireSettlementDate, spotDateAt } from './dates.js';
import { marginsOf } from './margins.js';
import { priceDeal, requireMarketNear, type PricedDeal } from './price.js';

export interface Quote extends PricedDeal {
  readonly id: string;
  readonly companyId: string;
  /** Null asks to settle as soon as the money is there. */
  readonly requestedDate: CalendarDate | null;
  readonly createdAt: Date;
  readonly expiresAt: Date;
  readonly booked: boolean;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    quotes: TableOf<Quote>;
  }
}

export async function createQuote(
  context: CommandContext,
  companyId: string,
  request: DealRequest & { settlementDate?: CalendarDate | null },
): Promise<Quote> {
  const { tx, market, now } = context;
  const deal = priceDeal(market, request, (await marginsOf(context, companyId)).spot);
  const requestedDate = request.settlementDate ?? null;
  if (requestedDate) requireSettlementDate(deal.pair, requestedDate, now);

  const expiresAt = new Date(now.getTime() + (await tenantOf(context)).settings.quoteFirmSeconds * 1000);
  const quote = {
    ...deal,
    id: randomUUID(),
    companyId,
    requestedDate,
    createdAt: now,
    expiresAt,
    booked: false,
  };
  await tx.insertInto('quotes').values(quote).execute();
  return quote;
}

/** Uses a company's quote up, if it can still be honoured. */
export async function takeQuote(context: CommandContext, companyId: string, id: string): Promise<Quote> {
  const { tx, market, now } = context;
  await context.lockCompany(companyId);
  const quote = await tx
    .selectFrom('quotes')
    .selectAll()
    .where('id', '=', id)
    .where('companyId', '=', companyId)
    .executeTakeFirst();
  if (!quote) throw refusals.notFound();
  if (quote.booked) throw pricingRefusals.quoteAlreadyBooked();
  if (now >= quote.expiresAt) throw pricingRefusals.quoteExpired();
  requireMarketNear(market, quote, (await tenantOf(context)).settings.quoteTolerancePercent);
  await tx.updateTable('quotes').set({ booked: true }).where('id', '=', id).execute();
  return quote;
}

export async function presentQuote(context: ReadContext<User>, quote: Quote): Promise<QuoteReply> {
  const breach = await userBreachOf(context, {
    userId: context.actor.id,
    kind: 'conversion',
    audMinor: audMinorOfDeal(context, quote),
  });
  return {
    id: quote.id,
    ...presentSides(quote),
    exchangeRate: quote.rate,
    settlementDate: quote.requestedDate ?? tradeDateAt(quote.createdAt),
    fundingDueDate: quote.requestedDate ?? spotDateAt(quote.pair, quote.createdAt),
    quotedAt: quote.createdAt.toISOString(),
    expiresAt: quote.expiresAt.toISOString(),
    needsApproval: breach !== undefined,
  };
}
