import { chunk, groupBy } from 'es-toolkit/array';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import {
  forEachRecord,
  forEachSet,
  reaction,
  SET_SIZE,
  setReaction,
  type Job,
} from '#gateway/platform/jobs/job';
import type { Bank } from '../bank-formats/index.js';
import { fundsArrived, HOLD_EASED } from '../../money/funding/index.js';
import {
  CLIENT_ANSWERED,
  CLIENT_QUESTIONED,
  decidedOn,
  SCREEN_AGAIN,
  STOP_LIFTED,
} from '../../compliance/monitoring/index.js';
import { frozenAfterRelease, unfreeze } from './commands/freeze.js';
import { takeArrivedFunds } from './commands/fund.js';
import { askForMissingDetails } from './commands/give-details.js';
import { applyAlertDecision, screenPayments } from './commands/screen.js';
import { unbindPayments } from './commands/unbind.js';
import { mayLeave } from './leaving.js';
import type { Payment } from './payment.js';
import { RESUMED, sendToBank } from './sending.js';

const released = ({ tx }: ReadContext) =>
  tx.selectFrom('payments').select(['id', 'companyId']).where('status', '=', 'sending');

function announce(
  context: CommandContext,
  type: string,
  found: readonly Pick<Payment, 'id' | 'companyId'>[],
) {
  for (const { id, companyId } of found)
    context.changed({ type, id, ownerId: companyId, sight: 'settlement', staffOnly: true });
}

/** Offers the bank again what was released, and may have had to wait. */
async function resumeSending(context: CommandContext, companyId?: string): Promise<void> {
  const all = released(context);
  announce(context, RESUMED, await (companyId ? all.where('companyId', '=', companyId) : all).execute());
}

/** Takes off settlement's open lists what can no longer leave. */
async function showWaiting(context: CommandContext, companyId: string): Promise<void> {
  const waiting = released(context).where((where) =>
    where('companyId', '=', companyId).and(where.not(mayLeave())),
  );
  announce(context, 'payment.waiting', await waiting.execute());
}

const followPayeeDecision: Job = {
  name: 'follow a decision on a payee',
  queue: 'reactions',
  on: [decidedOn('party'), STOP_LIFTED],
  async perform(runner, tenantId) {
    await forEachRecord(runner, tenantId, 'follow a decision on a payee', frozenAfterRelease, unfreeze);
  },
};

async function notYetReleased({ tx }: ReadContext): Promise<string[][]> {
  const rows = await tx
    .selectFrom('payments')
    .select(['id', 'companyId'])
    .where('status', 'in', ['screening', 'awaitingAuthorisation'])
    .orderBy('seq')
    .execute();
  return Object.values(groupBy(rows, (row) => row.companyId)).flatMap((own) =>
    chunk(
      own.map((row) => row.id),
      SET_SIZE,
    ),
  );
}

const screenAgain: Job = {
  name: 'screen payments again',
  queue: 'bulk',
  on: [SCREEN_AGAIN, 'company.activated'],
  async perform(runner, tenantId) {
    const sets = await runner.read(tenantId, SYSTEM, notYetReleased);
    await forEachSet(runner, tenantId, 'screen payment', sets, screenPayments);
  },
};

export function paymentJobs(bank: Bank | undefined): Job[] {
  return [
    reaction('fund payment', [fundsArrived('payment')], takeArrivedFunds),
    setReaction('screen payment', ['payment.funded', 'payment.due'], screenPayments, 'screening'),
    reaction('apply alert decision', [decidedOn('payment')], applyAlertDecision, 'screening'),
    setReaction('ask for missing details', ['payment.released', 'payment.moved'], askForMissingDetails),
    followPayeeDecision,
    reaction('unbind payments', ['conversion.closedOut'], unbindPayments),
    reaction(
      'resume sending',
      ['company.activated', 'company.unfrozen', 'company.defaultLifted', CLIENT_ANSWERED, HOLD_EASED],
      resumeSending,
    ),
    reaction('resume sending to an account', [STOP_LIFTED], (context) => resumeSending(context)),
    reaction(
      'show waiting payments',
      ['company.frozen', 'company.defaultDeclared', CLIENT_QUESTIONED],
      showWaiting,
    ),
    screenAgain,
    sendToBank(bank),
  ];
}
