// Hands released payments to a connected bank. Other channels' payments wait for a file, or for a person.
import { chunk } from 'es-toolkit/array';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { isAmong } from '#gateway/platform/db/sets';
import { idsOf, SET_SIZE, type Job, type JobRunner } from '#gateway/platform/jobs/job';
import type { Bank, BankInstruction } from '../bank-formats/index.js';
import { recordBankAnswers } from './commands/record-outcome.js';
import { lockLeaving } from './leaving.js';
import { instructionOf } from './payment.js';

export const RESUMED = 'payment.resumed';

const SEND = 'send payment to bank';
/** Those that are cleared to leave together are all sent at once, so that none waits on a check that has gone stale. */
const SENT_AT_ONCE = 10;

interface Outgoing {
  readonly id: string;
  readonly instruction: BankInstruction;
}

async function outgoingAmong({ tx }: ReadContext, ids: readonly string[]): Promise<Outgoing[]> {
  const found = await tx
    .selectFrom('payments')
    .innerJoin('channels', 'channels.id', 'payments.channelId')
    .selectAll('payments')
    .select('channels.rail')
    .where(isAmong('payments.id', ids))
    .where('payments.status', '=', 'sending')
    .where('channels.delivery', '=', 'connected')
    .orderBy('payments.seq')
    .execute();
  return found.map(({ rail, ...payment }) => ({
    id: payment.id,
    instruction: { ...instructionOf(payment), rail },
  }));
}

/** Gives those that may still go. From then on the bank may have them, so they can no longer be moved. */
async function offer(context: CommandContext, wanted: readonly Outgoing[]): Promise<Outgoing[]> {
  const free = await lockLeaving(
    context,
    wanted.map(({ id }) => id),
  );
  const current = await outgoingAmong(context, [...free]);
  const offered = wanted.filter(({ instruction: { reference, rail } }) =>
    current.some(({ instruction }) => instruction.reference === reference && instruction.rail === rail),
  );
  if (offered.length > 0)
    await context.tx
      .insertInto('bankOffers')
      .values(offered.map(({ instruction }) => ({ bankReference: instruction.reference })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  return offered;
}

async function send(bank: Bank, runner: JobRunner, tenantId: string, outgoing: readonly Outgoing[]) {
  // An earlier attempt may have reached the bank and lost its answer, so ask before sending.
  const known = await Promise.all(
    outgoing.map(({ instruction }) => bank.enquire(tenantId, instruction.reference)),
  );
  const unknown = outgoing.filter((_, at) => !known[at]);
  const offered =
    unknown.length > 0 ? await runner.runAsSystem(tenantId, SEND, (context) => offer(context, unknown)) : [];
  // Every call has ended before any is tried again.
  const results = await Promise.allSettled(
    outgoing.map(async (each, at) => {
      const answer = offered.includes(each) ? await bank.send(tenantId, each.instruction) : known[at];
      return answer ? [{ id: each.id, reference: each.instruction.reference, answer }] : [];
    }),
  );
  const answers = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  if (answers.length > 0)
    await runner.runAsSystem(tenantId, 'record bank answer', (context) =>
      recordBankAnswers(context, answers),
    );
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

export function sendToBank(bank: Bank | undefined): Job {
  return {
    name: SEND,
    queue: 'bank',
    on: ['payment.released', 'payment.moved', 'payment.correctionRejected', 'payment.debitCleared', RESUMED],
    setSize: SET_SIZE,
    async perform(runner, tenantId, event) {
      const outgoing = await runner.read(tenantId, SYSTEM, (context) => outgoingAmong(context, idsOf(event)));
      if (outgoing.length === 0) return;
      if (!bank) throw new Error('No bank is connected.');
      for (const some of chunk(outgoing, SENT_AT_ONCE)) await send(bank, runner, tenantId, some);
    },
  };
}
