// Who may have a deal that is not yet paid for.
import { sql } from 'kysely';
import { limitRefusals } from '#shared/modules/money/limits/refusals';
import { describeMoney, parseMoney } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { anyId, precompiled } from '#gateway/platform/db/precompiled';
import { dealWithId, requireNoDebt } from '../funding/index.js';
import { tenantOf } from '../../parties/tenants/index.js';

/** No row for a business. */
const unfundedOf = precompiled(
  (_, companyId: string, exceptId: string | null) => sql<{ bookings: number; audMinor: bigint }>`
    select bookings, aud_minor from companies, lateral (
      select count(distinct coalesce(deal.booking_id, u.subject_id))::int as bookings,
        coalesce(sum(u.aud_minor), 0)::bigint as aud_minor
      from limit_usage u
      left join lateral ${dealWithId.rows(sql`u.subject_id`)} as deal on true
      where u.company_id = companies.id and u.unsettled and u.subject_id is distinct from ${anyId(exceptId)}
        and not exists (select from funding_requests r where r.owner_id = u.subject_id and r.status = 'reserved')
    ) as unfunded
    where companies.id = ${anyId(companyId)} and category = 'individual'`,
);

/**
 * Refuses a deal that its client has not paid for, if the client owes money or is an individual at the cap. To act on
 * it, first lock the company. `replacedId` is a deal that this one takes the place of.
 */
export async function requireUnfundedRoom(
  context: ReadContext,
  companyId: string,
  audMinor: bigint,
  replacedId: string | null = null,
): Promise<void> {
  await requireNoDebt(context, companyId);
  const [unfunded] = await unfundedOf(context.tx, companyId, replacedId);
  if (!unfunded) return;
  const { maxUnfundedBookings: bookings, maxUnfundedAud } = (await tenantOf(context)).settings;
  const limit = parseMoney(maxUnfundedAud, 'AUD');
  if (unfunded.bookings >= bookings || unfunded.audMinor + audMinor > limit.minor)
    throw limitRefusals.unfundedCapReached({ bookings, limit: describeMoney(limit) });
}
