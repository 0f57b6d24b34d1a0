// A percentage for each tenor, kept by currency or pair. A change that could be a slip waits for a second person.
import { randomUUID } from 'node:crypto';
import { groupBy } from 'es-toolkit/array';
import { sql, type Generated } from 'kysely';
import { PROPOSAL_KINDS } from '#shared/access/proposals';
import { DAY_MS } from '#shared/calendar/date';
import { refusals } from '#shared/contract/refusal';
import { CURVE_TENORS, type Curve } from '#shared/modules/market/pricing/forward';
import { byTenor, tenorTableRefusals, type TenorProposal } from '#shared/modules/market/pricing/tenor-table';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Sql, TableOf } from '#gateway/platform/db/tables';
import { perTransaction } from '#gateway/platform/db/per-transaction';
import { precompiled } from '#gateway/platform/db/precompiled';
import { mayApprove, type Figures, type Waiting } from '#gateway/platform/proposals/proposal';
import { proposalStore } from '#gateway/platform/proposals/store';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { ABSENT, requireVersion, versionsOf } from '#gateway/platform/records/versions';

type Kind = 'curve' | 'volatility';
type Change = Omit<TenorProposal, 'by'>;

interface Entry {
  readonly id: string;
  readonly key: string;
  /** Null until its first figures take effect. */
  readonly percents: Curve | null;
  readonly changedBy: string;
  readonly changedAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    tenorTables: TableOf<
      Entry & { kind: Kind; isPinned: Generated<boolean>; historySeq: bigint | null },
      'percents'
    >;
    /** A baseline is the first, or one that a second person approved. */
    tenorHistory: TableOf<
      { tableId: string; percents: Curve; isBaseline: boolean; changedAt: Date },
      'percents'
    >;
  }
}

interface Rules {
  readonly kind: Kind;
  readonly staffOnly?: true;
  isLargeChange(from: number, to: number): boolean;
  /** For the first figures, which have nothing to be compared with. */
  isUnusual(percents: readonly number[]): boolean;
  /** The prices that these figures give. */
  effectOf(context: ReadContext, key: string, before: Curve | null, after: Curve): Promise<Change['effect']>;
}

function figuresOf(before: Curve | null, { percents, effect }: Change): Figures {
  const arrow = (from: string | null | undefined, to: string | null) => `${from ?? 'none'} → ${to ?? 'none'}`;
  return Object.fromEntries(
    CURVE_TENORS.filter((tenor) => Number(before?.[tenor]) !== Number(percents[tenor])).flatMap((tenor) => [
      [`${tenor} %`, arrow(before?.[tenor], percents[tenor])],
      [`${tenor} ${effect.label}`, effect.after[tenor] && arrow(effect.before[tenor], effect.after[tenor])],
    ]),
  );
}

