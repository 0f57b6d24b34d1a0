import { sql } from 'kysely';
import { Decimal, describeMoney, money, roundMoney } from '#shared/money/money';
import { valueIn } from '#shared/money/market';
import type { DetailField } from '#shared/modules/services/regulatory/transfer';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { timelineEntry } from '#gateway/platform/records/lifecycle';
import type { CauseColumns } from '../../money/ledger/index.js';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { allocatedTo, detailsOf, ofDeposit, sourceOf, type Source } from './sources.js';
import { lockReporting, reportingTerms, saveTransfer } from './store.js';
import { amend, exclude, withStep, type Transfer } from './transfer.js';

const JOURNALS_PER_STEP = 200;
const WARN_AT_DAYS_LEFT = 2;

type Terms = Awaited<ReturnType<typeof reportingTerms>>;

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

export async function hasJournalsToList({ tx }: ReadContext): Promise<boolean> {
  return (await tx.selectFrom('journalsToList').select('seq').orderBy('seq').limit(1).execute()).length > 0;
}

/** A bank often does not say where money came from. Foreign currency is then taken to have crossed a border. */
function crossesBorder({ theirs }: Source, currency: string, { tenant }: Terms): boolean {
  return theirs.country === '' ? currency !== tenant.baseCurrency : theirs.country !== tenant.countryCode;
}

function exclusionOf(
  source: Source,
  crossBorder: boolean,
  baseMinor: bigint | null,
  { tenant, regime }: Terms,
): string | null {
  if (source.exclusion) return source.exclusion;
  if (!crossBorder)
    return source.theirs.country === ''
      ? 'Domestic: local currency, and no sign of a foreign bank'
      : 'Domestic';
  const threshold = roundMoney(
    Decimal(tenant.settings.compliance.ptrThreshold),
    tenant.baseCurrency,
    'nearest',
  );
  return regime === 'ptr' && baseMinor !== null && baseMinor < threshold.minor
    ? `Below the threshold of ${describeMoney(threshold)}`
    : null;
}

const unprepared = ({ tx }: ReadContext) =>
  tx
    .selectFrom('reportableTransfers')
    .selectAll()
    .where('status', '=', 'due')
    .where('reportId', 'is', null)
    .where('correctsReceiptNo', 'is', null);

