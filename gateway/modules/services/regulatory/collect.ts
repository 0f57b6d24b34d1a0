import { sql } from 'kysely';
import { money } from '#shared/money/money';
import { valueIn } from '#shared/money/market';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { timelineEntry } from '#gateway/platform/records/lifecycle';
import type { CauseColumns } from '../../money/ledger/index.js';
import { readAgain } from './later-news.js';
import { detailsOf, sourceOf } from './sources.js';
import { standingOf } from './standing.js';
import { lockReporting, reportingTerms, saveTransfer, unprepared, type Terms } from './store.js';
import { exclude, type Transfer } from './transfer.js';

const JOURNALS_PER_STEP = 200;

interface BankJournal extends CauseColumns {
  readonly id: string;
  readonly postedAt: Date;
  readonly valueDate: string;
  readonly lateFor: string | null;
  readonly currency: string;
  /** Above zero for money in. */
  readonly minor: bigint;
}

/** Takes the oldest off the queue, to which a trigger adds each journal that moves money at a bank. */
async function takeJournals({ tx }: CommandContext): Promise<string[]> {
  const { rows } = await sql<{ journalId: string }>`
    delete from journals_to_list where journal_id = any(array(
      select journal_id from journals_to_list order by seq limit ${sql.lit(JOURNALS_PER_STEP)}))
    returning journal_id`.execute(tx);
  return rows.map(({ journalId }) => journalId);
}

async function unlistedAmong({ tx }: ReadContext, ids: readonly string[]): Promise<BankJournal[]> {
  const { rows } = await sql<BankJournal>`
    select j.*, t.currency, sum(case when t.debit_kind = 'bank' then t.minor else -t.minor end)::bigint as minor
    from transfers t join journals j on j.id = t.journal_id
    where t.journal_id = any(${ids}) and 'bank' in (t.debit_kind, t.credit_kind) and j.cause_step not in ('moved', 'movedBack')
      and not exists (select from reportable_transfers r where r.id = t.journal_id)
    group by j.id, t.currency order by min(t.seq)`.execute(tx);
  return rows;
}

/** A payment or a refund that left the bank and came straight back has no journal, only these two entries. */
async function unpaidAmong({ tx }: ReadContext, ids: readonly string[]): Promise<BankJournal[]> {
  const { rows } = await sql<BankJournal>`
    select *, null as late_for from book_entries as e
    where id = any(${ids}) and not exists (select from reportable_transfers r where r.id = e.id) order by seq`.execute(
    tx,
  );
  return rows;
}

export async function hasJournalsToList({ tx }: ReadContext): Promise<boolean> {
  return (await tx.selectFrom('journalsToList').select('seq').orderBy('seq').limit(1).execute()).length > 0;
}

async function list(
  context: CommandContext,
  journal: BankJournal,
  regime: Regime,
  terms: Terms,
): Promise<void> {
  const direction = journal.minor > 0n ? 'in' : 'out';
  const source = await sourceOf(context, journal, direction);
  const amount = money(journal.currency, journal.minor > 0n ? journal.minor : -journal.minor);
  const baseMinor = valueIn(terms.tenant.baseCurrency, amount, context.market)?.minor ?? null;
  const standing = standingOf(source, baseMinor, terms);
  const { exclusion } = standing;
  const movedOn = journal.lateFor ?? journal.valueDate;

  if (source.undoes) {
    for (const undone of await unprepared(context).where('sourceId', '=', source.sourceId).execute())
      await saveTransfer(context, undone, exclude(undone, context, source.exclusion ?? ''));
  }
  const transfer: Transfer = {
    id: journal.id,
    regime,
    kind: source.kind,
    sourceId: source.sourceId,
    referenceNo: source.referenceNo,
    direction,
    baseMinor,
    movedOn,
    ...standing,
    ...amount,
    ...terms.deadlineFrom(movedOn),
    details: detailsOf(source, { direction, movedOn }),
    reportId: null,
    correctsReceiptNo: null,
    timeline: [timelineEntry('found', context, exclusion ?? source.border.why)],
    createdAt: journal.postedAt,
  };
  await context.tx
    .insertInto('reportableTransfers')
    .values({
      ...transfer,
      details: JSON.stringify(transfer.details),
      timeline: JSON.stringify(transfer.timeline),
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const { id, referenceNo, status } = transfer;
  context.changed({
    type: 'reportable.found',
    id,
    staffOnly: true,
    after: { source: referenceNo, status, exclusion },
  });
}

/** Lists one step's worth, reads again any that are listed already, and returns whether more may be waiting. */
export async function listNewJournals(context: CommandContext): Promise<boolean> {
  await lockReporting(context);
  const ids = await takeJournals(context);
  if (ids.length === 0) return false;
  const terms = await reportingTerms(context);
  if (terms.regime) {
    for (const listed of await unprepared(context).where('id', 'in', ids).execute())
      await readAgain(context, listed, terms, 'Filled in from our records');
    for (const journal of [...(await unlistedAmong(context, ids)), ...(await unpaidAmong(context, ids))])
      await list(context, journal, terms.regime, terms);
  }
  return ids.length === JOURNALS_PER_STEP;
}
