import { isValidIdentifier } from '#shared/identifiers/check';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { forEachRecord, reaction, sweep, type Job, type Schedule } from '#gateway/platform/jobs/job';
import type { Bank, BankInstruction } from '../bank-formats/index.js';
import { DEBT_PAID, HOLD_EASED } from '../../money/funding/index.js';
import { CLIENT_ANSWERED, decidedOn, SCREEN_AGAIN, STOP_LIFTED } from '../../compliance/monitoring/index.js';
import { tenantOf, todayOf } from '../../parties/tenants/index.js';
import { reviewDeposit } from './commands/admit.js';
import { remindOfDeposit } from './commands/announce.js';
import { clearDebit, releaseEarly } from './commands/debit.js';
import { recordBankAnswer } from './commands/refund-outcome.js';
import { mayLeave, screenRefundedPayer, unsentRefunds } from './commands/screen-refund.js';
import { rescreeningJobs } from './rescreen.js';
import { refunds } from './store.js';

const RESUMED = 'refund.resumed';

const idsOf = (rows: readonly { id: string }[]) => rows.map((row) => row.id);

async function instructionFor(context: ReadContext, id: string): Promise<BankInstruction | undefined> {
  const { status, byBank, referenceNo, sourceReferenceNo, currency, minor, payerName, payerAccount } =
    await refunds.get(context, id);
  if (status !== 'returnInitiated' || !byBank || payerAccount === null) return undefined;
  const tenant = await tenantOf(context);
  const { bankCode, accountNumber } = payerAccount;
  const countryCode = isValidIdentifier('iban', accountNumber)
    ? accountNumber.slice(0, 2)
    : isValidIdentifier('bic', bankCode)
      ? bankCode.slice(4, 6)
      : tenant.countryCode;
  return {
    reference: referenceNo,
    amount: { currency, minor },
    payerName: tenant.name,
    payee: {
      name: payerName,
      address: '',
      countryCode,
      bankName: '',
      bankCode,
      branchCode: '',
      method: 'bankAccount',
      accountNumber,
    },
    // Refunds carry no fee, so other banks' charges are ours.
    chargeType: 'OUR',
    remittance: `Refund ${sourceReferenceNo}`,
  };
}

function sendRefund(bank: Bank | undefined): Job {
  return {
    name: 'send refund to bank',
    queue: 'bank',
    on: ['refund.approved', RESUMED],
    async perform(runner, tenantId, { id }) {
      const instruction = await runner.read(tenantId, SYSTEM, (context) => instructionFor(context, id));
      if (!instruction) return;
      if (!bank) throw new Error('No bank is connected.');
      const isStillFree = async (context: CommandContext) =>
        mayLeave(context, await refunds.lock(context, id));
      // An earlier attempt may have reached the bank and lost its answer, so ask before sending.
      const known = await bank.enquire(tenantId, instruction.reference);
      if (!known && !(await runner.runAsSystem(tenantId, 'send refund to bank', isStillFree))) return;
      const answer = known ?? (await bank.send(tenantId, instruction));
      await runner.runAsSystem(tenantId, 'record bank answer', (context) =>
        recordBankAnswer(context, id, answer),
      );
    },
  };
}

/** Offers the bank again what was approved, and may have had to wait. */
async function resumeRefunds(context: CommandContext, companyId?: string): Promise<void> {
  const approved = unsentRefunds(context).where('status', '=', 'returnInitiated');
  for (const { id } of await (companyId ? approved.where('companyId', '=', companyId) : approved).execute())
    context.changed({ type: RESUMED, id, staffOnly: true });
}

async function withRefundWaiting(context: ReadContext): Promise<string[]> {
  return (await unsentRefunds(context).where('kind', '!=', 'suspense').execute()).map(
    ({ sourceId }) => sourceId,
  );
}

async function screenEnteredAccount(context: CommandContext, id: string): Promise<void> {
  const { kind, sourceId } = await refunds.get(context, id);
  if (kind !== 'suspense') await screenRefundedPayer(context, sourceId);
}

const screenRefundsAgain: Job = {
  name: 'screen refunds again',
  queue: 'bulk',
  on: [SCREEN_AGAIN],
  perform: (runner, tenantId) =>
    forEachRecord(runner, tenantId, 'screen refund', withRefundWaiting, screenRefundedPayer),
};

export function depositJobs(bank: Bank | undefined): Job[] {
  return [
    reaction('review deposit', [decidedOn('deposit')], reviewDeposit),
    reaction('screen refund', ['deposit.refundRequested'], screenRefundedPayer),
    reaction('screen the account of a refund', ['refund.accountEntered'], screenEnteredAccount),
    reaction(
      'resume refunds',
      ['company.activated', 'company.unfrozen', 'company.defaultLifted', CLIENT_ANSWERED, HOLD_EASED],
      resumeRefunds,
    ),
    reaction('resume all refunds', [SCREEN_AGAIN, STOP_LIFTED], (context) => resumeRefunds(context)),
    reaction('release debits early', [DEBT_PAID], releaseEarly),
    ...rescreeningJobs,
    screenRefundsAgain,
    sendRefund(bank),
  ];
}

async function waiting({ tx }: ReadContext): Promise<string[]> {
  return idsOf(
    await tx.selectFrom('deposits').select('id').where('review', '=', 'waiting').orderBy('seq').execute(),
  );
}

async function clearing(context: ReadContext): Promise<string[]> {
  return idsOf(
    await context.tx
      .selectFrom('deposits')
      .select('id')
      .where('clearsOn', '<=', await todayOf(context))
      .orderBy('seq')
      .execute(),
  );
}

/** The day on which it should have arrived is over. */
async function late(context: ReadContext): Promise<string[]> {
  return idsOf(
    await context.tx
      .selectFrom('deposits')
      .select('id')
      .where('status', '=', 'pendingFund')
      .where('remindOn', '<', await todayOf(context))
      .execute(),
  );
}

export const schedules: Schedule[] = [
  sweep('admit waiting deposits', 30_000, waiting, reviewDeposit),
  sweep('clear direct debits', 60_000, clearing, clearDebit),
  sweep('remind of deposits', 600_000, late, remindOfDeposit),
];