export function tenorTable(rules: Rules) {
  const { kind, staffOnly } = rules;
  const versions = versionsOf(kind);
  const proposals = proposalStore<Change>([kind], { refusals: { made: tenorTableRefusals.ownRateChange } });
  const ofKind = (tx: Sql) => tx.selectFrom('tenorTables').where('kind', '=', sql.lit(kind));
  const current = perTransaction(precompiled((tx) => ofKind(tx).select(['key', 'percents', 'historySeq'])));

  /** The figures in force, and the place of each in the history. They are read once per transaction. */
  async function inForce({ tx }: ReadContext) {
    const rows = await current.get(tx);
    return {
      figures: new Map(rows.flatMap(({ key, percents }) => (percents ? [[key, percents]] : []))),
      historySeqs: new Map(rows.map(({ key, historySeq }) => [key, Number(historySeq)])),
    };
  }

  async function all(context: ReadContext): Promise<ReadonlyMap<string, Curve>> {
    return (await inForce(context)).figures;
  }

  /** Gives the figures that stood at any of these moments. For a table with none on record by then, its first are `later`. */
  async function before({ tx }: ReadContext, moments: readonly Date[]) {
    const { rows } = await sql<{ at: Date; key: string; percents: Curve; isLater: boolean }>`
      select at, key, coalesce(stood.percents, first.percents) as percents, stood.percents is null as is_later
      from unnest(${moments.map((moment) => moment.toISOString())}::timestamptz[]) as at cross join tenor_tables as t
      join lateral (select percents from tenor_history where table_id = t.id order by seq limit 1) as first on true
      left join lateral (
        select percents from tenor_history where table_id = t.id and changed_at < at order by changed_at desc, seq desc limit 1
      ) as stood on true where kind = ${sql.lit(kind)} order by key`.execute(tx);
    const byMoment = groupBy(rows, ({ at }) => at.getTime());
    return (moment: Date) => {
      const tables = byMoment[moment.getTime()] ?? [];
      return {
        figures: Object.fromEntries(tables.map(({ key, percents }) => [key, percents])),
        later: tables.filter(({ isLater }) => isLater).map(({ key }) => key),
      };
    };
  }

  /** With what waits on each. One whose first figures were rejected is as if it had never been. */
  const select = (tx: Sql) =>
    ofKind(tx)
      .selectAll()
      .select([
        versions.column('tenorTables.key').as('version'),
        proposals.column('tenorTables.id').as('proposal'),
      ])
      .where((where) =>
        where.or([where('percents', 'is not', null), proposals.isPendingOn('tenorTables.id')]),
      );

  async function lock(context: CommandContext, key: string, expectedVersion?: number): Promise<Entry> {
    const { tx, actor, now } = context;
    const version = await versions.advance(context, key);
    current.forget(tx);
    const found = await ofKind(tx).selectAll().where('key', '=', key).executeTakeFirst();
    const exists = found && (found.percents ?? (await proposals.pending(context, found.id)));
    requireVersion(expectedVersion, exists ? version : ABSENT);
    if (found) return found;
    const entry = { id: randomUUID(), key, percents: null, changedBy: actor.name, changedAt: now };
    await tx
      .insertInto('tenorTables')
      .values({ ...entry, kind })
      .execute();
    return entry;
  }

  function announce(context: CommandContext, { id }: Entry, step: string, before?: object, after?: object) {
    context.changed({ type: `${kind}.${step}`, id, staffOnly, before, after });
  }

  async function apply(context: CommandContext, entry: Entry, percents: Curve, isChecked: boolean) {
    const { tx, actor, now } = context;
    const change = { percents: JSON.stringify(percents), changedAt: now };
    const { seq: historySeq } = await tx
      .insertInto('tenorHistory')
      .values({ ...change, tableId: entry.id, isBaseline: isChecked || !entry.percents })
      .returning('seq')
      .executeTakeFirstOrThrow();
    await tx
      .updateTable('tenorTables')
      .set({ ...change, historySeq, changedBy: actor.name })
      .where('id', '=', entry.id)
      .execute();
    current.forget(tx);
    announce(context, entry, 'changed', entry.percents ?? undefined, { key: entry.key, ...percents });
  }

  /** Small steps add up, so it is also compared with a day ago, or with the last approval since. */
  async function isLarge({ tx, now }: ReadContext, entry: Entry, after: Curve): Promise<boolean> {
    if (!entry.percents) return rules.isUnusual(CURVE_TENORS.map((tenor) => Number(after[tenor])));
    const baseline = await tx
      .selectFrom('tenorHistory')
      .select('percents')
      .where('tableId', '=', entry.id)
      .where((where) =>
        where.or([
          where('isBaseline', '=', true),
          where('changedAt', '<=', new Date(now.getTime() - DAY_MS)),
        ]),
      )
      .orderBy('seq', 'desc')
      .limit(1)
      .executeTakeFirstOrThrow();
    return [entry.percents, baseline.percents].some((before) =>
      CURVE_TENORS.some((tenor) => rules.isLargeChange(Number(before[tenor]), Number(after[tenor]))),
    );
  }

  /** For an opening set of figures that no person typed. */
  async function seed(context: CommandContext, key: string, percents: Curve): Promise<void> {
    await apply(context, await lock(context, key), percents, true);
  }

  /** It takes the place of whatever was waiting. */
  async function change(context: CommandContext, key: string, percents: Curve, expectedVersion?: number) {
    const entry = await lock(context, key, expectedVersion);
    if (!(await isLarge(context, entry, percents))) {
      await proposals.end(context, entry.id, 'moot');
      await apply(context, entry, percents, false);
      return entry;
    }
    const proposed = { percents, effect: await rules.effectOf(context, key, entry.percents, percents) };
    await proposals.propose(context, {
      subjectId: entry.id,
      change: proposed,
      summary: `${entry.percents ? 'Change' : 'Add'} the ${key} ${kind}`,
      figures: figuresOf(entry.percents, proposed),
    });
    announce(context, entry, 'proposed', undefined, { key, ...percents });
    return entry;
  }

  async function decide(
    context: CommandContext,
    id: string,
    { action, expectedVersion }: { action: 'approve' | 'reject'; expectedVersion?: number },
  ): Promise<{ version: number }> {
    const { key } = await ofKind(context.tx)
      .select('key')
      .where('id', '=', id)
      .executeTakeFirstOrThrow(() => refusals.notFound());
    const entry = await lock(context, key, expectedVersion);
    if (action === 'approve') {
      await apply(context, entry, (await proposals.approve(context, id)).percents, true);
    } else {
      await proposals.reject(context, id);
      announce(context, entry, 'proposalEnded');
    }
    return { version: await versions.read(context, key) };
  }

  function present(record: Entry & { version: number; proposal: Waiting<Change> | null }, viewer: User) {
    const { id, version, percents, proposal, changedBy, changedAt } = record;
    const decides = proposal !== null && may(viewer, PROPOSAL_KINDS[kind].deciders);
    return {
      id,
      version,
      ...(percents ?? proposal?.percents ?? byTenor('0')),
      inForce: percents !== null,
      proposal,
      changedBy,
      updatedAt: changedAt.toISOString(),
      allowedActions: whichOf({ approve: decides && mayApprove(proposal, viewer), reject: decides }),
    };
  }

  return { all, inForce, before, select, seed, change, decide, present };
}
