// Compares each deal that has changed with what is listed of it, and lists the difference.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { uniqBy } from 'es-toolkit/array';
import { sql } from 'kysely';
import { tradeDateAt } from '#shared/calendar/zone';
import type { LineAction, LineEvent } from '#shared/modules/services/derivative-reports/line';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { insertAll } from '#gateway/platform/db/sets';
import { utiCodeOf, type Role } from '../../dealing/derivative-terms/index.js';
import { contractsOf, type Booked, type Ending } from './books.js';
import {
  insertLines,
  isWithdrawal,
  linesChanged,
  lockListing,
  newLine,
  reportingCalendar,
  type DealKind,
  type Figures,
  type Trade,
} from './store.js';

const DEALS_PER_STEP = 100;

const ENDS_BY_ITSELF = 'It ended on its date, which the repository already has';
const ALREADY_EXPIRED = 'It was past its date, so the repository had already closed it';
const NO_TERM = 'Its date had already passed when it was made';

export const latestTrade = ({ tx }: ReadContext, dealId: string, role: Role) =>
  tx
    .selectFrom('derivativeTrades')
    .selectAll()
    .where((where) => where.and({ dealId, role }))
    .orderBy('turn', 'desc')
    .limit(1);

interface Happening {
  readonly event: LineEvent;
  readonly action: LineAction | null;
  readonly at: Date;
  readonly figures?: Figures | null;
  readonly exclusion?: string;
}

export async function listEvent(
  context: CommandContext,
  trade: Pick<Trade, 'id' | 'companyId' | 'providerName' | 'referenceNo' | 'exclusion'>,
  { at, exclusion, ...happening }: Happening,
): Promise<void> {
  const { dayOf, deadlineAfter } = await reportingCalendar(context);
  const line = newLine(trade, {
    ...happening,
    occurredAt: at,
    dueOn: deadlineAfter(dayOf(at)),
    exclusion: exclusion ?? trade.exclusion,
  });
  await insertLines(context, [line]);
  const { event, action, status, note } = line;
  linesChanged(context, 'found', { referenceNo: trade.referenceNo, event, action, status, reason: note });
}

async function save(context: CommandContext, { id }: Trade, changes: Partial<Trade>): Promise<void> {
  const { terms, ...plain } = changes;
  await context.tx
    .updateTable('derivativeTrades')
    .set({ ...plain, ...(terms && { terms: JSON.stringify(terms) }) })
    .where('id', '=', id)
    .execute();
}

async function begin(context: CommandContext, booked: Booked, turn: number): Promise<Trade> {
  const { contract, priorDealId } = booked;
  const prior = priorDealId ? await latestTrade(context, priorDealId, 'whole').executeTakeFirst() : undefined;
  const hasTerm =
    contract.terms.swapId || contract.expiresOn >= tradeDateAt(new Date(contract.terms.executedAt));
  const trade: Trade = {
    ...contract,
    id: randomUUID(),
    turn,
    code: utiCodeOf(contract.referenceNo, contract.role) + (turn > 0 ? `R${turn}` : ''),
    givenUti: null,
    priorId: prior?.id ?? null,
    knockedInAt: null,
    ending: null,
    endedAt: null,
    exclusion: hasTerm ? null : NO_TERM,
    sentAs: null,
  };
  await insertAll(context.tx, { table: 'derivativeTrades', rows: [trade] });
  await listEvent(context, trade, {
    event: turn > 0 ? 'rebooked' : booked.opening,
    action: 'NEWT',
    at: trade.openedAt,
  });
  return trade;
}

async function end(context: CommandContext, trade: Trade, { event, at, cost }: Ending): Promise<void> {
  await save(context, trade, { ending: event, endedAt: at });
  if (isWithdrawal(event)) return listEvent(context, trade, { event, at, action: 'EROR' });
  if (event === 'matured' || event === 'expired')
    return listEvent(context, trade, { event, at, action: null, exclusion: ENDS_BY_ITSELF });
  const { dayOf } = await reportingCalendar(context);
  if (dayOf(at) > trade.expiresOn)
    return listEvent(context, trade, { event, at, action: null, exclusion: ALREADY_EXPIRED });
  return listEvent(context, trade, { event, at, action: 'TERM', figures: cost });
}

/** For a trade whose identity was wrong. The deal is then listed afresh, if it is still a derivative. */
export const withdraw = (context: CommandContext, trade: Trade) =>
  end(context, trade, { event: 'corrected', at: context.now, cost: null });

/** The trade that now stands for the contract, if any does. */
async function tradeFor(context: CommandContext, booked: Booked): Promise<Trade | undefined> {
  const { contract, ending } = booked;
  const last = await latestTrade(context, contract.dealId, contract.role).executeTakeFirst();
  if (!last) return booked.isDerivative ? begin(context, booked, 0) : undefined;

  const isGone = isWithdrawal(ending?.event);
  if (!isWithdrawal(last.ending)) {
    // A holiday that is added later does not turn a forward into a spot deal.
    const isStillDerivative = booked.isDerivative || contract.expiresOn === last.expiresOn;
    const isSameParty = contract.providerName?.toLowerCase() === last.providerName?.toLowerCase();
    if (isGone || (isStillDerivative && isSameParty)) return last;
    await withdraw(context, last);
  }
  return booked.isDerivative && !isGone ? begin(context, booked, last.turn + 1) : undefined;
}

async function follow(context: CommandContext, booked: Booked): Promise<void> {
  const trade = await tradeFor(context, booked);
  if (!trade) return;
  const [{ terms, expiresOn, knockedInAt }, { ending }] = [booked.contract, booked];
  if (!isWithdrawal(ending?.event) && !isDeepStrictEqual(terms, trade.terms)) {
    await save(context, trade, { terms, expiresOn });
    await listEvent(context, trade, { event: 'amended', action: 'CORR', at: context.now });
  }
  if (knockedInAt && !trade.knockedInAt) {
    await save(context, trade, { knockedInAt });
    await listEvent(context, trade, { event: 'knockedIn', action: 'MODI', at: knockedInAt });
  }
  if (ending && ending.event !== trade.ending) await end(context, trade, ending);
  // A settled cover can be amended to a later date.
  else if (!ending && trade.ending) await save(context, trade, { ending: null, endedAt: null });
}

export async function listDeal(context: CommandContext, kind: DealKind, dealId: string): Promise<void> {
  for (const booked of await contractsOf(context, kind, dealId)) await follow(context, booked);
}

export async function hasDealsToList({ tx }: ReadContext): Promise<boolean> {
  return (await tx.selectFrom('dealsToList').select('seq').orderBy('seq').limit(1).execute()).length > 0;
}

/** Lists one step's worth, oldest first. */
export async function listChangedDeals(context: CommandContext): Promise<void> {
  await lockListing(context);
  const { rows } = await sql<{ kind: DealKind; dealId: string }>`
    with taken as (
      delete from deals_to_list where seq = any(array(
        select seq from deals_to_list order by seq limit ${sql.lit(DEALS_PER_STEP)}))
      returning *)
    select kind, deal_id from taken order by seq`.execute(context.tx);
  for (const { kind, dealId } of uniqBy(rows, (row) => row.dealId)) await listDeal(context, kind, dealId);
}
