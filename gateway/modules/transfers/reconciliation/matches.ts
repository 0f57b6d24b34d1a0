import { randomUUID } from 'node:crypto';
import { chunk } from 'es-toolkit/array';
import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { describeMoney, money } from '#shared/money/money';
import {
  RECONCILERS,
  reconciliationRefusals,
  type proposeMatch as proposeCall,
} from '#shared/modules/transfers/reconciliation/contract';
import type { User } from '#gateway/platform/actor';
import { toJson } from '#gateway/platform/commands/audit';
import type { CommandContext } from '#gateway/platform/commands/context';
import { InvalidInput } from '#gateway/platform/http/input';
import { FIRST_VERSION, requireVersion } from '#gateway/platform/records/versions';
import { usersWith } from '../../parties/identity/index.js';
import { house, post, transfer } from '../../money/ledger/index.js';
import { notify } from '../../parties/notifications/index.js';
import { pairUp, totalOf, type Pairing } from './matching.js';
import {
  announce,
  describedEntries,
  proposedMatches,
  ROWS_PER_STATEMENT,
  takeTurn,
  type Entry,
  type Match,
} from './store.js';

const POSTED_TO = {
  bankFee: 'bankCharges',
  bankInterest: 'bankInterest',
  difference: 'differences',
} as const;

async function save(
  context: CommandContext,
  pairings: readonly (Pairing & Partial<Pick<Match, 'postAs'>>)[],
  by: User | null,
): Promise<string[]> {
  const { tx, now } = context;
  const status = by ? 'pendingApproval' : 'matched';
  const ids: string[] = [];
  for (const some of chunk(pairings, ROWS_PER_STATEMENT)) {
    const rows = some.map(({ lines, entries, reason, postAs }) => ({
      id: randomUUID(),
      reason,
      reference: entries[0]?.reference || (lines[0]?.reference ?? ''),
      currency: (lines[0] ?? entries[0])?.currency,
      bank: totalOf(lines),
      book: totalOf(entries),
      postAs,
      lines: lines.length,
      entries: entries.length,
      bankDate: lines[0]?.day,
      bookDate: entries[0]?.day,
    }));
    await sql`
      insert into matches (status, how, proposed_by, created_at, id, reason, reference, currency, bank_minor, book_minor, post_as, lines, entries, bank_date, book_date)
      select ${status}, ${by ? 'manual' : 'automatic'}, ${by?.name ?? null}, ${now}::timestamptz, m.*
      from json_to_recordset(${toJson(rows)}::json) as m (
        id uuid, reason text, reference text, currency text, bank bigint, book bigint, "postAs" text, lines integer, entries integer, "bankDate" date, "bookDate" date
      )`.execute(tx);
    for (const [table, side] of [
      ['statement_lines', 'lines'],
      ['book_entries', 'entries'],
    ] as const) {
      const links = some.flatMap((pairing, index) =>
        pairing[side].map(({ id }) => [id, rows[index]?.id] as const),
      );
      const itemIds = links.map(([id]) => id);
      await sql`
        update ${sql.table(table)} as t set status = ${status}, match_id = link.match_id
        from unnest(${itemIds}::uuid[], ${links.map(([, matchId]) => matchId)}::uuid[]) as link (id, match_id) where t.id = link.id`.execute(
        tx,
      );
    }
    ids.push(...rows.map(({ id }) => id));
  }
  return ids;
}

/** A credit is matched only once it has been handled, so that its deposit learns of it first. */
export async function matchAutomatically(context: CommandContext): Promise<number> {
  const { tx } = context;
  await takeTurn(context);
  const lines = await tx
    .selectFrom('statementLines')
    .selectAll()
    .where(sql<boolean>`status = 'open' and not by_hand_only and (handled or minor < 0)`)
    .orderBy('seq')
    .execute();
  const { rows: entries } = await sql<Entry>`
    select * from ${describedEntries()} as e where status = 'open' and not by_hand_only ${
      lines.length === 0
        ? sql`and cause_kind = 'payment' and cause_id in (
      select cause_id from book_entries where status = 'open' and cause_step = 'reversed')`
        : sql``
    } order by seq`.execute(tx);
  const [first, ...others] = await save(context, pairUp(lines, entries), null);
  if (first) announce(context, 'matched', first, { matches: others.length + 1 });
  return first ? others.length + 1 : 0;
}

