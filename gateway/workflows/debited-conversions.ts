// Asks for the direct debits that conversions are paid by. A conversion and those that replace it are one family,
// which is debited once for what it sells, however it is split or moved.
import { sql } from 'kysely';
import { addDays } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import { money } from '#shared/money/money';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { sweep } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { mandateOf } from '../modules/transfers/bank-accounts/index.js';
import { getConversion } from '../modules/dealing/conversions/index.js';
import { requestDebit, withdrawDebits } from '../modules/transfers/deposits/index.js';
import { tenantOf } from '../modules/parties/tenants/index.js';

/** Calendar days besides the clearing days: time to make the file, and for a long weekend. */
const SPARE_DAYS = 7;

interface Family {
  readonly familyId: string;
  readonly unfundedMinor: bigint;
  /** What has not been asked for yet. A debit that was dishonoured, or that a person cancelled, is not asked for again. */
  readonly shortMinor: bigint;
  readonly waitingMinor: bigint;
}

async function familiesToAdjust(context: ReadContext, familyId?: string): Promise<Family[]> {
  const { settings, timeZone } = await tenantOf(context);
  const horizon = addDays(dateIn(timeZone, context.now), settings.debitClearingDays + SPARE_DAYS);
  const candidates = sql`
    select family_id from conversions
    where settlement_type = 'directDebit' and status in ('processing', 'overdue') and not funded and settlement_date <= ${horizon}
    union select purpose_id from deposits where purpose_id is not null and status = 'pendingFund' and debit_file_id is null`;
  const { rows } = await sql<Family>`
    select * from (
      select family_id, unfunded_minor, least(unfunded_minor, sold_minor - asked_minor) as short_minor, waiting_minor
      from (${familyId ? sql`select ${familyId}::uuid as family_id` : candidates}) as families, lateral (
        select coalesce(sum(sell_minor), 0)::bigint as sold_minor,
          coalesce(sum(sell_minor) filter (where not funded), 0)::bigint as unfunded_minor
        from conversions where family_id = families.family_id and settlement_type = 'directDebit'
          and status in ('processing', 'overdue', 'completed') and (funded or settlement_date <= ${horizon})
      ) as sold, lateral (
        select coalesce(sum(minor) filter (where not timeline @> '[{"step": "cancelled", "byKind": "system"}]'), 0)::bigint as asked_minor,
          coalesce(sum(minor) filter (where status = 'pendingFund' and debit_file_id is null), 0)::bigint as waiting_minor
        from deposits where purpose_id = families.family_id
      ) as asked
    ) as totals
    where short_minor > 0 or waiting_minor > unfunded_minor`.execute(context.tx);
  return rows;
}

async function adjustDebits(context: CommandContext, familyId: string): Promise<void> {
  const { companyId, sellCurrency } = await getConversion(context, familyId);
  await context.lockCompany(companyId);
  const [before] = await familiesToAdjust(context, familyId);
  if (before && before.waitingMinor > before.unfundedMinor)
    await withdrawDebits(context, companyId, (debit) => debit.purposeId === familyId);
  const [family] = await familiesToAdjust(context, familyId);
  if (family && family.shortMinor > 0n && (await mandateOf(context, companyId, sellCurrency)))
    await requestDebit(context, companyId, money(sellCurrency, family.shortMinor), familyId);
}

export const debitedConversionsWorkflow: Module = {
  schedules: [
    sweep(
      'debit for conversions',
      5000,
      async (context) => (await familiesToAdjust(context)).map((family) => family.familyId),
      adjustDebits,
    ),
  ],
};
