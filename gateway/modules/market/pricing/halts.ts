import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { Pair } from '#shared/money/pair';
import {
  dealingRefusals,
  haltsFeed,
  liftHalt as liftCall,
  type haltDealing as haltCall,
} from '#shared/modules/market/pricing/market-settings';
import { may } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { precompiled } from '#gateway/platform/db/precompiled';
import { feedSource } from '#gateway/platform/feeds/source';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { getCompany } from '../../parties/clients/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { requireTradingHours } from './trading-hours.js';

interface Halt {
  readonly id: string;
  readonly pair: Pair | null;
  readonly companyId: string | null;
  readonly reason: string;
  readonly haltedBy: string;
  readonly createdAt: Date;
  readonly liftedBy: string | null;
  readonly liftedAt: Date | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    halts: TableOf<Halt>;
  }
}

const activeHalts = precompiled((tx) =>
  tx.selectFrom('halts').select(['pair', 'companyId']).where('liftedAt', 'is', null),
);

/** Refuses new risk during a halt and, for clients, outside trading hours. Settling what is booked carries on. */
export async function requireDealing(context: ReadContext, companyId: string, pair: Pair): Promise<void> {
  const halt = (await activeHalts(context.tx)).find(
    (each) => (each.pair ?? pair) === pair && (each.companyId ?? companyId) === companyId,
  );
  if (halt?.pair) throw dealingRefusals.pairHalted({ pair });
  if (halt) throw halt.companyId ? dealingRefusals.companyHalted() : dealingRefusals.dealingHalted();
  if (context.actor.kind === 'client') await requireTradingDay(context);
}

/** At any moment from the one to the other. */
export async function wasHalted(
  { tx }: ReadContext,
  companyId: string,
  pair: Pair,
  { from, to }: { from: Date; to: Date },
): Promise<boolean> {
  const { rows } = await sql`
    select from halts where coalesce(pair, ${pair}) = ${pair} and coalesce(company_id, ${companyId}) = ${companyId}
      and created_at <= ${to} and (lifted_at is null or lifted_at > ${from}) limit 1`.execute(tx);
  return rows.length > 0;
}

export async function requireTradingDay(context: ReadContext): Promise<void> {
  const { settings, timeZone } = await tenantOf(context);
  requireTradingHours(settings.tradingHours, timeZone, context.now);
}

export async function haltDealing(context: CommandContext, input: BodyOf<typeof haltCall>): Promise<Halt> {
  const [pair, companyId] = [input.pair ?? null, input.companyId ?? null];
  if (companyId) await getCompany(context, companyId);
  if ((await activeHalts(context.tx)).some((each) => each.pair === pair && each.companyId === companyId))
    throw dealingRefusals.alreadyHalted();

  const halt = {
    id: randomUUID(),
    pair,
    companyId,
    reason: input.reason,
    haltedBy: context.actor.name,
    createdAt: context.now,
    liftedBy: null,
    liftedAt: null,
  };
  await context.tx.insertInto('halts').values(halt).execute();
  context.changed({ type: 'halt.placed', id: halt.id, staffOnly: true, after: halt });
  return halt;
}

export async function liftHalt(context: CommandContext, id: string): Promise<{ id: string }> {
  const { tx, actor, now } = context;
  const halt = await tx
    .selectFrom('halts')
    .select('liftedAt')
    .where('id', '=', id)
    .forUpdate()
    .executeTakeFirst();
  if (!halt) throw refusals.notFound();
  if (halt.liftedAt) throw dealingRefusals.alreadyLifted();
  await tx.updateTable('halts').set({ liftedBy: actor.name, liftedAt: now }).where('id', '=', id).execute();
  context.changed({ type: 'halt.lifted', id, staffOnly: true });
  return { id };
}

const status = sql<'active' | 'lifted'>`case when lifted_at is null then 'active' else 'lifted' end`;

export const haltRows = feedSource({
  feed: haltsFeed,
  scope: 'tenant',
  topics: ['halt'],
  query(tx, filter) {
    const query = tx
      .selectFrom('halts')
      .leftJoin('companies', 'companies.id', 'halts.companyId')
      .selectAll('halts')
      .select(['companies.name as companyName', status.as('status')]);
    return filter.status ? query.where(status, 'in', filter.status) : query;
  },
  present: (halt, viewer) => ({
    ...halt,
    currencyPair: halt.pair,
    creationTime: halt.createdAt.toISOString(),
    allowedActions: whichOf({ lift: halt.status === 'active' && may(viewer, liftCall.access) }),
  }),
});
