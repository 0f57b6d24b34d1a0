// What a confirmed match means for its account, and for the other tickets that name that account.
import type { Party } from '#shared/modules/compliance/screening/party';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../../parties/clients/index.js';
import { stopAccount, stopHitsOn, withoutCleared } from '../../screening/index.js';
import { decide, isOpenFinding, isOurs, markFinding, type Alert } from '../alert.js';
import { provenAccounts } from '../questions.js';
import { alerts, announceDecision } from '../store.js';
import { addHits } from './raise.js';

/** The bank accounts that the client has shown to be its own. An individual's contact is the client. */
async function ownAccountsOf(context: ReadContext, companyId: string, role: Party['role']) {
  if (role !== 'client' && (await getCompany(context, companyId)).category !== 'individual') return [];
  return context.tx.selectFrom(provenAccounts.rows(companyId).as('accounts')).selectAll().execute();
}

/** The bank can give the account of a confirmed payer, who is `namedLater`, after the decision. */
export async function stopAccountsOf(
  context: CommandContext,
  alert: Alert,
  namedLater?: Party,
): Promise<void> {
  for (const hit of alert.hits.filter(isOpenFinding)) {
    const { role, account } = hit.party;
    const accounts = isOurs(hit)
      ? await ownAccountsOf(context, alert.companyId, role)
      : [account ?? (namedLater?.role === role ? namedLater.account : null)];
    for (const each of accounts) if (each) await stopAccount(context, alert, hit, each);
  }
}

export async function openTickets({ tx }: ReadContext): Promise<string[]> {
  const open = await tx
    .selectFrom('alerts')
    .select('id')
    .where('status', '=', 'open')
    .where('queue', '!=', 'retrospective')
    .execute();
  return open.map(({ id }) => id);
}

/** Shows an open ticket the stops on its accounts. One that was raised only for a stop ends with it. */
export async function followStops(context: CommandContext, id: string): Promise<void> {
  const { status, companyId, counterparty, hits } = await alerts.lock(context, id);
  if (status !== 'open') return;
  const parties = [
    ...(counterparty ? [counterparty] : []),
    ...hits.flatMap(({ party }) => (party.role === 'bank' ? [] : party)),
  ];
  const stops = (await stopHitsOn(context, parties)).flat();
  await addHits(context, id, (await withoutCleared(context, [{ companyId, hits: stops }])).flat());

  const alert = await alerts.get(context, id);
  let next = alert;
  for (const { key, stop } of alert.hits.filter(isOpenFinding)) {
    if (!stop || (await alerts.get(context, stop.alertId)).status === 'frozen') continue;
    next = markFinding(next, key, 'pass', context, `${stop.referenceNo} was released`);
  }
  if (next === alert) return;
  if (next.firings.length === 0 && next.hits.every((hit) => hit.stop && !isOpenFinding(hit))) {
    next = decide(next, 'pass', context, 'The account is no longer stopped');
    announceDecision(context, next);
  }
  await alerts.update(context, alert, next);
}
