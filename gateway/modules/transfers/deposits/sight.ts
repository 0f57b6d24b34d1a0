// What each reader may know of a deposit's way through compliance.
import { sql, type RawBuilder } from 'kysely';
import { reachesTo, type Sight } from '#shared/access/sight';
import type { DepositStatus } from '#shared/modules/transfers/deposits/contract';
import type { SightOfStep } from '#gateway/platform/records/lifecycle';

const COMPLIANCE_STEPS = ['held', 'approved', 'rejected', 'frozen'];
/** They show that the money has arrived, which a deposit that is not yet credited must not. */
const SETTLEMENT_STEPS = ['confirmed', 'bankReported', 'dishonourReported'];

export const sightOfStep: SightOfStep = ({ step }) =>
  COMPLIANCE_STEPS.includes(step) ? 'compliance' : SETTLEMENT_STEPS.includes(step) ? 'settlement' : undefined;

const isUnderReview = (table: string) => sql`${sql.ref(`${table}.review`)} in ('waiting', 'held', 'frozen')`;

/** Of a row of `table`: its status, whether it is listed at all, and whether its payer is known. */
export function depositSeen(sight: Sight, table: string) {
  const column = (name: string) => sql.ref(`${table}.${name}`);
  const settles = reachesTo(sight, 'settlement');
  const underReview =
    sight === 'compliance'
      ? sql`case ${column('review')} when 'frozen' then 'frozen' else 'held' end`
      : sql`'processing'`;
  const status: RawBuilder<DepositStatus> = settles
    ? sql`case when ${isUnderReview(table)} then ${underReview} else ${column('status')} end`
    : sql`${column('status')}`;
  return {
    status,
    exists: settles ? sql<boolean>`true` : sql<boolean>`${column('isVisible')}`,
    showsPayer: settles
      ? sql<boolean>`true`
      : sql<boolean>`(${column('method')} = 'directDebit' or ${column('status')} not in ('pendingFund', 'cancelled', 'rejected'))`,
  };
}

/** For `deposits as d`, in terms of the stored columns, which have indexes. */
export function hasStatusSeen(sight: Sight, statuses: readonly string[]) {
  if (!reachesTo(sight, 'settlement')) return sql<boolean>`d.status = any(${statuses})`;
  // One filter serves settlement and compliance, whose names for money that waits differ.
  const asked = statuses.some((status) => status === 'held' || status === 'processing')
    ? [...statuses, 'held', 'processing']
    : statuses;
  return sql<boolean>`(d.status = any(${asked}) and (${isUnderReview('d')}) is not true
    or ${isUnderReview('d')} and ${depositSeen(sight, 'd').status} = any(${asked}))`;
}
