// What is learnt of a transfer after it was listed. One that is already in a report is left for an officer to correct.
import { pickBy } from 'es-toolkit/object';
import { isEqual } from 'es-toolkit/predicate';
import { sql } from 'kysely';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getDeposit } from '../../transfers/deposits/index.js';
import { detailsOf, sourceNowOf } from './sources.js';
import { standingOf } from './standing.js';
import { lockReporting, reportingTerms, saveTransfer, unprepared, type Terms } from './store.js';
import { withStep, type Transfer } from './transfer.js';

/**
 * Fills the gaps in its details, and settles an origin that was unknown. With `arrivedMinor`, the bank itself has
 * spoken: its payer and amount replace what staff said, and can make an excluded transfer due.
 */
export async function readAgain(
  context: CommandContext,
  transfer: Transfer,
  terms: Terms,
  note: string,
  arrivedMinor?: bigint,
): Promise<void> {
  const source = await sourceNowOf(context, transfer);
  if (!source) return;
  const [told, isBanksWord, minor] = [
    detailsOf(source, transfer),
    arrivedMinor !== undefined,
    arrivedMinor ?? transfer.minor,
  ];
  const details = {
    ...told,
    ...pickBy(transfer.details, Boolean),
    ...(isBanksWord && pickBy(told, (_, field) => field.startsWith('payer'))),
  };
  const baseMinor = transfer.baseMinor === null ? null : (transfer.baseMinor * minor) / transfer.minor;
  const standing = standingOf(source, baseMinor, terms);
  const wasDecided = transfer.timeline.findLast(({ step }) => step === 'excluded')?.byKind === 'staff';
  const isNowDue =
    transfer.status === 'excluded' &&
    standing.status === 'due' &&
    !(wasDecided && (standing.originUnknown || transfer.crossBorder));
  const changes = { details, minor, baseMinor, ...((transfer.originUnknown || isNowDue) && standing) };
  const next = { ...transfer, ...changes };
  if (isEqual({ ...transfer, details: pickBy(transfer.details, Boolean) }, next)) return;
  const step = next.status === transfer.status ? 'amended' : isNowDue ? 'included' : 'excluded';
  const why = step === 'excluded' ? next.exclusion : note;
  await saveTransfer(context, transfer, withStep(next, step, context, why, terms.countdown(transfer.dueOn)));
}

/** The bank tells of a deposit that staff confirmed, with its real payer and amount, or tells more of any credit. */
export async function takeBanksWord(context: CommandContext, sourceId: string): Promise<void> {
  await lockReporting(context);
  const transfer = await context.tx
    .selectFrom('reportableTransfers')
    .selectAll()
    .where('sourceId', '=', sourceId)
    .orderBy('seq', 'desc')
    .where((where) => where('kind', '=', 'deposit').or('kind', '=', 'unmatched'))
    .executeTakeFirst();
  if (transfer?.reportId !== null) return;
  const credit = transfer.kind === 'deposit' ? await getDeposit(context, sourceId) : undefined;
  // One that was undone, as a repeat or as the house's own money, stays excluded.
  if (!credit && transfer.status === 'excluded' && (await isUndone(context, sourceId))) return;
  const arrivedMinor = credit?.arrivedMinor ?? transfer.minor;
  await readAgain(
    context,
    transfer,
    await reportingTerms(context),
    'The bank reported the transfer',
    arrivedMinor,
  );
}

async function isUndone({ tx }: CommandContext, sourceId: string): Promise<boolean> {
  const undoings = tx.selectFrom('reportableTransfers').select('id');
  return (await undoings.where((where) => where.and({ sourceId, kind: 'other' })).execute()).length > 0;
}

/** Money that was in suspense, or held, has reached its payee. */
export async function followCredit(context: CommandContext, sourceId: string): Promise<void> {
  await lockReporting(context);
  const line = await context.tx
    .selectFrom('bankCredits')
    .select('id')
    .where('depositId', '=', sourceId)
    .where(sql<boolean>`status = 'allocated'`)
    .executeTakeFirst();
  const ids = [sourceId, line?.id ?? sourceId];
  for (const transfer of await unprepared(context).where('sourceId', 'in', ids).execute())
    await readAgain(context, transfer, await reportingTerms(context), 'The money was credited to the client');
}
