import { randomUUID } from 'node:crypto';
import { sql, type Expression } from 'kysely';
import { REJECTED_IN_INBOX, type Objection } from '#shared/access/proposals';
import { refusals, type RefusalKind } from '#shared/contract/refusal';
import { toJson } from '../commands/audit.js';
import type { CommandContext, ReadContext } from '../commands/context.js';
import { insertAll, isAmong } from '../db/sets.js';
import type { Sql } from '../db/tables.js';
import {
  barring,
  listOfFigures,
  objectionTo,
  type AnyKind,
  type Barred,
  type Ending,
  type Figures,
  type Proposal,
  type Waiting,
} from './proposal.js';

export interface Draft<Change = object> {
  /** For a store of several kinds. The first is the default. */
  readonly kind?: AnyKind;
  readonly id?: string;
  readonly subjectId: string;
  readonly subjectVersion?: number;
  readonly companyId?: string | null;
  readonly reference?: string;
  readonly change?: Change;
  readonly summary: string;
  readonly figures?: Figures;
  /** The default is whoever is acting, now. */
  readonly maker?: { readonly id: string | null; readonly name: string; readonly at: Date };
  /** Besides its maker. */
  readonly barred?: Barred;
  readonly roleIds?: readonly string[];
}

interface Options {
  /** What someone who cannot approve it is told. `made` stands in for those that are left out. */
  readonly refusals: { readonly made: RefusalKind } & Partial<Record<Objection, RefusalKind>>;
  /** Its change holds a secret, which is not kept once it has ended. */
  readonly isSecret?: true;
}

export type ProposalStore<Change = object> = ReturnType<typeof proposalStore<Change>>;

const TOPICS: Partial<Record<AnyKind, string>> = REJECTED_IN_INBOX;

async function close(
  context: CommandContext,
  which: Expression<boolean>,
  status: Ending,
  { note, isSecret }: { note?: string | null; isSecret?: true },
): Promise<string[]> {
  const { tx, actor, now } = context;
  const closed = await tx
    .updateTable('proposals')
    .set({
      status:
        status === 'rejected'
          ? sql`case when maker_id = ${actor.id} then 'withdrawn' else 'rejected' end`
          : status,
      decidedById: actor.id,
      decidedBy: actor.name,
      decidedAt: now,
      note: note || null,
      change: isSecret && '{}',
    })
    .where(which)
    .where('status', '=', sql.lit('pending'))
    .returning(['id', 'status', 'kind', 'subjectId', 'companyId'])
    .execute();
  for (const each of closed) {
    context.changed({ type: `proposal.${each.status}`, id: each.id, staffOnly: true, reason: note });
    // These can end with no step on their record, whose row shows what is pending.
    const topic = TOPICS[each.kind];
    if (topic && status !== 'approved' && status !== 'replaced')
      context.changed({
        type: `${topic}.proposalEnded`,
        id: each.subjectId,
        ownerId: each.companyId ?? undefined,
        staffOnly: true,
        after: note ? { reason: note } : undefined,
      });
  }
  return closed.map(({ id }) => id);
}

/** For a client that is leaving. */
export async function endProposalsOf(context: CommandContext, companyId: string, kinds: readonly AnyKind[]) {
  await close(context, sql`company_id = ${companyId} and kind = any(${kinds})`, 'moot', {});
}

/** Says whether it was still pending. The caller holds its subject's lock. */
export async function rejectById(context: CommandContext, id: string, note: string): Promise<boolean> {
  return (await close(context, sql`id = ${id}`, 'rejected', { note })).length > 0;
}

