// Gives each new line its one explanation, or leaves it for a person with the reason.
import { sql } from 'kysely';
import { reconciliationRefusals } from '#shared/modules/transfers/reconciliation/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { JobRunner } from '#gateway/platform/jobs/job';
import { forEachRecord } from '#gateway/platform/jobs/job';
import { getCapitalAccount } from '../../capital-accounts/index.js';
import { receiveBankCredit, reportDeposit, screenPossiblePayers } from '../../deposits/index.js';
import { creditOn, newCreditOn, saidBy } from '../credits.js';
import { restate } from '../importing/balance.js';
import { matchAutomatically, saveAutomatic } from '../matching/automatic.js';
import { followNotice } from '../retold.js';
import { announce, takeTurn, type Line } from '../store.js';
import { soundsBatched, textOf, totalOf } from '../wording.js';
import { isBooked, membersOf } from './expected.js';
import { candidatesOf, explain, rivalsOf } from './explain.js';
import { hasDouble, otherAccountWith, reopenDouble, undoingOf } from './neighbours.js';
import { realise } from './realise.js';
import type { Verdict, Weighed } from './weigh.js';

type Outcome = Partial<Pick<Line, 'creditReference' | 'noticeReference'>> & {
  readonly reason?: string;
  readonly rivals?: readonly Weighed[];
};

async function takeAs(
  context: CommandContext,
  line: Line,
  { items, reason, isOnAmount }: Extract<Verdict, { is: 'expected' }>,
): Promise<Outcome> {
  const [first, another] = items;
  if (first?.kind === 'report' && !another) {
    await followNotice(context, line);
    return { creditReference: first.creditReference, noticeReference: first.creditReference };
  }
  if (first?.kind === 'confirmed') {
    const credit = await newCreditOn(context, line);
    await reportDeposit(context, first.sourceId, credit);
    return { creditReference: credit.bankReference };
  }
  const entries = await realise(context, items, {
    seen: line,
    minor: line.minor,
    returnReason: line.details.returnReason,
  });
  if (totalOf(entries) !== line.minor)
    return { reason: 'Its record changed while the line was being matched' };
  const matchIds = await saveAutomatic(context, [{ lines: [line], entries, reason }]);
  if (isOnAmount && items.every(isBooked))
    await context.tx.updateTable('matches').set({ isOnAmount }).where('id', 'in', matchIds).execute();
  return {};
}

async function takeUnexpected(context: CommandContext, line: Line): Promise<Outcome> {
  const { nature, itemCount = 1 } = line.details;
  if (nature === 'charge' || nature === 'interest') {
    const [postAs, name] =
      nature === 'charge' ? (['bankFee', 'a charge'] as const) : (['bankInterest', 'interest'] as const);
    await saveAutomatic(context, [
      { lines: [line], entries: [], reason: `The bank's code says that it is ${name}`, postAs },
    ]);
    return {};
  }
  const undoing = line.minor > 0n && (await undoingOf(context, line));
  if (undoing) {
    const { debit, isSure } = undoing;
    if (!isSure)
      return { reason: `The debit "${textOf(debit).slice(0, 60)}" of ${debit.day} may reverse it` };
    await context.tx
      .updateTable('statementLines')
      .set({ handled: true })
      .where('id', '=', debit.id)
      .execute();
    await saveAutomatic(context, [
      { lines: [line, debit], entries: [], reason: "The bank's code says that one reverses the other" },
    ]);
    return {};
  }
  if (line.minor < 0n || (await getCapitalAccount(context, line.accountId)).purpose !== 'clientMoney')
    return { reason: 'The books expect nothing like it' };
  const elsewhere = await otherAccountWith(context, line);
  if (elsewhere)
    return {
      reason: `${elsewhere} has this credit too. A spreadsheet may have been imported under the wrong account`,
    };
  const credit = await newCreditOn(context, line);
  const doubt =
    nature === 'return'
      ? 'The bank says that it is a return'
      : itemCount > 1
        ? `The bank booked ${itemCount} transfers as one`
        : line.batchId === null && soundsBatched(textOf(line))
          ? 'Its text says that it is several transfers'
          : undefined;
  await receiveBankCredit(context, credit, doubt);
  return { creditReference: credit.bankReference };
}

async function verdictOn(context: ReadContext, line: Line, isLastLook: boolean): Promise<Verdict> {
  return explain(context, saidBy(line), { isLastLook: isLastLook && !(await hasDouble(context, line)) });
}

const fitsNothing = (verdict: Verdict) =>
  verdict.is === 'unexpected' || (verdict.is === 'doubt' && verdict.rivals.length === 0);

async function outcomeOf(context: CommandContext, line: Line, verdict: Verdict): Promise<Outcome> {
  if (verdict.is === 'expected') return takeAs(context, line, verdict);
  if (verdict.is === 'unexpected') return takeUnexpected(context, line);
  // The payer of money that is already in a wallet must not go unscreened while the line waits.
  const confirmed = verdict.rivals
    .flatMap(({ item }) => membersOf(item))
    .filter(({ kind }) => kind === 'confirmed');
  if (!line.handled)
    for (const { sourceId } of confirmed.sort((one, other) =>
      (one.clientId ?? '').localeCompare(other.clientId ?? ''),
    ))
      await screenPossiblePayers(context, sourceId, creditOn(line));
  return verdict;
}

