// What an officer does to lines: excludes, includes and resends them, and gives their deal a UTI.
import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type * as contract from '#shared/modules/services/derivative-reports/contract';
import { derivativeRefusals } from '#shared/modules/services/derivative-reports/line';
import type { CommandContext } from '#gateway/platform/commands/context';
import { latestTrade, listDeal, withdraw } from './collect.js';
import { IDENTIFIED_LINES, type IdentifiedRecord } from './identified.js';
import { actionsOn } from './queries.js';
import { linesChanged, lockListing, tradeVersions } from './store.js';

const REPORTED_ELSEWHERE = 'The repository already has it under this UTI';

const nameOf = (line: IdentifiedRecord) => line.referenceNo ?? line.partyName;

async function lockLines(
  context: CommandContext,
  ids: readonly string[],
  action: keyof ReturnType<typeof actionsOn>,
): Promise<IdentifiedRecord[]> {
  await lockListing(context);
  const { rows } = await sql<IdentifiedRecord>`
    select * from ${IDENTIFIED_LINES} as line where id = any(${ids}::uuid[])`.execute(context.tx);
  if (rows.length !== new Set(ids).size) throw refusals.notFound();
  const barred = rows.find((line) => !actionsOn(line)[action]);
  if (barred) throw refusals.wrongStatus({ reference: nameOf(barred) });
  return rows;
}

/** A deal's first line stands for the deal, since the repository would refuse the rest without it. */
export async function setExcluded(
  context: CommandContext,
  action: 'exclude' | 'include',
  { ids, reason }: BodyOf<typeof contract.excludeLines>,
): Promise<{ count: number }> {
  const { tx } = context;
  const lines = await lockLines(context, ids, action);
  const tradeIds = lines.flatMap((line) => (line.action === 'NEWT' && line.tradeId ? line.tradeId : []));
  const exclusion = action === 'exclude' ? reason : null;
  await sql`update derivative_trades set exclusion = ${exclusion} where id = any(${tradeIds}::uuid[])`.execute(
    tx,
  );
  const { numUpdatedRows } = await tx
    .updateTable('derivativeLines')
    .set({ status: exclusion === null ? 'due' : 'excluded', note: exclusion })
    .where(sql<boolean>`(id = any(${ids}::uuid[]) or trade_id = any(${tradeIds}::uuid[]))`)
    .where('status', 'in', exclusion === null ? ['excluded'] : ['due', 'rejected'])
    .where('action', 'is not', null)
    .executeTakeFirstOrThrow();
  for (const line of lines)
    linesChanged(context, `${action}d`, { referenceNo: nameOf(line), event: line.event, reason });
  return { count: Number(numUpdatedRows) };
}

/** Each keeps its first deadline, and shows why it was rejected until it is in another report. */
export async function resendLines(
  context: CommandContext,
  ids?: readonly string[],
): Promise<{ count: number }> {
  const lines = await lockLines(context, ids ?? [], 'resend');
  const rejected = context.tx
    .updateTable('derivativeLines')
    .set({ status: 'due' })
    .where('status', '=', 'rejected');
  const { numUpdatedRows } = await (
    ids ? rejected.where('id', 'in', ids) : rejected
  ).executeTakeFirstOrThrow();
  const count = Number(numUpdatedRows);
  if (count > 0) linesChanged(context, 'resent', { count, references: [...new Set(lines.map(nameOf))] });
  return { count };
}

/** A deal that was reported under another UTI is withdrawn, and reported afresh. Gives the line that now opens it. */
export async function giveUti(
  context: CommandContext,
  lineId: string,
  { uti, isAlreadyReported, expectedVersion }: BodyOf<typeof contract.giveUti>,
): Promise<{ id: string }> {
  const { tx } = context;
  const [line] = await lockLines(context, [lineId], 'giveUti');
  if (!line?.dealId || !line.tradeId) throw refusals.notFound();
  const { dealId, role, kind, referenceNo, ownLei } = line;
  await tradeVersions.advance(context, line.tradeId, expectedVersion);
  if (line.status === 'prepared') throw derivativeRefusals.dealInPreparedReport({ reference: referenceNo });
  const ownCode = ownLei && uti.startsWith(ownLei) ? uti.slice(ownLei.length) : '';
  const other = await tx
    .selectFrom('derivativeTrades')
    .select('referenceNo')
    .where((where) => where.or({ givenUti: uti, code: ownCode }))
    .where('id', '<>', line.tradeId)
    .executeTakeFirst();
  if (other) throw derivativeRefusals.utiTaken({ reference: other.referenceNo });

  const current = () => latestTrade(context, dealId, role).executeTakeFirstOrThrow();
  if (line.status === 'reported' && line.uti !== uti) {
    await withdraw(context, await current());
    await listDeal(context, kind, dealId);
    await tx
      .updateTable('derivativeTrades')
      .set({ priorId: (await current()).id })
      .where('priorId', '=', line.tradeId)
      .execute();
  }
  const { id: tradeId } = await current();
  await tx.updateTable('derivativeTrades').set({ givenUti: uti }).where('id', '=', tradeId).execute();
  const opening = await tx
    .selectFrom('derivativeLines')
    .select(['id', 'status'])
    .where((where) => where.and({ tradeId, isDaily: false, action: 'NEWT' }))
    .executeTakeFirstOrThrow();
  if (isAlreadyReported && opening.status !== 'reported') {
    await tx
      .updateTable('derivativeLines')
      .set({ status: 'excluded', note: REPORTED_ELSEWHERE })
      .where('id', '=', opening.id)
      .execute();
    await tx
      .updateTable('derivativeTrades')
      .set({ sentAs: line.identity })
      .where('id', '=', tradeId)
      .execute();
  }
  linesChanged(context, 'utiGiven', { referenceNo, uti, formerUti: line.uti, isAlreadyReported });
  return opening;
}
