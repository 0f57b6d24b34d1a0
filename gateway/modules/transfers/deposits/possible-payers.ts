// Who may have sent a deposit's money, while the bank has not said so for certain.
import { filterAsync } from 'es-toolkit/array';
import { sql } from 'kysely';
import type { Party } from '#shared/modules/compliance/screening/party';
import { IN_SUSPENSE } from '#shared/modules/transfers/deposits/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import { takenBy } from '#gateway/platform/records/lifecycle';
import { referencesIn } from '#gateway/platform/records/reference';
import { UNNAMED_PAYER } from '../bank-formats/index.js';
import { listedNamesIn } from '../../compliance/screening/index.js';
import type { BankLine } from './bank-line.js';
import { BANK_REPORTS_WITHIN_MS, wasConfirmedNear, type Deposit } from './deposit.js';
import { tracesOf } from './origin.js';
import { ownerOf } from './owner.js';

const IN_TURN = { concurrency: 1 };

type Payer = Pick<Deposit, 'payerName' | 'payerAccount'> & Partial<Pick<Deposit, 'payerDetails'>>;

export const payerOf = ({ payerName, payerAccount, payerDetails }: Payer): Party | null =>
  payerName === null
    ? null
    : {
        role: 'payer',
        name: payerName,
        countryCode: payerDetails?.countryCode || tracesOf({ payerAccount, payerDetails }).bank[0],
        account: payerAccount,
        bankName: payerDetails?.bankName,
        bankCode: payerAccount ? undefined : payerDetails?.bankCode,
      };

type Reported = Payer & Pick<BankLine, 'paymentReference'>;

/** Many statements have no column for the payer, whose name is then somewhere in the text. */
export async function payersInText(context: ReadContext, line: Reported): Promise<Party[]> {
  const names = line.payerName === UNNAMED_PAYER ? await listedNamesIn(context, line.paymentReference) : [];
  return names.flatMap((payerName) => payerOf({ ...line, payerName }) ?? []);
}

/** For a line that is not the deposit's own, so that its named payer is not screened already. */
export async function payersOn(context: ReadContext, line: Reported): Promise<Party[]> {
  return [payerOf(line) ?? [], await payersInText(context, line)].flat();
}

const awaitsLine = ({ bankReference, arrivedMinor, method }: Deposit) =>
  bankReference === null && arrivedMinor !== null && method !== 'directDebit';

async function mayBeMoneyOf(context: ReadContext, line: BankLine, deposit: Deposit): Promise<boolean> {
  if (line.status === 'matched' && line.clientId !== deposit.companyId) return false;
  if (referencesIn(line.paymentReference, 'DP').includes(deposit.referenceNo)) return true;
  if (line.currency !== deposit.currency) return false;
  const fee = (deposit.arrivedMinor ?? 0n) - line.minor;
  // Banks' charges rarely take half. A line that names no client must be far closer, or strangers' money would be held.
  if (fee < 0n || fee > line.minor || !wasConfirmedNear(deposit, line.createdAt)) return false;
  if (line.status === 'matched' || fee <= line.minor / 19n) return true;
  const owner = await ownerOf(context, line);
  return typeof owner !== 'string' && owner.companyId === deposit.companyId;
}

/** The deposits that staff credited by hand, and that this line may be although it was not taken for them. */
export async function depositsResembling(context: ReadContext, line: BankLine): Promise<Deposit[]> {
  const found = await context.tx
    .selectFrom('deposits')
    .selectAll()
    .where('bankReference', 'is', null)
    .where(
      sql<boolean>`(currency = ${line.currency} and arrived_minor between ${line.minor} and ${line.minor * 2n}
        or reference_no = any(${referencesIn(line.paymentReference, 'DP')}))`,
    )
    .execute();
  return filterAsync(found.filter(awaitsLine), (deposit) => mayBeMoneyOf(context, line, deposit), IN_TURN);
}

/** Lines in suspense, and those that went to the client as other money on the bank's word alone. */
async function linesResembling(context: ReadContext, deposit: Deposit): Promise<BankLine[]> {
  const lines = context.tx.selectFrom('bankCredits').selectAll();
  const since = new Date(deposit.createdAt.getTime() - BANK_REPORTS_WITHIN_MS);
  const found = await lines
    .where('status', 'in', IN_SUSPENSE)
    .unionAll(
      lines.where(
        sql<boolean>`status = 'matched' and deposit_id in (
          select id from deposits where company_id = ${deposit.companyId} and currency = ${deposit.currency}
            and created_at >= ${since} and not timeline @> '[{"step": "confirmed"}]')`,
      ),
    )
    .execute();
  return filterAsync(found, (line) => mayBeMoneyOf(context, line, deposit), IN_TURN);
}

/** The parties to screen beside the deposit's own payer, and a note that tells compliance why. */
export async function possiblePayersOf(
  context: ReadContext,
  deposit: Deposit,
): Promise<{ parties: Party[]; note?: string }> {
  const { bankReference, payerName } = deposit;
  if (bankReference !== null && (payerName === UNNAMED_PAYER || takenBy(deposit, 'confirmed').length > 0)) {
    const line = await context.tx
      .selectFrom('bankCredits')
      .selectAll()
      .where('bankReference', '=', bankReference)
      .executeTakeFirst();
    return { parties: line ? await payersInText(context, line) : [] };
  }
  const lines = awaitsLine(deposit) ? await linesResembling(context, deposit) : [];
  const parties = [];
  for (const line of lines) parties.push(...(await payersOn(context, line)));
  const notes = lines.map((line) => `${line.referenceNo}, from ${line.payerName}, may be this money`);
  return { parties, note: notes.join('. ') };
}
