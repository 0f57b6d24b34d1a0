// A bank's notice of a credit is explained as a line is. Its doubts wait in suspense, since it has no line to wait as.
import { sql } from 'kysely';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { BankCredit } from '../../bank-formats/index.js';
import {
  isReported,
  learnOrigin,
  noteCredit,
  ownerOf,
  particularsOf,
  receiveBankCredit,
  reportDeposit,
} from '../../deposits/index.js';
import { retell } from '../retold.js';
import { takeTurn, type Line } from '../store.js';
import { quotedIn, repeats, textOf } from '../wording.js';
import { explain } from './explain.js';
import { realise } from './realise.js';

const NEAR_DAYS = 7;

/** Whether the notice repeats another, or tells of a line under that line's own reference. */
async function isKnown(context: CommandContext, bankReference: string): Promise<boolean> {
  const { tx } = context;
  const lines = tx.selectFrom('statementLines').select('id');
  if (await lines.where('noticeReference', '=', bankReference).executeTakeFirst()) return true;
  await tx
    .updateTable('statementLines')
    .set({ noticeReference: bankReference })
    .where((where) => where.and({ creditReference: bankReference, noticeReference: null }))
    .execute();
  return isReported(context, bankReference);
}

/** A line may have been explained before its notice came, under another reference or none. Each accounts for one notice. */
async function lineOf(context: ReadContext, credit: BankCredit): Promise<Line | undefined> {
  const { amount, paymentReference: written, bankReference } = credit;
  const lines = await context.tx
    .selectFrom('statementLines as l')
    .selectAll()
    .select(
      sql<string | null>`(select client_id from bank_credits where bank_reference = l.credit_reference)`.as(
        'clientId',
      ),
    )
    .where((where) => where.and({ currency: amount.currency, minor: amount.minor }))
    .where(
      sql<boolean>`notice_reference is null and minor > 0 and day >= ${context.now}::timestamptz::date - ${NEAR_DAYS}::integer
        and (credit_reference is not null or status = 'matched' and repeats is null)
        and not exists (select from statement_lines as other where other.notice_reference = l.credit_reference)`,
    )
    .orderBy('seq')
    .execute();
  if (lines.length === 0) return undefined;
  const owner = await ownerOf(context, particularsOf(credit));
  const namesOwner = (text: string) => quotedIn(text, ['CL', 'DP']).length > 0;
  return (
    lines.find((line) => line.bankReference === bankReference) ??
    // Two payers can both write "invoice".
    lines.find(
      (line) => repeats(textOf(line), written) && (namesOwner(written) || !namesOwner(textOf(line))),
    ) ??
    lines.find(({ clientId }) => typeof owner !== 'string' && clientId === owner.companyId)
  );
}

export async function receiveCreditNotice(context: CommandContext, credit: BankCredit): Promise<void> {
  const { tx } = context;
  const { bankReference } = credit;
  // A line that is being credited at this moment would otherwise be unseen, and so would this notice be to it.
  await takeTurn(context);
  if (await isKnown(context, bankReference)) return learnOrigin(context, credit);
  const line = await lineOf(context, credit);
  if (line) {
    await tx
      .updateTable('statementLines')
      .set({ noticeReference: bankReference })
      .where('id', '=', line.id)
      .execute();
    context.changed({
      type: 'reconciliation.noticed',
      id: line.id,
      staffOnly: true,
      after: { bankReference },
    });
    return retell(context, line, credit);
  }

  const verdict = await explain(context, particularsOf(credit), { isNotice: true });
  if (verdict.is === 'unexpected') return receiveBankCredit(context, credit);
  if (verdict.is === 'doubt') return receiveBankCredit(context, credit, verdict.reason);
  const [first] = verdict.is === 'expected' ? verdict.items : [];
  if (first?.kind === 'confirmed') return reportDeposit(context, first.sourceId, credit);
  const entries = verdict.is === 'expected' ? await realise(context, verdict.items, credit.amount) : [];
  await noteCredit(context, credit, verdict.reason);
  await tx
    .updateTable('bookEntries')
    .set({ noticeReference: bankReference })
    .where(sql<boolean>`id = any(${entries.map(({ id }) => id)})`)
    .execute();
}
