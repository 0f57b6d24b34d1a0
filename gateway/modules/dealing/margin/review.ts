import { money } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany, setStop, type Company } from '../../parties/clients/index.js';
import { meetRequests, meetWaitingPayments } from '../../money/funding/index.js';
import { post, transfer, wallet, walletOf } from '../../money/ledger/index.js';
import { assessorOf } from './assess.js';
import { clientOf } from './book/clients.js';
import { heldMinorOf, type MarginCall } from './margin-call.js';
import { tellOfCall, tellOfStop } from './notices.js';
import { marginCalls } from './store.js';

/** Saves the call, and brings the company's collateral to what the call says is held. */
export async function saveCall(
  context: CommandContext,
  company: Company,
  before: MarginCall | undefined,
  call: MarginCall,
): Promise<void> {
  const { id, companyId, currency, timeline } = call;
  await (before ? marginCalls.update(context, before, call) : marginCalls.insert(context, call));
  const minor = heldMinorOf(call) - (await walletOf(context, companyId, currency)).collateral;
  if (minor !== 0n) {
    await post(context, { kind: 'marginCall', id, turn: timeline.length }, [
      transfer(wallet(companyId, 'available'), wallet(companyId, 'collateral'), money(currency, minor)),
    ]);
  }
  if (minor < 0n) await meetRequests(context, companyId, currency);
  await tellOfCall(context, company, before, call);
}

export async function changeStop(
  context: CommandContext,
  company: Company,
  stoppedFor: Company['stoppedFor'],
): Promise<void> {
  await setStop(context, company, stoppedFor);
  await tellOfStop(context, company, stoppedFor);
  if (stoppedFor === null) await meetWaitingPayments(context, company.id);
}

/** Raises, collects or releases the company's margin call, and stops or resumes the company. */
export async function reviewCompany(context: CommandContext, companyId: string) {
  await context.lockCompany(companyId);
  const [company, client] = [await getCompany(context, companyId), await clientOf(context, companyId)];
  const { marker, assess } = await assessorOf(context);
  const [before, { call, stoppedFor }] = [client.account.call, assess(client, marker.lossMinorOf(client))];

  if (call && call !== before) await saveCall(context, company, before, call);
  if (stoppedFor !== company.stoppedFor) await changeStop(context, company, stoppedFor);
  return { company, stoppedFor };
}