async function lockOpenLine(context: CommandContext, id: string): Promise<Line | undefined> {
  await takeTurn(context);
  return context.tx
    .selectFrom('statementLines')
    .selectAll()
    .where('id', '=', id)
    .where('status', '=', 'open')
    .executeTakeFirst();
}

async function tryLine(context: CommandContext, id: string, isLastLook: boolean): Promise<void> {
  const line = await lockOpenLine(context, id);
  if (line?.creditReference !== null || line.byHandOnly || line.repeats) return;
  const verdict = await verdictOn(context, line, isLastLook);
  const reopenedId =
    !line.handled && !line.details.nature && fitsNothing(verdict) && (await reopenDouble(context, line));
  const {
    reason = null,
    rivals = [],
    creditReference,
    noticeReference,
  } = await outcomeOf(context, line, reopenedId ? await verdictOn(context, line, false) : verdict);
  const candidates = JSON.stringify(candidatesOf(rivals));
  const triedAt = isLastLook ? context.now : null;
  await context.tx
    .updateTable('statementLines')
    .set({ handled: true, creditReference, noticeReference, reason, candidates, triedAt })
    .where('id', '=', id)
    .execute();
  if (!line.handled || reason !== line.reason) announce(context, 'handled', id);
  if (reopenedId) await tryLine(context, reopenedId, true);
}

export const isReceivable = (line: Line, purpose: string) =>
  line.status === 'open' &&
  line.handled &&
  line.minor > 0n &&
  line.creditReference === null &&
  purpose === 'clientMoney';

/** The money goes to suspense whatever it quotes, from where two people allocate it. */
export async function receiveByHand(context: CommandContext, id: string): Promise<null> {
  const line = await lockOpenLine(context, id);
  if (!line || !isReceivable(line, (await getCapitalAccount(context, line.accountId)).purpose))
    throw reconciliationRefusals.itemTaken();
  const isInBooks = ({ item, isNamed, fit }: Weighed) =>
    isNamed && fit === 'exact' && (isBooked(item) || item.kind === 'unpaid' || item.kind === 'coming');
  if ((await rivalsOf(context, saidBy(line))).some(isInBooks)) throw reconciliationRefusals.alreadyInBooks();
  const credit = await newCreditOn(context, line);
  await receiveBankCredit(context, credit, `${context.actor.name} took it for new money`);
  const creditReference = credit.bankReference;
  await context.tx
    .updateTable('statementLines')
    .set({ creditReference, byHandOnly: false, repeats: null, reason: null, candidates: '[]' })
    .where('id', '=', id)
    .execute();
  if (line.repeats) await restate(context, line.accountId);
  announce(context, 'received', id, { creditReference });
  await matchAutomatically(context);
  return null;
}

/** Credits that the bank has already reported under their own reference, all at once. */
async function claimReported(context: CommandContext): Promise<void> {
  await takeTurn(context);
  await sql`
    update statement_lines set handled = true, credit_reference = bank_reference, notice_reference = bank_reference where id in (
      select distinct on (l.bank_reference) l.id from statement_lines as l
      where l.status = 'open' and not l.handled and l.minor > 0
        and (select c.minor = l.minor and c.currency = l.currency and (c.status <> 'matched' or c.reason is null)
          from bank_credits as c where c.tenant_id = l.tenant_id and c.bank_reference = l.bank_reference)
        and (select count(*) from statement_lines as other where other.tenant_id = l.tenant_id and other.credit_reference = l.bank_reference) = 0
        and (select count(*) from statement_lines as other where other.tenant_id = l.tenant_id and other.notice_reference = l.bank_reference) = 0
      order by l.bank_reference, l.seq)`.execute(context.tx);
}

const LINES_PER_RUN = 2000;
/** A debit clears, and staff record things, with no word to the lines that wait. */
const TRY_AGAIN_MS = 10 * 60_000;
const TRY_FOR_DAYS = 45;

/** New lines first, in the bank's order. */
async function dueLines({ tx, now }: ReadContext): Promise<string[]> {
  const lines = await tx
    .selectFrom('statementLines')
    .select('id')
    .where(
      sql<boolean>`status = 'open' and credit_reference is null and not by_hand_only and repeats is null and (tried_at is null
        or tried_at < ${new Date(now.getTime() - TRY_AGAIN_MS)} and day > ${now}::timestamptz::date - ${TRY_FOR_DAYS}::integer)`,
    )
    .orderBy('handled')
    .orderBy('day')
    .orderBy('seq')
    .limit(LINES_PER_RUN)
    .execute();
  return lines.map(({ id }) => id);
}

/** What is plainly in the books is matched first, so that only news costs a command of its own. */
export async function workLines(runner: JobRunner, tenantId: string): Promise<void> {
  const due = await runner.runAsSystem(tenantId, 'reconcile', async (context) => {
    await claimReported(context);
    await matchAutomatically(context);
    return dueLines(context);
  });
  if (due.length === 0) return;
  const taken = new Set(due);
  const stillDue = async (context: ReadContext) => (await dueLines(context)).filter((id) => taken.has(id));
  const look = (isLastLook: boolean) =>
    forEachRecord(runner, tenantId, 'handle statement line', stillDue, (context, id) =>
      tryLine(context, id, isLastLook),
    ).finally(() => runner.runAsSystem(tenantId, 'reconcile', matchAutomatically));
  // A line that fails must not keep the others from their last look.
  await look(false).finally(() => look(true));
}
