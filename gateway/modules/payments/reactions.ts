import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { forEachRecord, reaction, type Job } from '#gateway/platform/jobs/job';
import type { Bank, BankInstruction } from '../banking/index.js';
import { getCompany } from '../clients/index.js';
import { fundsArrived } from '../funding/index.js';
import { decidedOn, SCREEN_AGAIN } from '../monitoring/index.js';
import { takeArrivedFunds } from './commands/create.js';
import { recordBankAnswer } from './commands/record-outcome.js';
import { applyAlertDecision, screenPayment } from './commands/screen.js';
import { unbindPayments } from './commands/unbind.js';
import { payments } from './store.js';

async function instructionFor(context: ReadContext, id: string): Promise<BankInstruction | undefined> {
  const { status, bankReference, companyId, currency, minor, payee, reference, referenceNo, chargeType } =
    await payments.get(context, id);
  if (status !== 'sending' || bankReference === null) return undefined;
  const payerName = (await getCompany(context, companyId)).name;
  return {
    reference: bankReference,
    amount: { currency, minor },
    payerName,
    payee,
    chargeType,
    remittance: reference ?? referenceNo,
  };
}

function sendToBank(bank: Bank | undefined): Job {
  return {
    name: 'send payment to bank',
    queue: 'bank',
    on: ['payment.released'],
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

async function notYetReleased({ tx }: ReadContext): Promise<string[]> {
  const rows = await tx
    .selectFrom('payments')
    .select('id')
    .where('status', 'in', ['screening', 'awaitingAuthorisation'])
    .orderBy('seq')
    .execute();
  return rows.map((row) => row.id);
}

const screenAgain: Job = {
  name: 'screen payments again',
  queue: 'reactions',
  on: [SCREEN_AGAIN],
  perform: (runner, tenantId) =>
    forEachRecord(runner, tenantId, 'screen payment', notYetReleased, screenPayment),
};

export function paymentJobs(bank: Bank | undefined): Job[] {
  return [
    reaction('fund payment', [fundsArrived('payment')], takeArrivedFunds),
    reaction('screen payment', ['payment.funded', 'payment.due'], screenPayment),
    reaction('apply alert decision', [decidedOn('payment')], applyAlertDecision),
    reaction('unbind payments', ['conversion.closedOut'], unbindPayments),
    screenAgain,
    sendToBank(bank),
  ];
}
