// Stores what a statement adds.
import { chunk } from 'es-toolkit/array';
import { sql } from 'kysely';
import { toJson } from '#gateway/platform/commands/audit';
import type { CommandContext } from '#gateway/platform/commands/context';
import { takenBy } from '#gateway/platform/records/lifecycle';
import { getCapitalAccount, type CapitalAccount } from '../../capital-accounts/index.js';
import { getDeposit, holdForMatch, isReversible, reverseDeposit } from '../../deposits/index.js';
import { payerOn } from '../credits.js';
import { saveAutomatic } from '../matching/automatic.js';
import { openEntriesOf, settleSuspense, unmatch } from '../matching/decide.js';
import { retell } from '../retold.js';
import { ROWS_PER_STATEMENT } from '../store.js';
import { shareOwner, textOf } from '../wording.js';
import type { Assessed } from './assess.js';
import { restate } from './balance.js';
import type { Sorted } from './new-lines.js';
import { isLatest } from './spans.js';

async function insert(
  { tx }: CommandContext,
  account: CapitalAccount,
  added: Sorted['added'],
): Promise<void> {
  for (const some of chunk(added, ROWS_PER_STATEMENT)) {
    const rows = some.map(({ line, doubt }) => ({ ...line, reason: doubt }));
    await sql`
      insert into statement_lines (account_id, currency, handled, repeats, id, format, day, value_date, minor, reference, bank_reference,
        counterparty, description, details, batch_id, is_interim, is_witnessed, reason)
      select ${account.id}, ${account.currency}, l.reason is not null, case when l.reason is not null then 'maybe' end, l.*
      from json_to_recordset(${toJson(rows)}::json) as l (id uuid, format text, day date, "valueDate" date, minor bigint, reference text,
        "bankReference" text, counterparty text, description text, details jsonb, "batchId" uuid, "isInterim" boolean, "isWitnessed" boolean, reason text)`.execute(
      tx,
    );
  }
}

/** The sum quoted one of its payers, who was given the others' money too, with no person's word for it. */
async function isMiscredited(
  context: CommandContext,
  depositId: string,
  { sum, parts }: Sorted['split'][number],
) {
  const deposit = await getDeposit(context, depositId);
  const own = parts.filter((part) => shareOwner(textOf(sum), textOf(part)));
  return (
    own.length > 0 &&
    own.length < parts.length &&
    isReversible(deposit) &&
    takenBy(deposit, 'confirmed').length === 0
  );
}

/** Strikes out a batch's sum, so that its parts can be explained one by one. It cannot once a person has acted on it. */
async function strikeOut(context: CommandContext, split: Sorted['split'][number]): Promise<boolean> {
  const [{ tx }, { id }] = [context, split.sum];
  const line = await tx
    .selectFrom('statementLines')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const credit = await tx
    .selectFrom('bankCredits')
    .select(['id', 'status', 'depositId'])
    .where('bankReference', '=', line.creditReference)
    .executeTakeFirst();
  const depositId = credit?.status === 'matched' ? credit.depositId : null;
  const isFree = credit
    ? (depositId ? await isMiscredited(context, depositId, split) : credit.status === 'unmatched') &&
      line.status !== 'pendingApproval'
    : line.status === 'open';
  if (!isFree) return false;
  const reason = 'A later file gives the parts of this sum';
  if (line.matchId) await unmatch(context, line.matchId, { comment: reason });
  const [matchId = ''] = await saveAutomatic(context, [
    { lines: [line], entries: [], reason, postAs: 'repeat' },
  ]);
  await tx
    .updateTable('statementLines')
    .set({ repeats: 'yes', handled: true })
    .where('id', '=', id)
    .execute();
  if (!credit) return true;
  if (depositId) {
    await reverseDeposit(
      context,
      depositId,
      'It was the sum of several transfers, each of which is now credited by itself',
      line,
    );
    await saveAutomatic(context, [{ lines: [], entries: await openEntriesOf(context, depositId), reason }]);
    return true;
  }
  await holdForMatch(context, credit.id, matchId, reason);
  await settleSuspense(context, credit.id, 'explained', {
    id: matchId,
    accountId: line.accountId,
    reason,
    lines: 1,
  });
  return true;
}

/** A statement with balances vouches for the lines that it shares, and its days stand. */
async function witness({ tx }: CommandContext, { claimed, known, span }: Assessed): Promise<void> {
  const unclaimed = new Set(
    known.filter((line) => !claimed.has(line) && line.repeats !== 'yes').map(({ minor }) => minor),
  );
  const rows = [...claimed]
    .filter(([line]) => !line.isWitnessed || line.repeats === 'maybe')
    // With nothing left that it could repeat, a doubted line is one of its own.
    .map(([line, day]) => ({
      id: line.id,
      day,
      isCleared: line.repeats === 'maybe' && !unclaimed.has(line.minor),
    }));
  if (span.closingMinor === null) return;
  for (const some of chunk(rows, ROWS_PER_STATEMENT))
    await sql`
      update statement_lines as l set is_witnessed = true, day = w.day, repeats = case when not w."isCleared" then repeats end
      from json_to_recordset(${toJson(some)}::json) as w (id uuid, day date, "isCleared" boolean) where l.id = w.id`.execute(
      tx,
    );
}

export async function takeIn(context: CommandContext, assessed: Assessed): Promise<void> {
  const { span, spans, known, claimed, added, split } = assessed;
  const account = await getCapitalAccount(context, span.accountId);
  await insert(context, account, added);
  await witness(context, assessed);
  for (const each of assessed.retold) await retell(context, each.known, payerOn(each.given));
  for (const { sum, parts } of split)
    if (await strikeOut(context, { sum, parts }))
      await insert(
        context,
        account,
        parts.map((part) => ({ line: { ...part, isWitnessed: part.isWitnessed || sum.isWitnessed } })),
      );

  const isStored = spans.some((each) =>
    (['fromDay', 'toDay', 'openingMinor', 'closingMinor'] as const).every((key) => each[key] === span[key]),
  );
  if (!isStored) await context.tx.insertInto('bankStatements').values(span).execute();
  const hasAll = known.every(
    (line) => line.day !== span.toDay || !line.isWitnessed || line.repeats !== null || claimed.has(line),
  );
  const hasNews = added.length > 0 || [...claimed.keys()].some((line) => !line.isWitnessed);
  const closing = isLatest(account, spans, span, hasNews || hasAll) && {
    closingMinor: span.closingMinor,
    closingDate: span.toDay,
  };
  await restate(context, account.id, {
    ...closing,
    balanceDate: [span.toDay, account.balanceDate ?? ''].sort().at(-1),
  });
}