async function list(context: CommandContext, journal: BankJournal, terms: Terms): Promise<void> {
  const source = await sourceOf(context, journal);
  const direction = journal.minor > 0n ? 'in' : 'out';
  const amount = money(journal.currency, journal.minor > 0n ? journal.minor : -journal.minor);
  const baseMinor = valueIn(terms.tenant.baseCurrency, amount, context.market)?.minor ?? null;
  const crossBorder = crossesBorder(source, amount.currency, terms);
  const exclusion = exclusionOf(source, crossBorder, baseMinor, terms);
  const movedOn = journal.lateFor ?? journal.valueDate;

  if (source.undoes) {
    for (const undone of await unprepared(context).where('sourceId', '=', source.sourceId).execute())
      await saveTransfer(context, undone, exclude(undone, context, source.exclusion ?? ''));
  }
  const transfer: Transfer = {
    id: journal.id,
    regime: terms.regime,
    kind: source.kind,
    sourceId: source.sourceId,
    referenceNo: source.referenceNo,
    direction,
    crossBorder,
    baseMinor,
    movedOn,
    exclusion,
    ...amount,
    ...terms.deadlineFrom(movedOn),
    details: detailsOf(source, direction),
    status: exclusion === null ? 'due' : 'excluded',
    reportId: null,
    correctsReceiptNo: null,
    timeline: [timelineEntry('found', context, exclusion)],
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

/** Lists one step's worth, and returns whether more may be waiting. */
export async function listNewJournals(context: CommandContext): Promise<boolean> {
  await lockReporting(context);
  const ids = await takeJournals(context);
  if (ids.length === 0) return false;
  const terms = await reportingTerms(context);
  for (const journal of await unlistedAmong(context, ids)) await list(context, journal, terms);
  return ids.length === JOURNALS_PER_STEP;
}

const FROM_THE_BANK: DetailField[] = [
  'payerName',
  'payerAddress',
  'payerCountry',
  'payerAccount',
  'payerBank',
];

/**
 * A deposit that staff confirmed is listed on their word. The bank's later line has the real payer and amount, and
 * can show that it must be reported after all. One that is already in a report is left for an officer to correct.
 */
export async function takeBanksWord(context: CommandContext, depositId: string): Promise<void> {
  await lockReporting(context);
  const { tx } = context;
  const { arrivedMinor, createdAt } = await tx
    .selectFrom('deposits')
    .select(['arrivedMinor', 'createdAt'])
    .where('id', '=', depositId)
    .executeTakeFirstOrThrow();
  const transfer = await tx
    .selectFrom('reportableTransfers')
    .selectAll()
    .where((where) => where.and({ sourceId: depositId, kind: 'deposit' }))
    .where('reportId', 'is', null)
    .where('createdAt', '>=', createdAt)
    .executeTakeFirst();
  if (!transfer) return;
  const source = await ofDeposit(context, depositId, 'credited');
  const told = detailsOf(source, 'in');
  const changed = FROM_THE_BANK.filter(
    (field) => told[field] !== '' && told[field] !== transfer.details[field],
  );
  const minor = arrivedMinor ?? transfer.minor;
  if (changed.length === 0 && minor === transfer.minor) return;

  const terms = await reportingTerms(context);
  const details = { ...transfer.details };
  for (const field of changed) details[field] = told[field];
  const baseMinor = transfer.baseMinor === null ? null : (transfer.baseMinor * minor) / transfer.minor;
  const crossBorder = transfer.crossBorder || crossesBorder(source, transfer.currency, terms);
  const isNowDue =
    transfer.status === 'excluded' && exclusionOf(source, crossBorder, baseMinor, terms) === null;
  const next = withStep(
    transfer,
    isNowDue ? 'included' : 'amended',
    context,
    'The bank reported the transfer',
    { details, minor, baseMinor, crossBorder },
  );
  await saveTransfer(
    context,
    transfer,
    isNowDue ? { ...next, status: 'due', exclusion: null, ...terms.countdown(transfer.dueOn) } : next,
  );
}

async function fillInAllocated(context: CommandContext): Promise<void> {
  for (const transfer of await unprepared(context)
    .where('kind', '=', 'unmatched')
    .where(sql<boolean>`details ->> 'payeeName' = ''`)
    .execute()) {
    const client = await allocatedTo(context, transfer.sourceId ?? '');
    if (!client) continue;
    const payee = {
      payeeName: client.name,
      payeeAddress: client.address,
      payeeCountry: client.country,
      payeeAccount: client.account,
      payeeBank: client.bank,
    };
    await saveTransfer(
      context,
      transfer,
      amend(transfer, payee, context, 'The money was allocated to this client'),
    );
  }
}

/** Moves each countdown on once a day, and warns of those that are about to run out. */
export async function countDown(context: CommandContext): Promise<void> {
  await lockReporting(context);
  await fillInAllocated(context);
  const { tx } = context;
  const { today, regime, countdown } = await reportingTerms(context);
  const stale = await tx
    .selectFrom('reportableTransfers')
    .select('dueOn')
    .distinct()
    .where('status', '=', 'due')
    .where('countedOn', '<', today)
    .execute();
  const pressing: string[] = [];
  for (const { dueOn } of stale) {
    const counted = countdown(dueOn);
    const rows = await tx
      .updateTable('reportableTransfers')
      .set(counted)
      .where((where) => where.and({ status: 'due', dueOn }))
      .returning('id')
      .execute();
    for (const { id } of rows) context.changed({ type: 'reportable.counted', id, staffOnly: true });
    if (counted.daysLeft <= WARN_AT_DAYS_LEFT) pressing.push(...rows.map(({ id }) => id));
  }
  if (pressing[0] === undefined) return;
  await notify(
    context,
    await usersWith(context, regime === 'ptr' ? 'COMPLIANCE.PTR:update' : 'COMPLIANCE.IFTI:update', null),
    {
      text: 'Transfers that are late or due to be reported within {{days}} business days: {{count}}',
      values: { count: pressing.length, days: WARN_AT_DAYS_LEFT },
      link: { kind: regime, id: pressing[0] },
    },
  );
}
