import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { forEachRecord, reaction, type Job } from '#gateway/platform/jobs/job';
import type { Bank, BankInstruction } from '../banking/index.js';
import { getChannel } from '../channels/index.js';
import { fundsArrived } from '../funding/index.js';
import { decidedOn, SCREEN_AGAIN } from '../monitoring/index.js';
import { takeArrivedFunds } from './commands/fund.js';
import { recordBankAnswer } from './commands/record-outcome.js';
import { applyAlertDecision, screenPayment } from './commands/screen.js';
import { unbindPayments } from './commands/unbind.js';
import { instructionOf } from './payment.js';
import { payments } from './store.js';

/** Other channels' payments wait for a file, or for a person. */
async function instructionFor(context: ReadContext, id: string): Promise<BankInstruction | undefined> {
  const payment = await payments.get(context, id);
  if (payment.status !== 'sending' || payment.channelId === null) return undefined;
  const { delivery, rail } = await getChannel(context, payment.channelId);
  return delivery === 'connected' ? { ...instructionOf(payment), rail } : undefined;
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
        recordBankAnswer(context, id, instruction.reference, answer),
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
  on: [SCREEN_AGAIN, 'company.activated'],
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
