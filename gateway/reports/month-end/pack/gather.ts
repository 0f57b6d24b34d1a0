// Reads what goes into a pack. Whoever closes the month, it shows no more than staff outside compliance may see.
import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import { wallClockIn } from '#shared/files/sheet/sheet';
import { amountOf, money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import type { Period } from '#shared/reports/period';
import type { ClosingMarket } from '#shared/reports/valuation';
import type { ReadContext } from '#gateway/platform/commands/context';
import { stepsOf } from '#gateway/platform/proposals/watch';
import type { CauseSort } from '../../../modules/money/ledger/index.js';
import { tenantOf } from '../../../modules/parties/tenants/index.js';
import { clientsAt } from '../../../modules/transfers/safeguarding/index.js';
import { accountSeen } from '../../accounts-seen.js';
import { describeCause, JOIN_JOURNAL, joinOrigin } from '../../causes.js';
import { bookedIn, SOURCE_OF_JOURNAL, type Facts } from '../../general-ledger/index.js';
import { breachesOf } from '../cash-warnings.js';
import type { Cells } from './csv.js';
import { amountIn, DAY_END, type Tally } from './listings.js';

type Texts<Key extends string> = Record<Key, string | null>;

interface TransferRow
  extends
    CauseSort,
    Record<'journalId' | 'debitKind' | 'creditKind' | 'currency', string>,
    Texts<
      | 'recordReferenceNo'
      | 'source'
      | 'pair'
      | 'product'
      | 'dealer'
      | 'client'
      | 'debitBank'
      | 'creditBank'
      | 'lateFor'
    > {
  readonly minor: bigint;
  readonly postedAt: Date;
}

const seen = (kind: string) => accountSeen('staff', kind);
const cellsOf = (...values: (string | null)[]): Cells => values.map((value) => value ?? '');

/** The first day of the books takes in anything that is dated before it, as late. */
export async function* journalPages(context: ReadContext, days: readonly CalendarDate[]) {
  const timeOf = wallClockIn((await tenantOf(context)).timeZone);
  for (const day of days) {
    const { isWithin } = await bookedIn(context, { from: day, to: day });
    const { rows } = await sql<TransferRow>`
      select t.journal_id, j.cause_kind, j.cause_step, t.debit_kind, t.credit_kind, t.currency, t.minor, t.posted_at,
        coalesce(j.late_for, nullif(t.value_date, ${day}::date)) as late_for,
        origin.record_reference_no, origin.pair, origin.product, origin.dealer, ${SOURCE_OF_JOURNAL} as source,
        (select name from companies where id = coalesce(t.debit_company_id, t.credit_company_id, origin.client_id)) as client,
        (select name from capital_accounts where id = t.debit_account_id) as debit_bank,
        (select name from capital_accounts where id = t.credit_account_id) as credit_bank
      from transfers as t ${JOIN_JOURNAL} ${joinOrigin('j')}
      where ${isWithin} order by j.seq, t.seq`.execute(context.tx);
    yield rows
      .filter(({ debitKind, creditKind }) => debitKind === creditKind || seen(debitKind) !== seen(creditKind))
      .map((row) =>
        cellsOf(
          ...[row.journalId, row.recordReferenceNo, describeCause(row), day],
          ...[seen(row.debitKind), seen(row.creditKind), row.currency, amountOf(row)],
          ...[row.causeKind === 'dayEnd' ? DAY_END : row.source, row.pair, row.product, row.dealer],
          ...[row.client, row.debitBank, row.creditBank, timeOf(row.postedAt), row.lateFor],
        ),
      );
  }
}

type TradeRow = Facts['trades'][number] &
  Texts<'dealId' | 'referenceNo' | 'counterparty'> & { createdAt: Date };

/** `startsAt` is when the day before ended, unless the books begin with these. */
export async function* tradePages(
  context: ReadContext,
  markets: readonly ClosingMarket[],
  startsAt = '-infinity',
) {
  const timeOf = wallClockIn((await tenantOf(context)).timeZone);
  for (const [index, { day, endsAt }] of markets.entries()) {
    const { rows } = await sql<TradeRow>`
      select t.*, case when t.company_id is null then 'cover' else 'client' end as source,
        coalesce((select reference_no from conversions where id = t.deal_id), (select reference_no from covers where id = t.deal_id),
          (select reference_no from options where id = t.deal_id)) as reference_no,
        coalesce((select name from companies where id = t.company_id), (select provider_name from covers where id = t.deal_id)) as counterparty
      from trades as t where created_at >= ${markets[index - 1]?.endsAt ?? startsAt}::timestamptz and created_at < ${endsAt}::timestamptz
      order by seq`.execute(context.tx);
    yield rows.map(({ pair, ...row }) =>
      cellsOf(
        ...[row.dealId, row.referenceNo, row.counterparty, day, row.valueDate, row.source, pair],
        ...[amountIn(baseOf(pair), row.baseMinor), amountIn(counterOf(pair), row.counterMinor)],
        ...[amountIn(baseOf(pair), row.baseSpreadMinor), amountIn(counterOf(pair), row.counterSpreadMinor)],
        timeOf(row.createdAt),
      ),
    );
  }
}

/** The records that people have made and signed, as they stand. Its manual journals are those that the tally has. */
export async function papersOf(context: ReadContext, period: Period, { manualLines }: Tally) {
  const [{ tx }, { from, to }, { timeZone }] = [context, period, await tenantOf(context)];
  const journals = await tx
    .selectFrom('manualJournals')
    .selectAll()
    .where(sql<boolean>`reference_no = any(${manualLines.map(({ referenceNo }) => referenceNo)}::text[])`)
    .orderBy('seq')
    .execute();
  const reconciliations = await tx
    .selectFrom('clientMoneyDays')
    .selectAll()
    .where((where) => where.between('day', from, to))
    .where('status', '<>', 'due')
    .orderBy('day')
    .orderBy('seq')
    .execute();
  return {
    manualJournals: journals.map((journal) => ({
      ...journal,
      date: journal.day,
      currencyCode: journal.currency,
      proposedBy: stepsOf(journal, 'proposed')[0]?.by ?? null,
      approvedBy: stepsOf(journal, 'posted')[0]?.by ?? null,
    })),
    clients: await clientsAt(context, to),
    clientMoney: reconciliations.map((record) => ({
      ...record,
      preparedBy: stepsOf(record, 'prepared').at(-1)?.by ?? null,
      signedBy: stepsOf(record, 'signed')[0]?.by ?? null,
    })),
    breaches: (await breachesOf(context, period)).map((breach) => ({
      ...breach,
      currencyCode: breach.currency,
      greatest: amountOf(money(breach.currency, breach.greatestMinor)),
      began: dateIn(timeZone, breach.createdAt),
      ended: breach.endedAt && dateIn(timeZone, breach.endedAt),
    })),
  };
}
