import { sql } from 'kysely';
import type { Pair } from '#shared/money/pair';
import {
  hasNegativeMargin,
  marginIn,
  marginRefusals,
  marginsFeed,
  setCompanyMargins,
  TENANT_MARGINS_ID,
  type MarginKind,
  type MarginSchedule,
} from '#shared/modules/market/pricing/margins';
import { wordsOf } from '#shared/text/words';
import { may } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import type { TableOf } from '#gateway/platform/db/tables';
import { precompiled } from '#gateway/platform/db/precompiled';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove, type Figures } from '#gateway/platform/proposals/proposal';
import { proposalStore } from '#gateway/platform/proposals/store';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { requireVersion } from '#gateway/platform/records/versions';
import { getCompany } from '../../parties/clients/index.js';

interface HeldMargins {
  readonly schedule: MarginSchedule;
  readonly version: number;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    margins: TableOf<HeldMargins & { holderId: string }, 'schedule'>;
  }
}

const proposedMargins = proposalStore<{ readonly margins: MarginSchedule }>(['margins'], {
  refusals: { made: marginRefusals.ownMarginProposal },
});

export const MARGINS_CHANGED = 'margin.changed';

const schedulesOf = precompiled((tx, companyId: string) =>
  tx
    .selectFrom('margins')
    .select('schedule')
    .where('holderId', 'in', [companyId, TENANT_MARGINS_ID])
    .orderBy('holderId', 'desc'),
);

/** The company's schedule and then the tenant's, for `marginIn`. */
export async function marginSchedulesOf({ tx }: ReadContext, companyId: string): Promise<MarginSchedule[]> {
  return (await schedulesOf(tx, companyId)).map((row) => row.schedule);
}

export async function marginOf(
  context: ReadContext,
  companyId: string,
  kind: MarginKind,
  pair: Pair,
): Promise<string> {
  const percent = marginIn(await marginSchedulesOf(context, companyId), kind, pair);
  if (percent === undefined) throw marginRefusals.marginNotSet();
  return percent;
}

async function lock(
  context: CommandContext,
  holderId: string,
  expectedVersion: number | undefined,
): Promise<HeldMargins> {
  if (holderId !== TENANT_MARGINS_ID) await getCompany(context, holderId);
  await context.lockCompany(holderId);
  const held = await context.tx
    .selectFrom('margins')
    .select(['schedule', 'version'])
    .where('holderId', '=', holderId)
    .executeTakeFirst();
  requireVersion(expectedVersion, held?.version ?? 0);
  return held ?? { schedule: {}, version: 0 };
}

async function save(
  context: CommandContext,
  holderId: string,
  before: HeldMargins,
  changes: Partial<HeldMargins>,
): Promise<{ id: string }> {
  const after = { ...before, ...changes, version: before.version + 1 };
  const columns = { schedule: JSON.stringify(after.schedule), version: after.version };
  await context.tx
    .insertInto('margins')
    .values({ holderId, ...columns })
    .onConflict((conflict) => conflict.columns(['tenantId', 'holderId']).doUpdateSet(columns))
    .execute();
  context.changed({ type: MARGINS_CHANGED, id: holderId, staffOnly: true, before, after });
  return { id: holderId };
}

function figuresOf({ specialGroups = [], ...byKind }: MarginSchedule): Figures {
  return Object.fromEntries([
    ...Object.entries(byKind).map(([kind, percent]) => [wordsOf(kind), percent && `${percent}%`] as const),
    ...specialGroups.map(({ name, percent }) => [`Group ${name}`, `${percent}%`] as const),
  ]);
}

/** With no company, sets the tenant's own. A schedule with a negative margin is only proposed. */
export async function setMargins(
  context: CommandContext,
  companyId: string | null,
  { expectedVersion, ...margins }: MarginSchedule & { expectedVersion?: number },
) {
  const holderId = companyId ?? TENANT_MARGINS_ID;
  const held = await lock(context, holderId, expectedVersion);
  if (!hasNegativeMargin(margins)) {
    await proposedMargins.end(context, holderId, 'moot');
    return save(context, holderId, held, { schedule: margins });
  }
  await proposedMargins.propose(context, {
    subjectId: holderId,
    subjectVersion: held.version + 1,
    companyId,
    change: { margins },
    summary: `Price ${holderId === TENANT_MARGINS_ID ? 'all clients' : 'the client'} better than the market`,
    figures: figuresOf(margins),
  });
  return save(context, holderId, held, {});
}

export async function decideMargins(
  context: CommandContext,
  holderId: string,
  action: 'approve' | 'reject',
  expectedVersion?: number,
) {
  const held = await lock(context, holderId, expectedVersion);
  if (!(await proposedMargins.pending(context, holderId))) throw marginRefusals.noMarginProposal();
  if (action === 'approve')
    return save(context, holderId, held, {
      schedule: (await proposedMargins.approve(context, holderId)).margins,
    });
  await proposedMargins.end(context, holderId, 'rejected');
  return save(context, holderId, held, {});
}

const holders = sql<{ id: string; seq: bigint; name: string }>`(
  select id, seq, name from companies union all select ${sql.lit(TENANT_MARGINS_ID)}::uuid, 0, 'All clients'
)`.as('holders');

export const marginRows = feedSource({
  feed: marginsFeed,
  scope: 'tenant',
  topics: ['margin', 'company'],
  sorts: { staff: { name: 'name' } },

  query(tx, { search, proposed }) {
    let query = tx
      .selectFrom(holders)
      .leftJoin('margins', 'margins.holderId', 'holders.id')
      .select(['holders.id', 'holders.seq', 'name', 'schedule', 'version'])
      .select(proposedMargins.column('holders.id').as('proposal'));
    if (search) query = query.where(contains(['name'], search));
    if (proposed) query = query.where(proposedMargins.isPendingOn('holders.id'));
    return query;
  },

  present({ id, name, schedule, proposal, version }, viewer) {
    const edits = may(viewer, setCompanyMargins.access);
    const decides = edits && proposal !== null;
    return {
      id,
      name,
      margins: schedule ?? {},
      proposal,
      version: version ?? 0,
      allowedActions: whichOf({
        edit: edits,
        approve: decides && mayApprove(proposal, viewer),
        reject: decides,
      }),
    };
  },
});
