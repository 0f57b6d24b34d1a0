import { chunk } from 'es-toolkit/array';
import { refusals } from '#shared/contract/refusal';
import { fittingInto, fundsRefusals } from '#shared/modules/transfers/channels/funds';
import { describeMoney, money } from '#shared/money/money';
import { restoreRefusals } from '#shared/modules/transfers/restores/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import {
  accountIdOf,
  fundsOf,
  getChannel,
  lockFundsOf,
  type AccountFunds,
  type Channel,
} from '../../channels/index.js';
import { lackingOn } from '../lacking.js';
import { isUncompared, lockLeaving, mayBeAtBank, mayLeave } from '../leaving.js';
import { isDebited, isFlagged } from '../paid-after-all.js';
import { advance, can, type Payment } from '../payment.js';
import { payments } from '../store.js';

const READ_AT_ONCE = 200;

const releasedOn = ({ tx }: CommandContext, channelId: string) =>
  tx
    .selectFrom('payments')
    .where((where) => where.and({ channelId, status: 'sending' }))
    .where(mayLeave())
    .orderBy('seq');

type Candidate = Pick<Payment, 'id' | 'referenceNo' | 'currency' | 'minor'>;

/** The payments that an account cannot cover, oldest first. */
export interface Shortfall {
  readonly account: AccountFunds;
  readonly payments: readonly Candidate[];
}

const fitting = (funds: readonly AccountFunds[]) =>
  fittingInto(funds.map(({ currency, available }) => [currency, available]));

const shortfallsIn = (funds: readonly AccountFunds[], leftOut: readonly Candidate[]): Shortfall[] =>
  funds
    .map((account) => ({
      account,
      payments: leftOut.filter(({ currency }) => currency === account.currency),
    }))
    .filter((shortfall) => shortfall.payments.length > 0);

export const amountLeftOut = ({ account, payments: leftOut }: Shortfall) =>
  money(
    account.currency,
    leftOut.reduce((sum, { minor }) => sum + minor, 0n),
  );

export function figuresOf(shortfall: Shortfall) {
  const { name, currency, available } = shortfall.account;
  return {
    account: name,
    available: describeMoney(money(currency, available)),
    amount: describeMoney(amountLeftOut(shortfall)),
  };
}

/** Those that lack something, or that their account cannot cover, take no place, so they never keep others out. */
async function chooseForFile(context: CommandContext, channel: Channel, funds: readonly AccountFunds[]) {
  const [taken, leftOut]: [Candidate[], Candidate[]] = [[], []];
  const fits = fitting(funds);
  for (let after = 0n; taken.length < channel.maxPerFile;) {
    const page = await releasedOn(context, channel.id)
      .select(['id', 'seq', 'referenceNo', 'currency', 'minor', 'payee', 'payer', 'purposeCode', 'uetr'])
      .where((where) => where.not(isUncompared))
      .where('seq', '>', after)
      .limit(READ_AT_ONCE)
      .execute();
    for (const payment of page) {
      if (
        taken.length < channel.maxPerFile &&
        lackingOn(channel, payment, payment.uetr !== null).length === 0
      )
        (fits(payment.currency, payment.minor) ? taken : leftOut).push(payment);
      after = payment.seq;
    }
    if (page.length < READ_AT_ONCE) break;
  }
  return { taken, leftOut };
}

export async function shortfallsOn(context: CommandContext, channel: Channel): Promise<Shortfall[]> {
  const funds = await fundsOf(context, channel.id);
  return shortfallsIn(funds, (await chooseForFile(context, channel, funds)).leftOut);
}

/** A file's worth of a channel's released payments that may leave and that fit their accounts, oldest first and locked. */
export async function lockReleased(
  context: CommandContext,
  channel: Channel,
): Promise<{ released: Payment[]; shortfalls: Shortfall[] }> {
  if (!(await releasedOn(context, channel.id).select('id').limit(1).executeTakeFirst()))
    return { released: [], shortfalls: [] };
  const { taken, leftOut } = await chooseForFile(context, channel, await fundsOf(context, channel.id));
  const restored =
    taken.length + leftOut.length === 0 &&
    (await releasedOn(context, channel.id)
      .select('referenceNo')
      .where(isUncompared)
      .limit(1)
      .executeTakeFirst());
  if (restored) throw restoreRefusals.comparisonNeeded({ reference: restored.referenceNo });
  const free = await lockLeaving(
    context,
    taken.map(({ id }) => id),
  );

  // Another file may have drawn on the same accounts meanwhile.
  const funds = await lockFundsOf(context, channel.id);
  const [fits, released]: [ReturnType<typeof fitting>, Payment[]] = [fitting(funds), []];
  const ids = taken.flatMap(({ id }) => (free.has(id) ? id : []));
  for (const some of chunk(ids, READ_AT_ONCE))
    for (const payment of await payments.getAll(context, some))
      if (can(payment, 'sentToBank') && payment.channelId === channel.id)
        (fits(payment.currency, payment.minor) ? released : leftOut).push(payment);
  return { released, shortfalls: shortfallsIn(funds, leftOut) };
}

/** Whether a person may now key it into the bank. */
async function isOfferedForKeying(context: CommandContext, payment: Payment): Promise<boolean> {
  const { id, channelId } = payment;
  return (
    can(payment, 'sentToBank') &&
    channelId !== null &&
    (await getChannel(context, channelId)).delivery === 'manual' &&
    (await lockLeaving(context, [id])).has(id)
  );
}

/** Whether a person may say that the bank has paid it, though it is not known to be sent. */
export async function mayBePaidUnseen(context: CommandContext, payment: Payment): Promise<boolean> {
  if (await isOfferedForKeying(context, payment)) return true;
  const { id } = payment;
  if (isFlagged(payment)) return isDebited(context, id);
  return (
    can(payment, 'sentToBank') &&
    (await mayBeAtBank(context, id)) &&
    (await lockLeaving(context, [id])).has(id)
  );
}

/** Its channel may have been given another account since its release. */
const asSent = (context: CommandContext, payment: Payment, accountId: string | null): Payment => ({
  ...advance(payment, 'sentToBank', context),
  accountId,
});

export function markSent(
  context: CommandContext,
  sent: readonly Payment[],
  accountIdIn: (currency: string) => string | null,
): Promise<void> {
  return payments.updateAll(
    context,
    sent.map((before) => ({ before, after: asSent(context, before, accountIdIn(before.currency)) })),
  );
}

export async function takeForKeying(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  const { channelId, currency, minor } = payment;
  if (channelId === null || !(await isOfferedForKeying(context, payment)))
    throw refusals.wrongStatus({ reference: payment.referenceNo });
  if (await mayBeAtBank(context, id))
    throw restoreRefusals.comparisonNeeded({ reference: payment.referenceNo });
  const account = (await lockFundsOf(context, channelId)).find((each) => each.currency === currency);
  if (account && minor > account.available)
    throw fundsRefusals.accountCannotPay(figuresOf({ account, payments: [payment] }));
  const accountId = await accountIdOf(context, channelId, currency);
  return payments.update(context, payment, asSent(context, payment, accountId));
}
