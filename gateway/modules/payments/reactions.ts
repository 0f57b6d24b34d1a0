import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { forEachRecord, reaction, type Job } from '#gateway/platform/jobs/job';
import type { Bank, BankInstruction } from '../banking/index.js';
import { getChannel } from '../channels/index.js';
import { getCompany } from '../clients/index.js';
import { fundsArrived } from '../funding/index.js';
import { decidedOn, SCREEN_AGAIN } from '../monitoring/index.js';
import { followPayeeDecision, isPayeeMatched, RESUMED } from './commands/freeze.js';
import { takeArrivedFunds } from './commands/fund.js';
import { recordBankAnswer } from './commands/record-outcome.js';
import { applyAlertDecision, screenPayment } from './commands/screen.js';
import { unbindPayments } from './commands/unbind.js';
import { instructionOf } from './payment.js';
import { payments } from './store.js';

/** Other channels' payments wait for a file, or for a person. */
async function instructionFor(
  context: ReadContext,
  id: string,
): Promise<(BankInstruction & { mustWait: boolean }) | undefined> {
  const payment = await payments.get(context, id);
  if (payment.status !== 'sending' || payment.channelId === null) return undefined;
  const { delivery, rail } = await getChannel(context, payment.channelId);
  if (delivery !== 'connected') return undefined;
  const mustWait =
    (await getCompany(context, payment.companyId)).status === 'frozen' ||
    (await isPayeeMatched(context, payment));
  return { ...instructionOf(payment), rail, mustWait };
}

/** Offers the bank what was released, but not yet sent, when the company was frozen. */
async function resumeSending(context: CommandContext, companyId: string): Promise<void> {
  const waiting = await context.tx
    .selectFrom('payments')
    .select('id')
    .where((where) => where.and({ companyId, status: 'sending' }))
    .execute();
  for (const { id } of waiting) context.changed({ type: RESUMED, id, ownerId: companyId, staffOnly: true });
}

function sendToBank(bank: Bank | undefined): Job {
  return {
    name: 'send payment to bank',
    queue: 'bank',
    on: ['payment.released', RESUMED],
    async perform(runner, tenantId, { id }) {
      const instruction = await runner.read(tenantId, SYSTEM, (context) => instructionFor(context, id));
      if (!instruction) return;
      if (!bank) throw new Error('No bank is connected.');
      // An earlier attempt may have reached the bank and lost its answer, so ask before sending.
      const known = await bank.enquire(tenantId, instruction.reference);
      if (!known && instruction.mustWait) return;
      const answer = known ?? (await bank.send(tenantId, instruction));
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
    reaction('follow a decision on a payee', [decidedOn('party')], followPayeeDecision),
    reaction('unbind payments', ['conversion.closedOut'], unbindPayments),
    reaction('resume sending', ['company.activated'], resumeSending),
    screenAgain,
    sendToBank(bank),
  ];
}
