import { randomUUID } from 'node:crypto';
import { chunk } from 'es-toolkit/array';
import { bankFileRefusals } from '#shared/modules/transfers/bank-files/contract';
import type { CalendarDate } from '#shared/calendar/date';
import { isFileFormat } from '#shared/modules/transfers/channels/channel';
import { fundsRefusals } from '#shared/modules/transfers/channels/funds';
import { amountOf, money } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import { insertAll } from '#gateway/platform/db/sets';
import type { FileContent } from '#gateway/platform/files/file';
import { storeFile } from '#gateway/platform/files/store';
import { SET_SIZE } from '#gateway/platform/jobs/job';
import { newReference } from '#gateway/platform/records/reference';
import { ABA_MAX_MINOR, groupOf, isLegible, writeAba, writePain001 } from '../bank-formats/index.js';
import { capitalAccounts, knownAccountOf, type CapitalAccount } from '../capital-accounts/index.js';
import { accountsOf, debtorFor, getChannel, sendDateOf, type Channel } from '../channels/index.js';
import { figuresOf, instructionOf, lockReleased, markSent, type Payment } from '../payments/index.js';
import { calendarOf } from '../../market/pricing/index.js';
import { leftOutBy } from './shortfalls.js';
import type { BankFile } from './store.js';

/** The first payments whose total an ABA file can state. */
function withinAbaTotal(payments: readonly Payment[]): Payment[] {
  let total = 0n;
  return payments.filter((payment) => (total += payment.minor) <= ABA_MAX_MINOR);
}

/** By currency, the accounts that the channel is known to pay from. */
async function knownAccountsOf(
  context: CommandContext,
  channelId: string,
): Promise<Map<string, CapitalAccount>> {
  const placed = await accountsOf(context, channelId);
  const known = (await capitalAccounts(context)).filter(
    ({ id, currency }) => id === knownAccountOf(placed.get(currency)),
  );
  return new Map(known.map((account) => [account.currency, account]));
}

function write(
  { delivery, rail, aba, debtor, accounts }: Channel,
  known: ReadonlyMap<string, CapitalAccount>,
  payments: readonly Payment[],
  messageId: string,
  executionDate: CalendarDate,
  now: Date,
): FileContent {
  if (delivery === 'aba' && aba) {
    const items = payments.map(({ payee, minor, reason, reference, referenceNo }) => ({
      kind: reason === 'salary' ? ('salary' as const) : ('credit' as const),
      bsb: payee.bankCode,
      accountNumber: payee.accountNumber,
      name: payee.name,
      minor,
      reference: reference && isLegible(reference) ? reference : referenceNo,
    }));
    return {
      name: `${messageId}.aba`,
      contentType: 'text/plain',
      content: writeAba({ sender: aba, description: messageId, date: executionDate, items }),
    };
  }
  if ((delivery !== 'pain.001.001.09' && delivery !== 'pain.001.001.03') || !debtor)
    throw bankFileRefusals.notAFileChannel();
  const content = writePain001({
    format: delivery,
    messageId,
    createdAt: now,
    executionDate,
    rail,
    initiator: debtor,
    debtorOf: (currency) => debtorFor(debtor, accounts, currency, known.get(currency)),
    instructions: payments.map(instructionOf),
  });
  return { name: `${messageId}.xml`, contentType: 'application/xml', content };
}

function goesBySepa({ rail, debtor, accounts }: Channel, payment: Payment): boolean {
  return (
    debtor !== null &&
    groupOf(instructionOf(payment), { rail, debtorOf: (currency) => debtorFor(debtor, accounts, currency) })
      .isSepa
  );
}

function totalsOf(payments: readonly Payment[]): BankFile['totals'] {
  return [...new Set(payments.map((payment) => payment.currency))].sort().map((currency) => {
    const minor = payments.reduce(
      (sum, payment) => sum + (payment.currency === currency ? payment.minor : 0n),
      0n,
    );
    return { currencyCode: currency, amount: amountOf(money(currency, minor)) };
  });
}

export async function createBankFile(context: CommandContext, channelId: string): Promise<BankFile> {
  const { tx, now, actor } = context;
  const channel = await getChannel(context, channelId);
  const format = channel.delivery;
  if (!isFileFormat(format)) throw bankFileRefusals.notAFileChannel();
  const { released, shortfalls } = await lockReleased(context, channel);
  const [short] = shortfalls;
  if (released.length === 0)
    throw short ? fundsRefusals.accountCannotPay(figuresOf(short)) : bankFileRefusals.nothingToFile();

  // A file has one date, so a currency whose holiday puts it later waits for a file of its own.
  const { isHoliday } = await calendarOf(context);
  const dates = new Map(
    totalsOf(released).map(({ currencyCode }) => [
      currencyCode,
      sendDateOf(channel, currencyCode, null, now, isHoliday),
    ]),
  );
  const executionDate = [...dates.values()].reduce((one, other) => (one < other ? one : other));
  const due = released.filter((payment) => dates.get(payment.currency) === executionDate);
  const payments = format === 'aba' ? withinAbaTotal(due) : due;

  const [referenceNo, known] = [newReference('BF'), await knownAccountsOf(context, channelId)];
  const attachment = await storeFile(
    context,
    write(channel, known, payments, referenceNo, executionDate, now),
  );
  const totals = totalsOf(payments);
  const file = {
    id: randomUUID(),
    referenceNo,
    channelId,
    format,
    attachment,
    executionDate,
    payments: payments.length,
    totals,
    leftOut: shortfalls.map(leftOutBy),
    createdBy: actor.name,
    createdAt: now,
  };
  await tx
    .insertInto('bankFiles')
    .values({
      ...file,
      attachment: JSON.stringify(attachment),
      totals: JSON.stringify(totals),
      leftOut: JSON.stringify(file.leftOut),
    })
    .execute();
  for (const some of chunk(payments, SET_SIZE)) {
    const rows = some.map((payment) => ({
      bankReference: instructionOf(payment).reference,
      fileId: file.id,
      paymentId: payment.id,
      currency: payment.currency,
      isSepa: goesBySepa(channel, payment),
    }));
    await insertAll(tx, { table: 'bankFileItems', rows });
    await markSent(context, some, (currency) => known.get(currency)?.id ?? null);
  }
  context.changed({ type: 'bankFile.created', id: file.id, after: file });
  return file;
}