/** Proposing and deciding, for the kinds that one subject takes in turn. The caller holds the subject's lock. */
export function proposalStore<Change = object>(kinds: readonly [AnyKind, ...AnyKind[]], options: Options) {
  // Literals, so that a prepared statement still uses the indexes of what is pending.
  const isOfKind = sql<boolean>`proposals.kind in (${sql.join(kinds.map((kind) => sql.lit(kind)))})`;
  const isPending = sql<boolean>`${isOfKind} and proposals.status = 'pending'`;

  const on = (subjectId: Expression<unknown>) => sql<Waiting<Change> | null>`(
    select proposals.change || jsonb_build_object('id', proposals.id, 'byId', maker_id, 'by', maker, 'barred', barred, 'roleIds', role_ids)
    from proposals where proposals.subject_id = ${subjectId} and ${isPending})`;

  /** For a query's select list: what is pending on the subject whose id is in this column. `when` saves looking. */
  function column(subjectId: string | Expression<unknown>, when?: Expression<boolean>) {
    const waiting = on(typeof subjectId === 'string' ? sql.ref(subjectId) : subjectId);
    return when ? sql<Waiting<Change> | null>`case when ${when} then ${waiting} end` : waiting;
  }

  /** For a query's conditions. */
  const isPendingOn = (subjectId: string) =>
    sql<boolean>`(${sql.ref(subjectId)} = any(array(select proposals.subject_id from proposals where ${isPending})))`;

  /** Those that have ended too. */
  const select = (tx: Sql) =>
    tx.selectFrom('proposals').selectAll().where(isOfKind).$castTo<Proposal<Change> & { seq: bigint }>();

  async function pending({ tx }: ReadContext, subjectId: string): Promise<Waiting<Change> | null> {
    const { rows } = await sql<{
      waiting: Waiting<Change> | null;
    }>`select ${on(sql.val(subjectId))} as waiting`.execute(tx);
    return rows[0]?.waiting ?? null;
  }

  async function endAll(
    context: CommandContext,
    subjectIds: readonly string[],
    status: Exclude<Ending, 'approved'>,
    note?: string | null,
  ): Promise<string[]> {
    const which = sql<boolean>`${isAmong('subjectId', subjectIds)} and ${isOfKind}`;
    return subjectIds.length === 0 ? [] : close(context, which, status, { ...options, note });
  }

  /** Gives the id of the one that it ended, if any. A maker's own rejection is a withdrawal. */
  async function end(
    context: CommandContext,
    subjectId: string,
    status: Exclude<Ending, 'approved'>,
    note?: string | null,
  ) {
    return (await endAll(context, [subjectId], status, note))[0];
  }

  /** Each replaces whatever was pending on its subject. */
  async function proposeAll(context: CommandContext, drafts: readonly Draft<Change>[]): Promise<void> {
    const rows = drafts.map((draft) => {
      const { id = randomUUID(), kind = kinds[0], subjectId, summary, subjectVersion = null } = draft;
      const maker = draft.maker ?? { id: context.actor.id, name: context.actor.name, at: context.now };
      return {
        id,
        kind,
        subjectId,
        subjectVersion,
        companyId: draft.companyId,
        reference: draft.reference,
        change: draft.change ?? {},
        summary,
        figures: listOfFigures(draft.figures),
        makerId: maker.id,
        maker: maker.name,
        barred: { ...draft.barred, ...barring([maker.id], 'made') },
        roleIds: draft.roleIds,
        status: 'pending',
        createdAt: maker.at,
      };
    });
    await endAll(
      context,
      rows.map(({ subjectId }) => subjectId),
      'replaced',
    );
    await insertAll(context.tx, { table: 'proposals', rows });
    for (const { id, kind, subjectId, subjectVersion, summary, figures } of rows) {
      const after = { kind, subjectId, subjectVersion, summary, figures };
      context.changed({ type: 'proposal.made', id, staffOnly: true, after });
    }
  }

  async function propose(context: CommandContext, draft: Draft<Change>): Promise<string> {
    const { id = randomUUID() } = draft;
    await proposeAll(context, [{ ...draft, id }]);
    return id;
  }

  /** Whoever is acting has had a hand in what is pending, if anything is, and so cannot approve it. */
  async function barActor(context: CommandContext, subjectId: string, subjectVersion: number): Promise<void> {
    const { tx, actor } = context;
    const before = await select(tx).where('subjectId', '=', subjectId).where(isPending).executeTakeFirst();
    if (!before || actor.id === null || actor.id in before.barred) return;
    const { seq, change, figures, barred, ...kept } = before;
    const id = randomUUID();
    await end(context, subjectId, 'replaced');
    await tx
      .insertInto('proposals')
      .values({
        ...kept,
        id,
        subjectVersion,
        change: toJson(change ?? {}),
        figures: toJson(figures),
        barred: toJson({ ...barred, ...barring([actor.id], 'made') }),
      })
      .execute();
    const after = { kind: kept.kind, subjectId, subjectVersion, summary: kept.summary, figures };
    context.changed({ type: 'proposal.made', id, staffOnly: true, after });
  }

  /** The pending one, which must be the one that the caller saw if it names one. */
  async function get(context: ReadContext, subjectId: string, seenId?: string): Promise<Waiting<Change>> {
    const waiting = await pending(context, subjectId);
    if (seenId !== undefined && waiting?.id !== seenId) throw refusals.changedSinceRead();
    if (!waiting) throw refusals.wrongStatus({ reference: 'This request' });
    return waiting;
  }

  /** The same, refused unless whoever is acting can be its second person. */
  async function requireSecondPerson(context: ReadContext, subjectId: string, seenId?: string) {
    const waiting = await get(context, subjectId, seenId);
    requireNoObjection(context, waiting);
    return waiting;
  }

  function requireNoObjection({ actor }: ReadContext, waiting: Pick<Proposal, 'barred' | 'roleIds'>): void {
    const objection = objectionTo(waiting, actor);
    if (objection) throw (options.refusals[objection] ?? options.refusals.made)();
  }

  /** Records the approval of what is pending on each of these subjects, or refuses them all. */
  async function approveAll(context: CommandContext, subjectIds: readonly string[]): Promise<void> {
    const waiting = await context.tx
      .selectFrom('proposals')
      .select(['id', 'barred', 'roleIds'])
      .where(isAmong('subjectId', subjectIds))
      .where(isPending)
      .orderBy('seq')
      .execute();
    if (waiting.length !== subjectIds.length) throw refusals.wrongStatus({ reference: 'This request' });
    for (const each of waiting) requireNoObjection(context, each);
    const ids = waiting.map(({ id }) => id);
    if ((await close(context, isAmong('id', ids), 'approved', options)).length !== ids.length)
      throw refusals.changedSinceRead();
  }

  /** Records the approval, and gives the proposal for the caller to carry out. */
  async function approve(context: CommandContext, subjectId: string, seenId?: string) {
    const waiting = await requireSecondPerson(context, subjectId, seenId);
    const [closed] = await close(context, sql`id = ${waiting.id}`, 'approved', options);
    if (!closed) throw refusals.changedSinceRead();
    return waiting;
  }

  /** Refused when nothing waits, or not what was seen. */
  async function reject(context: CommandContext, subjectId: string, seenId?: string): Promise<void> {
    await get(context, subjectId, seenId);
    await end(context, subjectId, 'rejected');
  }

  /** For a call that the first person and the second both make. Says whether this was the second. */
  async function approveIfPending(context: CommandContext, subjectId: string): Promise<boolean> {
    if (!(await pending(context, subjectId))) return false;
    await approve(context, subjectId);
    return true;
  }

  return {
    column,
    isPendingOn,
    select,
    pending,
    get,
    propose,
    proposeAll,
    barActor,
    requireSecondPerson,
    approve,
    approveAll,
    approveIfPending,
    reject,
    end,
    endAll,
  };
}
