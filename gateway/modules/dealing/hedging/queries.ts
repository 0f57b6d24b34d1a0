import { sql } from 'kysely';
import { amountOf, money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import {
  coversFeed,
  datedPositionsFeed,
  decideCover,
  positionsFeed,
  recordSwap,
} from '#shared/modules/dealing/hedging/contract';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { dealWithId } from '../../money/funding/index.js';
import { coverChanges } from './cover-store.js';
import { isFilled, magnitude, orderOf } from './cover.js';

interface Sums extends Record<
  'base' | 'counter' | 'baseSpread' | 'counterSpread' | 'delta' | 'deals',
  string
> {
  readonly id: string;
  readonly seq: bigint;
  readonly pair: string;
}

const SUMS = sql`sum(sign * deals) as deals, sum(sign * delta_minor) as delta,
  sum(sign * base_minor) as base, sum(sign * counter_minor) as counter,
  sum(sign * base_spread_minor) as base_spread, sum(sign * counter_spread_minor) as counter_spread`;

const PARTS = sql`seq, pair, parts, deals, delta_minor, base_minor, counter_minor, base_spread_minor, counter_spread_minor`;

const pairSums = sql<Sums>`(
  select pair as id, coalesce(min(seq), 0) as seq, pair, ${SUMS} from (select *, 1 as sign from whole_book) as b group by pair)`;

export function presentSums({ id, pair, deals, base, counter, baseSpread, counterSpread, delta }: Sums) {
  const inBase = (minor: string) => amountOf(money(baseOf(pair), BigInt(minor)));
  const inCounter = (minor: string) => amountOf(money(counterOf(pair), BigInt(minor)));
  return {
    id,
    currencyPair: pair,
    deals: Number(deals),
    baseAmount: inBase(base),
    counterAmount: inCounter(counter),
    optionDelta: inBase(delta),
    baseSpread: inBase(baseSpread),
    counterSpread: inCounter(counterSpread),
  };
}

/** The dates before `from` are one row, which is the whole less the others, so that none of them is read. */
export function datedSums(from = '1970-01-01', part?: 'withoutOptions') {
  return sql<Sums & { valueDate: string | null }>`(
    select concat_ws(' ', pair, to_char(day, 'YYYY-MM-DD')) as id, 2 * coalesce(min(seq), 0) + (day is not null)::int as seq,
      pair, day as value_date, ${SUMS}
    from (
      select ${PARTS}, null::date as day, 1 as sign from whole_book
      union all
      select ${PARTS}, day, sign from book, lateral (values (value_date, 1), (null, -1)) as side (day, sign) where value_date >= ${from}
    ) as b ${part ? sql`where seq is not null` : sql``}
    group by pair, day having sum(sign * parts) > 0)`;
}

export const positionRows = feedSource({
  feed: positionsFeed,
  scope: 'tenant',
  topics: ['trade', 'optionMark'],
  totals: true,
  query: () => pairSums,
  present: presentSums,
});

export const datedPositionRows = feedSource({
  feed: datedPositionsFeed,
  scope: 'tenant',
  topics: ['trade', 'optionMark'],
  totals: true,
  query: (_, { from }) => datedSums(from),
  present: (row) => ({ ...presentSums(row), valueDate: row.valueDate }),
});

export const coverRows = feedSource({
  feed: coversFeed,
  scope: 'tenant',
  topics: ['cover'],
  query(tx, { status, search }) {
    let query = tx
      .selectFrom('covers')
      .leftJoinLateral(dealWithId.rows(sql`covers.deal_id`).as('deal'), (join) =>
        join.on('deal.kind', '=', 'conversion'),
      )
      .selectAll('covers')
      .select(['deal.id as conversionId', 'deal.referenceNo as conversionReferenceNo'])
      .select(coverChanges.column(sql`coalesce(covers.swap_id, covers.id)`).as('waiting'));
    if (status) query = query.where('covers.status', 'in', status);
    if (search)
      query = query.where(
        contains(['covers.referenceNo', 'deal.referenceNo', 'covers.pair', 'providerName'], search),
      );
    return query;
  },
  present({ waiting, ...cover }, viewer) {
    const [changes, isFree] = [may(viewer, decideCover.access), !waiting || waiting.action === 'check'];
    const mayAsk = changes && isFree && isFilled(cover);
    const inBase = (minor: bigint) => amountOf(money(baseOf(cover.pair), magnitude(minor)));
    return {
      ...cover,
      currencyPair: cover.pair,
      side: orderOf(cover).side,
      amount: inBase(cover.orderedMinor),
      filledAmount: inBase(cover.baseMinor),
      counterAmount: amountOf(
        money(counterOf(cover.pair), magnitude(cover.uncheckedCounterMinor ?? cover.counterMinor)),
      ),
      flags: [...cover.flags],
      proposal: waiting,
      allowedActions: whichOf({
        approve: changes && mayApprove(waiting, viewer),
        reject: changes && !isFree,
        amend: mayAsk,
        void: mayAsk,
        swap: isFilled(cover) && may(viewer, recordSwap.access),
        close: changes && cover.status === 'unanswered',
      }),
      userName: cover.createdBy,
      creationTime: cover.createdAt.toISOString(),
    };
  },
});