export async function proposeMatch(
  context: CommandContext<User>,
  { lineIds, entryIds, postAs, reason }: BodyOf<typeof proposeCall>,
): Promise<{ id: string }> {
  const { tx, actor } = context;
  await takeTurn(context);
  const lines = await tx
    .selectFrom('statementLines')
    .selectAll()
    .where(sql<boolean>`id = any(${lineIds}) and status = 'open' and handled`)
    .orderBy('seq')
    .execute();
  const { rows: entries } =
    await sql<Entry>`select * from ${describedEntries()} as e where id = any(${entryIds}) and status = 'open' order by seq`.execute(
      tx,
    );
  if (lines.length + entries.length < new Set([...lineIds, ...entryIds]).size)
    throw reconciliationRefusals.itemTaken();
  const [currency, another] = new Set([...lines, ...entries].map((item) => item.currency));
  if (currency === undefined) throw new InvalidInput({ lineIds: ['Choose at least one line or entry'] });
  if (another) throw reconciliationRefusals.mixedCurrencies();
  const difference = money(currency, totalOf(lines) - totalOf(entries));
  const isExplained =
    postAs === 'difference' || postAs === (difference.minor < 0n ? 'bankFee' : 'bankInterest');
  if (difference.minor !== 0n && !isExplained)
    throw reconciliationRefusals.differenceUnexplained({ amount: describeMoney(difference) });

  const [id = ''] = await save(
    context,
    [{ lines, entries, reason, postAs: difference.minor === 0n ? null : postAs }],
    actor,
  );
  await proposedMatches.propose(context, {
    subjectId: id,
    subjectVersion: FIRST_VERSION,
    summary: `Match by hand: ${reason}`,
    figures: {
      Bank: money(currency, totalOf(lines)),
      Books: money(currency, totalOf(entries)),
      Difference: difference,
    },
  });
  announce(context, 'proposed', id, { lineIds, entryIds, postAs, reason });
  await notify(context, await usersWith(context, RECONCILERS[0], null), {
    text: '{{by}} asks you to approve a match',
    values: { by: actor.name },
    link: { kind: 'match', id },
  });
  return { id };
}

interface Decision {
  readonly expectedVersion?: number;
  readonly comment?: string;
}

async function change(
  context: CommandContext<User>,
  id: string,
  { expectedVersion, comment }: Decision,
  move?: [from: Match['status'], to: Match['status']],
): Promise<Match> {
  const { tx, actor, now } = context;
  await takeTurn(context);
  const match = await tx
    .selectFrom('matches')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusals.notFound());
  requireVersion(expectedVersion, match.version);
  if (move && match.status !== move[0]) throw refusals.wrongStatus({ reference: 'This match' });
  const comments = JSON.stringify([
    ...match.comments,
    ...(comment ? [{ by: actor.name, at: now.toISOString(), text: comment }] : []),
  ]);
  await tx
    .updateTable('matches')
    .set({ comments, version: match.version + 1, ...(move && { status: move[1], decidedBy: actor.name }) })
    .where('id', '=', id)
    .execute();
  for (const table of move ? (['statementLines', 'bookEntries'] as const) : []) {
    const freed = { status: 'open', matchId: null, byHandOnly: true } as const;
    await tx
      .updateTable(table)
      .set(move?.[1] === 'matched' ? { status: 'matched' } : freed)
      .where('matchId', '=', id)
      .execute();
  }
  announce(context, move?.[1] ?? 'commented', id, { comment });
  return match;
}

async function postDifference(
  context: CommandContext,
  { id, postAs, currency, bankMinor, bookMinor }: Match,
  step: 'difference' | 'reversed',
): Promise<void> {
  if (postAs === null) return;
  const amount = money(currency, step === 'reversed' ? bookMinor - bankMinor : bankMinor - bookMinor);
  await post(context, { kind: 'reconciliation', id, step }, [
    transfer(house('bank'), house(POSTED_TO[postAs]), amount),
  ]);
}

export const commentOnMatch = (context: CommandContext<User>, id: string, decision: Decision) =>
  change(context, id, decision);

export async function rejectMatch(
  context: CommandContext<User>,
  id: string,
  decision: Decision,
): Promise<Match> {
  const match = await change(context, id, decision, ['pendingApproval', 'rejected']);
  await proposedMatches.end(context, id, 'rejected', decision.comment);
  return match;
}

export async function approveMatch(
  context: CommandContext<User>,
  id: string,
  decision: Decision,
): Promise<Match> {
  const match = await change(context, id, decision, ['pendingApproval', 'matched']);
  await proposedMatches.approve(context, id);
  await postDifference(context, match, 'difference');
  return match;
}

export async function unmatch(context: CommandContext<User>, id: string, decision: Decision): Promise<Match> {
  const match = await change(context, id, decision, ['matched', 'unmatched']);
  await postDifference(context, match, 'reversed');
  return match;
}
