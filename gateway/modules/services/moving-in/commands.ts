import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { Refusal, refusals } from '#shared/contract/refusal';
import type { MoveKind } from '#shared/modules/services/moving-in/columns';
import { isForCompliance, MOVE_APPROVERS, moveInRefusals } from '#shared/modules/services/moving-in/contract';
import { parseMoney } from '#shared/money/money';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { checkRows } from './check.js';
import type { ReadRow } from './read-file.js';
import { actionsOn, uploadedMoves, type Move } from './store.js';

async function checkedWhole(context: ReadContext, kind: MoveKind, read: readonly ReadRow[]) {
  const checked = await checkRows(context, kind, read);
  const [problem, ...others] = checked.rows.flatMap((row) => row.errors);
  if (problem)
    throw moveInRefusals.moveHasErrors({
      problem: problem + (others.length > 0 ? ` There are ${others.length} more errors.` : ''),
    });
  return checked;
}

export async function submitMove(
  context: CommandContext<User>,
  kind: MoveKind,
  file: { name: string; rows: readonly ReadRow[] },
): Promise<{ id: string }> {
  const { tx, actor, now } = context;
  const { rows, totals } = await checkedWhole(context, kind, file.rows);
  const move = {
    id: randomUUID(),
    referenceNo: newReference('MV'),
    kind,
    status: 'pendingApproval',
    fileName: file.name,
    rowCount: rows.length,
    uploadedBy: actor.name,
    decidedBy: null,
    reason: null,
    createdAt: now,
  } as const;
  await tx
    .insertInto('moves')
    .values({ ...move, rows: JSON.stringify(rows), totals: JSON.stringify(totals) })
    .execute();
  context.changed({ type: 'move.submitted', id: move.id, staffOnly: true, after: { ...move, totals } });
  const amounts = totals.map(
    ({ currencyCode: code, amount }) => [`In ${code}`, parseMoney(amount, code)] as const,
  );
  await uploadedMoves.propose(context, {
    kind: isForCompliance(kind) ? 'movedClients' : 'movedRecords',
    subjectId: move.id,
    reference: move.referenceNo,
    summary: `Bring in ${kind} from ${file.name}`,
    figures: {
      Rows: rows.length,
      'With a warning': rows.filter(({ warning }) => warning).length || null,
      ...Object.fromEntries(amounts),
    },
  });
  await notify(context, await usersWith(context, MOVE_APPROVERS[kind][0], null), {
    text: '{{by}} asks you to approve a file of {{kind}} from another system',
    values: { by: actor.name, kind },
    link: { kind: 'moveIn', id: move.id },
  });
  return move;
}

export function getMove({ tx }: ReadContext, id: string): Promise<Move> {
  return tx
    .selectFrom('moves')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusals.notFound());
}

/** A tenant's files are decided in turn, so that two of them cannot both bring in one thing. */
async function decide(
  context: CommandContext<User>,
  id: string,
  action: 'approve' | 'reject',
  reason: string | null,
): Promise<Move> {
  const { tx, actor, tenantId } = context;
  await sql`select pg_advisory_xact_lock(hashtextextended(${`moving in ${tenantId}`}, 0))`.execute(tx);
  const move = await getMove(context, id);
  if (move.status !== 'pendingApproval') throw refusals.wrongStatus({ reference: move.referenceNo });
  const allowed = actionsOn(move.kind, await uploadedMoves.pending(context, id), actor);
  await (action === 'approve'
    ? uploadedMoves.approve(context, id)
    : uploadedMoves.end(context, id, 'rejected', reason));
  if (!allowed.includes(action)) throw refusals.noPermission();
  const decision = {
    status: action === 'approve' ? 'completed' : 'rejected',
    decidedBy: actor.name,
    reason,
  } as const;
  await tx.updateTable('moves').set(decision).where('id', '=', id).execute();
  context.changed({
    type: `move.${decision.status}`,
    id,
    staffOnly: true,
    after: { referenceNo: move.referenceNo, ...decision },
  });
  return move;
}

export const rejectMove = (context: CommandContext<User>, id: string, reason: string) =>
  decide(context, id, 'reject', reason);

export async function approveMove(context: CommandContext<User>, id: string): Promise<Move> {
  const move = await decide(context, id, 'approve', null);
  const { items } = await checkedWhole(
    context,
    move.kind,
    move.rows.map(({ line, values }) => ({ line, values, problems: new Map() })),
  );
  const brought = [];
  for (const item of items) {
    const cause = { kind: 'moveIn', id, turn: item.line } as const;
    const companyId = await item.bringIn(context, cause).catch((error: unknown) => {
      throw error instanceof Refusal
        ? moveInRefusals.moveHasErrors({ problem: `Row ${item.line}: ${error.message}` })
        : error;
    });
    brought.push({ kind: move.kind, key: item.key, moveId: id, companyId });
  }
  await context.tx.insertInto('movedItems').values(brought).execute();
  const unrated = move.kind === 'clients' ? move.rows.filter(({ values }) => !values.riskRating).length : 0;
  if (unrated > 0)
    await notify(context, await usersWith(context, 'COMPLIANCE.DD-APPROVAL:create', null), {
      text: 'Clients that moved in with no risk rating, and are due for review now: {{count}}',
      values: { count: unrated },
      link: { kind: 'moveIn', id },
    });
  return move;
}
