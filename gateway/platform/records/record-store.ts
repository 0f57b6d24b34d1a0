import { pick } from 'es-toolkit/object';
import { sql } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import { toJson } from '../commands/audit.js';
import type { CommandContext, ReadContext } from '../commands/context.js';
import { insertAll as insertRows, isAmong, updateAll as updateRows } from '../db/sets.js';
import type { Tables } from '../db/tables.js';
import { writeLater } from '../db/write-later.js';
import { precompiled } from '../db/precompiled.js';
import type { Save, Watcher } from '../proposals/watch.js';
import { timelineFor, type SightOfStep, type Tracked } from './lifecycle.js';
import { requireVersion } from './versions.js';

interface Options<R> {
  readonly table: keyof Tables;
  /** Each step on a timeline becomes the event `topic.step`. */
  readonly topic: string;
  /** `jsonb` columns besides the timeline. */
  readonly jsonColumns?: readonly (keyof R)[];
  readonly staffOnlySteps?: readonly string[];
  readonly sightOfStep?: SightOfStep;
  /** One for each kind of proposal that the record can have. */
  readonly proposals?: readonly Watcher<R>[];
}

/** Locking, version checks, saving and events for one kind of tracked record. */
export function recordStore<R extends Tracked>({
  table,
  topic,
  jsonColumns = [],
  staffOnlySteps = [],
  sightOfStep,
  proposals = [],
}: Options<R>) {
  const from = sql.table(table);
  const isJson = (column: string) => column === 'timeline' || jsonColumns.includes(column as keyof R);
  const columnsOf = (record: R) =>
    Object.entries(record).map(([column, value]: [string, unknown]) => ({ column, value }));
  const parameter = ({ column, value }: { column: string; value: unknown }) =>
    isJson(column) && value !== null ? toJson(value) : value;
  const byId = precompiled(
    (_, id: string) => sql<R & { tenantId: string; seq: bigint }>`select * from ${from} where id = ${id}`,
  );

  /** Another company's record is absent, as far as a client can tell. */
  async function get({ tx, actor }: ReadContext, id: string): Promise<R> {
    const [row] = await byId(tx, id);
    if (!row || (actor.kind === 'client' && row.companyId !== actor.companyId)) throw refusals.notFound();
    const { tenantId, seq, ...record } = row;
    return record as unknown as R;
  }

  /** The record as it stands once its company is locked, refused if it is not the version that the caller saw. */
  async function lock(context: CommandContext, id: string, expectedVersion?: number): Promise<R> {
    await context.lockCompany(context.actor.companyId ?? (await get(context, id)).companyId);
    const record = await get(context, id);
    const version = timelineFor(context.actor, record.timeline, staffOnlySteps, sightOfStep).length;
    requireVersion(expectedVersion, version);
    return record;
  }

  function announce(context: CommandContext, before: R | null, after: R): void {
    const steps = after.timeline.slice(before?.timeline.length ?? 0);
    if (steps.length === 0) throw new Error(`A ${topic} changed without a step on its timeline`);
    steps.forEach((entry, index) => {
      const { step, note } = entry;
      const sight = sightOfStep?.(entry);
      const event = {
        type: `${topic}.${step}`,
        id: after.id,
        ownerId: after.companyId,
        staffOnly: staffOnlySteps.includes(step),
        // A step that settlement does not see can still start or end its work.
        sight: sight && ('settlement' as const),
        reason: note,
        isOfCompliance: sight === 'compliance',
      };
      context.changed(index === steps.length - 1 ? { ...event, before, after } : event);
    });
  }

  async function insert(context: CommandContext, record: R): Promise<R> {
    const columns = columnsOf(record);
    const names = sql.join(columns.map(({ column }) => sql.ref(column)));
    await writeLater(
      context.tx,
      sql`insert into ${from} (${names}) values (${sql.join(columns.map(parameter))})`,
    );
    announce(context, null, record);
    for (const watch of proposals) await watch(context, null, record);
    return record;
  }

  async function update(context: CommandContext, before: R, after: R): Promise<R> {
    const assignments = columnsOf(after)
      .filter(({ column, value }) => value !== before[column as keyof R])
      .map((each) => sql`${sql.ref(each.column)} = ${parameter(each)}`);
    announce(context, before, after);
    const { numAffectedRows } = await sql`
      update ${from} set ${sql.join(assignments)}
      where id = ${after.id} and jsonb_array_length(timeline) = ${before.timeline.length}`.execute(
      context.tx,
    );
    if (numAffectedRows !== 1n) throw new Error(`A ${topic} was saved from an outdated copy`);
    for (const watch of proposals) await watch(context, before, after);
    return after;
  }

  /** In the order of `ids`, and refused if any is absent. */
  async function getAll({ tx, actor }: ReadContext, ids: readonly string[]): Promise<R[]> {
    const { rows } = await sql<
      R & { tenantId: string; seq: bigint }
    >`select * from ${from} where ${isAmong('id', ids)}`.execute(tx);
    const found = new Map(rows.map(({ tenantId, seq, ...record }) => [record.id, record as unknown as R]));
    return ids.map((id) => {
      const record = found.get(id.toLowerCase());
      if (!record || (actor.kind === 'client' && record.companyId !== actor.companyId))
        throw refusals.notFound();
      return record;
    });
  }

  /** Companies are locked in one order, so that two commands cannot deadlock. */
  async function lockAll(
    context: CommandContext,
    chosen: readonly { readonly id: string; readonly expectedVersion?: number }[],
  ): Promise<R[]> {
    const ids = chosen.map(({ id }) => id);
    const { rows: owners } = await sql<{ companyId: string }>`
      select distinct company_id from ${from} where ${isAmong('id', ids)} order by 1`.execute(context.tx);
    for (const { companyId } of owners) await context.lockCompany(context.actor.companyId ?? companyId);
    const records = await getAll(context, ids);
    for (const [at, { timeline }] of records.entries())
      requireVersion(
        chosen[at]?.expectedVersion,
        timelineFor(context.actor, timeline, staffOnlySteps, sightOfStep).length,
      );
    return records;
  }

  async function followAll(context: CommandContext, saves: readonly Save<R>[]): Promise<void> {
    for (const { before, after } of saves) announce(context, before, after);
    for (const watch of proposals)
      if (watch.all) await watch.all(context, saves);
      else for (const { before, after } of saves) await watch(context, before, after);
  }

  async function insertAll(context: CommandContext, records: readonly R[]): Promise<void> {
    await insertRows(context.tx, { table, rows: records });
    await followAll(
      context,
      records.map((after) => ({ before: null, after })),
    );
  }

  /** Those that are unchanged are passed over. */
  async function updateAll(context: CommandContext, all: readonly { before: R; after: R }[]): Promise<void> {
    const saves = all.filter(({ before, after }) => before !== after);
    if (!saves[0]) return;
    const columns = (Object.keys(saves[0].after) as (keyof R)[]).filter((column) =>
      saves.some(({ before, after }) => before[column] !== after[column]),
    );
    const rows = saves.map(({ after }) => ({ ...pick(after, columns), id: after.id }));
    const lengths = saves.map(({ before }) => before.timeline.length);
    const isCurrent = sql<boolean>`jsonb_array_length(stored.timeline) = (${lengths}::int[])[given.ordinality]`;
    if ((await updateRows(context.tx, { table, rows }, isCurrent)) !== saves.length)
      throw new Error(`A ${topic} was saved from an outdated copy`);
    await followAll(context, saves);
  }

  return { get, lock, insert, update, getAll, lockAll, insertAll, updateAll };
}
