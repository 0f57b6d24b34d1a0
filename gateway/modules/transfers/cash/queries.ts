import { sql } from 'kysely';
import {
  cashTransfersFeed,
  featureFor,
  INCOMING_KINDS,
  providerBalancesFeed,
} from '#shared/modules/transfers/cash/contract';
import { amountOf, money } from '#shared/money/money';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { can, enteredTransfers } from './transfer.js';

export const transferRows = feedSource({
  feed: cashTransfersFeed,
  scope: 'tenant',
  topics: ['cashTransfer'],
  query(tx, { status, kind, search }) {
    let query = tx
      .selectFrom('cashTransfers as t')
      .innerJoin('capitalAccounts as a', 'a.id', 't.accountId')
      .leftJoin('capitalAccounts as b', 'b.id', 't.toAccountId')
      .selectAll('t')
      .select([
        'a.name as accountName',
        'b.name as toAccountName',
        enteredTransfers.column('t.id').as('proposal'),
      ]);
    if (status) query = query.where('t.status', 'in', status);
    if (kind) query = query.where('t.kind', 'in', kind);
    return search
      ? query.where(contains(['t.referenceNo', 't.reason', 't.providerName', 'a.name', 'b.name'], search))
      : query;
  },
  present(record, viewer) {
    const other = record.toAccountName ?? record.providerName ?? 'Owners and expenses';
    const isIn = INCOMING_KINDS.includes(record.kind);
    const mayChange = may(viewer, [`${featureFor(record.kind)}:update`]);
    return {
      ...record,
      from: isIn ? other : record.accountName,
      to: isIn ? record.accountName : other,
      amount: amountOf(record),
      currencyCode: record.currency,
      creationTime: record.createdAt.toISOString(),
      version: record.timeline.length,
      timeline: [...record.timeline],
      allowedActions: whichOf({
        amend: mayChange && can(record, 'amended'),
        approve: mayChange && mayApprove(record.proposal, viewer),
        reject: mayChange && can(record, 'rejected'),
      }),
    };
  },
});

/** What each provider owes the house: each leg of a filled cover, less what has been settled in cash. */
export const providerClaims = sql`(
  select provider_name, leg.currency, leg.minor, value_date, 'later' as stage
  from covers, lateral (values (left(pair, 3), base_minor), (right(pair, 3), counter_minor)) as leg (currency, minor)
  where not settled and (base_minor <> 0 or counter_minor <> 0) and leg.minor <> 0
  union all
  select provider_name, currency, sum(minor), '-infinity', 'due' from settled_cover_sums group by 1, 2 having sum(legs) > 0
  union all
  select provider_name, currency, case kind when 'toProvider' then minor else -minor end, value_date,
    case status when 'completed' then 'due' else 'arranged' end
  from cash_transfers where kind in ('toProvider', 'fromProvider') and status <> 'rejected')`;

export const IS_COLLATERAL = sql`kind in ('collateralToProvider', 'collateralFromProvider')`;
export const COLLATERAL_MINOR = sql`case kind when 'collateralToProvider' then minor else -minor end`;

export const providerBalanceRows = feedSource({
  feed: providerBalancesFeed,
  scope: 'tenant',
  topics: ['cover', 'cashTransfer'],
  totals: true,
  query: () => sql<
    { id: string; seq: bigint; providerName: string; currency: string } & Record<
      'due' | 'arranged' | 'later',
      bigint
    >
  >`(
    select provider_name || ' ' || currency as id, row_number() over (order by provider_name desc, currency desc) as seq, provider_name, currency,
      ${sql.join(['due', 'arranged', 'later'].map((stage) => sql`coalesce(sum(minor) filter (where stage = ${sql.lit(stage)}), 0)::bigint as ${sql.id(stage)}`))}
    from ${providerClaims} as claims group by provider_name, currency)`,
  present({ id, providerName, currency, due, arranged, later }) {
    const show = (minor: bigint) => amountOf(money(currency, minor));
    return {
      id,
      providerName,
      currencyCode: currency,
      due: show(due),
      unarranged: show(due + arranged),
      later: show(later),
    };
  },
});
