// Every client's open deals, kept in memory. A reader brings them up to its own moment from the outbox, so it reads
// only what has changed, sees what any gateway has committed, and waits for no other reader.
import { groupBy } from 'es-toolkit/array';
import { sql } from 'kysely';
import { MINUTE_MS } from '#shared/calendar/date';
import type { ReadContext } from '#gateway/platform/commands/context';
import { topicOf, type DomainEvent } from '#gateway/platform/events';
import { headPosition } from '#gateway/platform/outbox/outbox';
import { eventsSince } from '#gateway/platform/outbox/since';
import { IS_LIVE } from '../store.js';
import {
  accountsOf,
  dealsWhere,
  IS_OPEN,
  optionsHeld,
  type Account,
  type Client,
  type Deal,
} from './clients.js';

/** For what no event announces, such as a row that was put right by hand. */
const READ_AFRESH_AFTER_MS = 10 * MINUTE_MS;

/** It is never changed once it is kept. */
interface Copy {
  /** Every commit up to here shows in it. */
  readonly position: number;
  readonly begunAtMs: number;
  /** By company. A list is replaced when one of its deals changes. */
  readonly deals: ReadonlyMap<string, readonly Deal[]>;
  readonly accounts: ReadonlyMap<string, Account>;
}

const byCompany = <Each extends { companyId: string }>(all: readonly Each[]) =>
  new Map(Object.entries(groupBy(all, ({ companyId }) => companyId)));

async function afresh(context: ReadContext, position: number): Promise<Copy> {
  const deals = byCompany(await dealsWhere(context, IS_OPEN));
  return { position, begunAtMs: context.now.getTime(), deals, accounts: new Map() };
}

async function following(context: ReadContext, copy: Copy, events: readonly DomainEvent[]): Promise<Copy> {
  if (events.length === 0) return copy;
  const [deals, accounts] = [new Map(copy.deals), new Map(copy.accounts)];
  for (const { id, ownerId } of events) accounts.delete(ownerId ?? id);

  const ids = new Set(events.filter((event) => topicOf(event) === 'conversion').map(({ id }) => id));
  const changed = ids.size > 0 ? await dealsWhere(context, sql`id = any(${[...ids]})`) : [];
  for (const [companyId, fresh] of byCompany(changed)) {
    const kept = deals.get(companyId)?.filter(({ id }) => !ids.has(id)) ?? [];
    const open = [...kept, ...fresh.filter(({ isOpen }) => isOpen)].sort((one, other) =>
      one.seq < other.seq ? -1 : 1,
    );
    if (open.length > 0) deals.set(companyId, open);
    else deals.delete(companyId);
  }
  return { ...copy, deals, accounts };
}

async function current(context: ReadContext, copy: Copy | undefined): Promise<Copy> {
  const position = await headPosition(context.tx);
  const isRecent = copy && Math.abs(context.now.getTime() - copy.begunAtMs) < READ_AFRESH_AFTER_MS;
  const events = isRecent && (await eventsSince(context.tx, copy.position));
  // The tenant's settings hold the maximum loss of each client that has none of its own.
  if (!events || events.some((event) => topicOf(event) === 'tenant')) return afresh(context, position);
  return { ...(await following(context, copy, events)), position };
}

async function stoppedOrCalled({ tx }: ReadContext): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select id from companies where stopped_for is not null and archived_at is null
    union select company_id from margin_calls where ${IS_LIVE}`.execute(tx);
  return rows.map(({ id }) => id);
}

const NONE: readonly never[] = [];

export class OpenBook {
  private readonly copies = new Map<string, Copy>();

  /**
   * Each client that has an open deal, a live option, a live call or a stop, and those of `otherIds`. Call it only in a
   * read, which sees one moment.
   */
  async clients(
    context: ReadContext,
    { otherIds = [], volatilityPoints = 0 }: { otherIds?: readonly string[]; volatilityPoints?: number } = {},
  ): Promise<Client[]> {
    const copy = await current(context, this.copies.get(context.tenantId));
    const options = byCompany(await optionsHeld(context, undefined, volatilityPoints));
    const ids = [
      ...new Set([...(await stoppedOrCalled(context)), ...options.keys(), ...copy.deals.keys(), ...otherIds]),
    ];

    // A stop can turn on a debt, whose events need not name its company.
    const read = await accountsOf(
      context,
      ids.filter((id) => copy.accounts.get(id)?.stoppedFor !== null),
    );
    const accounts =
      read.length > 0
        ? new Map([...copy.accounts, ...read.map((each) => [each.id, each] as const)])
        : copy.accounts;
    this.copies.set(context.tenantId, { ...copy, accounts });

    return ids.flatMap((id) => {
      const account = accounts.get(id);
      return account
        ? { account, deals: copy.deals.get(id) ?? NONE, options: options.get(id) ?? NONE }
        : NONE;
    });
  }
}
