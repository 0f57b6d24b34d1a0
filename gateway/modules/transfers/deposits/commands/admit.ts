// The one way from our bank account into a wallet: through screening, the monitoring rules and the company's status.
import { money, type Money } from '#shared/money/money';
import type { Party } from '#shared/modules/compliance/screening/party';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { isExpectedPayer } from '../../bank-accounts/index.js';
import { getCompany, type Company } from '../../../parties/clients/index.js';
import { meetRequests } from '../../../money/funding/index.js';
import { house, post, transfer, wallet, type Account } from '../../../money/ledger/index.js';
import { findLatestAlertOn, monitorMovement, type Verdict } from '../../../compliance/monitoring/index.js';
import { cashOf } from '../cash.js';
import { advance, isUnderReview, type Deposit } from '../deposit.js';
import { tellClient, tellSettlement } from '../notices.js';
import { tracesOf } from '../origin.js';
import { payerOf, possiblePayersOf } from '../possible-payers.js';
import { draftRefund } from '../refund.js';
import { deposits, refunds } from '../store.js';
import { holdWhileTicketed } from './hold-credited.js';

const CANNOT_RECEIVE: readonly Company['status'][] = ['frozen', 'pendingApproval', 'pendingActivation'];

const arrivedIn = (deposit: Deposit): Money => money(deposit.currency, deposit.arrivedMinor ?? deposit.minor);
const bySystem = ({ now }: CommandContext) => ({ actor: SYSTEM, now });

/** Only its coming from the bank can be dated back. */
const dayOf = (deposit: Deposit, from: Account) => (from.kind === 'bank' ? deposit.valueDate : null);

/** Where the money of a deposit under review is. */
export const holdingAccountOf = ({ review }: Deposit): Account =>
  house(review === 'frozen' ? 'frozenDeposits' : 'heldDeposits');

function customerOf({ tx }: ReadContext, virtualAccountId: string) {
  return tx
    .selectFrom('virtualAccounts')
    .innerJoin('customers', 'customers.id', 'virtualAccounts.customerId')
    .select(['customers.id as recordId', 'customers.name', 'customers.countryCode'])
    .select(['customers.dateOfBirth as birthDate', 'customers.identifier as idNumber'])
    .where('virtualAccounts.id', '=', virtualAccountId)
    .executeTakeFirst();
}

/** Money for a money-service business's customer is expected from anyone, and the customer is screened too. */
async function monitor(
  context: CommandContext,
  deposit: Deposit,
  company: Company,
  others: readonly Party[] = [],
): Promise<Verdict> {
  const { id, referenceNo, companyId, payerName, payerAccount, virtualAccountId } = deposit;
  const customer = virtualAccountId === null ? undefined : await customerOf(context, virtualAccountId);
  const { parties, note } = await possiblePayersOf(context, deposit);
  return monitorMovement(context, {
    kind: 'deposit',
    id,
    referenceNo,
    companyId,
    amount: arrivedIn(deposit),
    counterparty: payerOf(deposit),
    countries: Object.values(tracesOf(deposit)).flat(),
    payerWhitelisted:
      payerName === null || customer
        ? undefined
        : await isExpectedPayer(context, company, payerName, payerAccount),
    otherParties: [...(customer ? [{ role: 'customer' as const, ...customer }] : []), ...parties, ...others],
    note,
  });
}

async function credit(context: CommandContext, deposit: Deposit, from: Account): Promise<Deposit> {
  const { id, companyId, currency } = deposit;
  const passed: Deposit =
    deposit.review === null
      ? deposit
      : { ...advance(deposit, 'approved', bySystem(context)), review: 'approved' };
  const credited = {
    ...advance(passed, 'credited', bySystem(context)),
    minor: arrivedIn(deposit).minor,
    isVisible: true,
  };
  await post(
    context,
    { kind: 'deposit', id, step: 'credited' },
    [transfer(from, wallet(companyId, 'available'), money(currency, credited.minor))],
    dayOf(deposit, from),
  );
  await meetRequests(context, companyId, currency);
  await tellClient(context, credited, 'credited');
  return credited;
}

