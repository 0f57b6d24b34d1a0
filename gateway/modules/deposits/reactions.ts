import { isValidIdentifier } from '#shared/identifiers/check';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { forEachRecord, reaction, sweep, type Job, type Schedule } from '#gateway/platform/jobs/job';
import type { Bank, BankInstruction } from '../banking/index.js';
import { decidedOn, SCREEN_AGAIN } from '../monitoring/index.js';
import { tenantOf, todayOf } from '../tenants/index.js';
import { reviewDeposit, screenLatePayer } from './commands/admit.js';
import { remindOfDeposit } from './commands/announce.js';
import { clearDebit } from './commands/debit.js';
import { recordBankAnswer } from './commands/refund-outcome.js';
import { screenRefundedPayer } from './commands/refund.js';
import { refunds } from './store.js';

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
    on: ['refund.approved'],
    async perform(runner, tenantId, { id }) {
      const instruction = await runner.read(tenantId, SYSTEM, (context) => instructionFor(context, id));
      if (!instruction) return;
      if (!bank) throw new Error('No bank is connected.');
      // An earlier attempt may have reached the bank and lost its answer, so ask before sending.
      const answer =
        (await bank.enquire(tenantId, instruction.reference)) ?? (await bank.send(tenantId, instruction));
      await runner.runAsSystem(tenantId, 'record bank answer', (context) =>
        recordBankAnswer(context, id, answer),
      );
    },
  };
}

/** Staff had credited them, and screening could not run when the bank named the payer. */
async function withUnscreenedPayer({ tx }: ReadContext): Promise<string[]> {
  return idsOf(
    await tx
      .selectFrom('deposits')
      .innerJoin('movements', 'movements.id', 'deposits.id')
      .select('deposits.id')
      .where('deposits.status', '=', 'completed')
      .whereRef('deposits.payerName', 'is distinct from', 'movements.counterpartyName')
      .execute(),
  );
}

const screenLatePayers: Job = {
  name: 'screen late payers',
  queue: 'reactions',
  on: [SCREEN_AGAIN],
  perform: (runner, tenantId) =>
    forEachRecord(runner, tenantId, 'screen late payer', withUnscreenedPayer, screenLatePayer),
};

async function withRefundWaiting({ tx }: ReadContext): Promise<string[]> {
  return idsOf(
    await tx
      .selectFrom('refunds')
      .select('sourceId as id')
      .where('status', '=', 'pendingApproval')
      .where('kind', 'in', ['refund', 'overpayment'])
      .execute(),
  );
}

const screenRefundsAgain: Job = {
  name: 'screen refunds again',
  queue: 'reactions',
  on: [SCREEN_AGAIN],
  perform: (runner, tenantId) =>
    forEachRecord(runner, tenantId, 'screen refund', withRefundWaiting, screenRefundedPayer),
};

export function depositJobs(bank: Bank | undefined): Job[] {
  return [
    reaction('review deposit', [decidedOn('deposit')], reviewDeposit),
    reaction('screen refund', ['deposit.refundRequested'], screenRefundedPayer),
    screenLatePayers,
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
