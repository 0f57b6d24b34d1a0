// Every firm price that a client was given, with what it was made from and who saw it.
import { sql } from 'kysely';
import { quoteList } from '#shared/modules/market/pricing/quote-list';
import type { CurveVersion, QuoteRecord } from '#shared/modules/market/pricing/record';
import { presentSides } from '#shared/money/deal';
import type { Actor } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Sql, TableOf } from '#gateway/platform/db/tables';
import { writeLater } from '#gateway/platform/db/write-later';
import { feedSource } from '#gateway/platform/feeds/source';
import type { Basis } from '../pricer.js';
import type { Quote } from '../quote.js';

interface Provenance {
  /** Null, as is who saw it, for a quote of 0.1.0. */
  readonly basis: (Basis & { readonly isDealersCost?: boolean }) | null;
  /** For the price of a change to a deal, which cannot be booked as a deal. */
  readonly change: QuoteRecord['change'];
  readonly seenById: string | null;
  readonly seenBy: string | null;
  readonly seenAs: QuoteRecord['seenAs'];
  /** The conversion that it was used for, or that it would change. */
  readonly dealId: string | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    quotes: TableOf<Quote & Provenance, 'basis' | 'change'>;
  }
}

function seenBy(actor: Actor) {
  const seenAs = actor.kind !== 'system' && actor.isApiKey ? 'apiKey' : actor.kind;
  return { seenById: actor.id, seenBy: actor.name, seenAs } as const;
}

/** It makes no event, since a quote changes nothing and must be quick. */
export async function keepQuote(
  { tx, actor }: CommandContext,
  quote: Quote,
  basis: NonNullable<Provenance['basis']>,
  of?: { readonly dealId: string; readonly change: NonNullable<Provenance['change']> },
): Promise<void> {
  const insert = tx.insertInto('quotes').values({
    ...quote,
    ...seenBy(actor),
    basis: JSON.stringify(basis),
    change: of ? JSON.stringify(of.change) : null,
    dealId: of?.dealId ?? null,
  });
  await writeLater(tx, insert);
}

export async function markQuoteTaken({ tx }: CommandContext, id: string, dealId: string): Promise<void> {
  await writeLater(tx, tx.updateTable('quotes').set({ booked: true, dealId }).where('id', '=', id));
}

export const selectQuotes = (tx: Sql) =>
  tx
    .selectFrom('quotes')
    .innerJoin('companies', 'companies.id', 'quotes.companyId')
    .selectAll('quotes')
    .select('companies.name as companyName');

export function presentQuoteRecord(quote: Quote & Provenance & { companyName: string }): QuoteRecord {
  const { basis } = quote;
  return {
    ...quote,
    ...presentSides(quote),
    exchangeRate: quote.rate,
    settlementDate: quote.requestedDate,
    conversionId: quote.dealId,
    tick: basis && {
      bid: basis.bid,
      ask: basis.ask,
      at: new Date(basis.atMs).toISOString(),
      source: basis.source ?? null,
    },
    curveVersions: basis?.curveVersions ?? {},
    isDealersCost: basis?.isDealersCost ?? false,
    creationTime: quote.createdAt.toISOString(),
    expiresAt: quote.expiresAt.toISOString(),
  };
}

export const quoteRows = feedSource({
  feed: quoteList,
  scope: 'tenant',
  topics: [],
  // So that one index both finds a past hour and orders it.
  sorts: { staff: { creationTime: 'createdAt' } },
  query(tx, { currencyPair, since, until }) {
    let query = selectQuotes(tx);
    if (currencyPair) query = query.where('quotes.pair', '=', currencyPair);
    if (since) query = query.where('quotes.createdAt', '>=', new Date(since));
    if (until) query = query.where('quotes.createdAt', '<', new Date(until));
    return query;
  },
  present: (quote) => presentQuoteRecord(quote),
});

/** The figures of the curves that priced these quotes. */
export async function curvesBehind(
  { tx }: ReadContext,
  quotes: readonly QuoteRecord[],
): Promise<CurveVersion[]> {
  const used = quotes.flatMap(({ curveVersions }) => Object.entries(curveVersions));
  if (used.length === 0) return [];
  const rows = await tx
    .selectFrom('tenorHistory as history')
    .innerJoin('tenorTables', 'tenorTables.id', 'history.tableId')
    .select(['key as currencyCode', 'history.seq', 'history.percents', 'history.changedAt'])
    .where('kind', '=', 'curve')
    .where('key', 'in', [...new Set(used.map(([currency]) => currency))])
    .where(sql<boolean>`history.seq = any(${[...new Set(used.map(([, version]) => version))]}::bigint[])`)
    .orderBy('history.seq')
    .execute();
  return rows.map(({ currencyCode, seq, percents, changedAt }) => ({
    currencyCode,
    percents,
    version: Number(seq),
    since: changedAt.toISOString(),
  }));
}