async function hold(
  context: CommandContext,
  deposit: Deposit,
  from: Account,
  review: 'waiting' | 'held' | 'frozen',
  note: string,
): Promise<Deposit> {
  if (deposit.review === review) return deposit;
  const next = {
    ...advance(deposit, review === 'frozen' ? 'frozen' : 'held', bySystem(context), note),
    review,
  };
  const to = holdingAccountOf(next);
  if (to.kind !== from.kind)
    await post(
      context,
      { kind: 'deposit', id: deposit.id, turn: next.timeline.length },
      [transfer(from, to, arrivedIn(deposit))],
      dayOf(deposit, from),
    );
  return next;
}

/** The money stays held until the settlement team has sent it back. */
export async function requestReturn(
  context: CommandContext,
  deposit: Deposit,
  reason: string,
): Promise<void> {
  const payerName = deposit.payerName ?? (await getCompany(context, deposit.companyId)).name;
  const refund = await refunds.insert(
    context,
    draftRefund('rejection', deposit, { ...arrivedIn(deposit), payerName, reason }, bySystem(context)),
  );
  await tellSettlement(context, '{{amount}} must go back to its payer ({{reference}})', refund, 'refund');
}

async function reject(context: CommandContext, deposit: Deposit, ticket: string): Promise<Deposit> {
  const rejected = advance(
    advance(deposit, 'rejected', bySystem(context), ticket),
    'sentBack',
    bySystem(context),
  );
  await requestReturn(context, deposit, 'The transfer could not be accepted');
  if (deposit.isVisible) await tellClient(context, deposit, 'sentBack');
  return { ...rejected, review: 'rejected' };
}

async function screen(
  context: CommandContext,
  deposit: Deposit,
  from: Account,
  { isReleased = false, others }: { isReleased?: boolean; others?: readonly Party[] },
): Promise<Deposit> {
  const company = await getCompany(context, deposit.companyId);
  const verdict = isReleased ? 'clear' : await monitor(context, deposit, company, others);
  if (verdict === 'held') return hold(context, deposit, from, 'held', 'Compliance has a ticket');
  if (verdict === 'wait') return hold(context, deposit, from, 'waiting', 'Screening cannot run');
  if (CANNOT_RECEIVE.includes(company.status))
    return hold(context, deposit, from, 'waiting', 'The client is frozen, or not yet active');
  return credit(context, deposit, from);
}

/** Takes money that has arrived into the wallet, or holds it. The caller has locked the company, and saves the result. */
export async function admit(
  context: CommandContext,
  deposit: Deposit,
  arrivedMinor: bigint,
  from?: Account,
  others: readonly Party[] = [],
): Promise<Deposit> {
  return screen(context, { ...deposit, arrivedMinor }, from ?? (await cashOf(context, deposit)), { others });
}

async function afterDecision(context: CommandContext, deposit: Deposit): Promise<Deposit> {
  const alert = await findLatestAlertOn(context, deposit.id);
  if (alert?.status === 'rejected') return reject(context, deposit, alert.referenceNo);
  if (alert?.status === 'frozen')
    return hold(context, deposit, holdingAccountOf(deposit), 'frozen', alert.referenceNo);
  return screen(context, deposit, holdingAccountOf(deposit), { isReleased: alert?.status === 'released' });
}

/** For money that is already in the books, whose payer has since been named or listed. The caller saves the result. */
export async function screenAgain(
  context: CommandContext,
  deposit: Deposit,
  others: readonly Party[] = [],
): Promise<Deposit> {
  await monitor(context, deposit, await getCompany(context, deposit.companyId), others);
  return holdWhileTicketed(context, deposit);
}

/** Brings a deposit up to date with its ticket and its company. */
export async function reviewDeposit(context: CommandContext, id: string): Promise<void> {
  const deposit = await deposits.lock(context, id);
  const next = isUnderReview(deposit)
    ? await afterDecision(context, deposit)
    : await holdWhileTicketed(context, deposit);
  if (next !== deposit) await deposits.update(context, deposit, next);
}
