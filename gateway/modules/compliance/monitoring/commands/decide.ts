import type { BodyOf } from '#shared/contract/endpoint';
import {
  monitoringRefusals,
  type decideAlert as decideCall,
  type Hit,
  type markFinding as markCall,
} from '#shared/modules/compliance/monitoring/contract';
import type { Party } from '#shared/modules/compliance/screening/party';
import type { CommandContext } from '#gateway/platform/commands/context';
import { freezeCompany, getCompany, moveCompany } from '../../../parties/clients/index.js';
import { requireReviewNow } from '../../due-diligence/index.js';
import {
  clearHits,
  keepStopsStill,
  liftStops,
  mayBeSameParty,
  questionIn,
  stopHitsOn,
  unclearHits,
} from '../../screening/index.js';
import {
  advance,
  confirmedElsewhere,
  decide,
  isOpenFinding,
  isOurs,
  markFinding,
  type Alert,
} from '../alert.js';
import { markStopped } from '../movements.js';
import { alerts, announceDecision, isInWallet, MATCH_DECIDED, releases, ticketsOf } from '../store.js';
import { stopAccountsOf } from './stop.js';

async function othersOfClient(context: CommandContext, { id, companyId }: Alert, status: 'open' | 'frozen') {
  return (await ticketsOf(context, companyId, status)).filter((other) => other.id !== id);
}

const confirms = ({ hits }: Alert, hit: Hit) =>
  hits.some((each) => isOpenFinding(each) && !each.stop && mayBeSameParty(each, hit));

/** One officer cannot undo on a second ticket what takes two on the first. */
async function requireNotConfirmed(
  context: CommandContext,
  alert: Alert,
  hits: readonly Hit[],
  counterparty: Party | null = null,
): Promise<void> {
  await keepStopsStill(context);
  const parties = [...hits.map(({ party }) => party), ...(counterparty ? [counterparty] : [])];
  const stopped = (await stopHitsOn(context, parties)).flat().find(({ stop }) => stop?.isCertain);
  const frozen = await othersOfClient(context, alert, 'frozen');
  const confirmed = stopped?.stop ?? frozen.find((other) => hits.some((hit) => confirms(other, hit)));
  if (confirmed)
    throw monitoringRefusals.decisionDoesNotApply({
      cause: confirmedElsewhere(confirmed.referenceNo),
    });
}

/** A saved party's ticket asks the same question as its transaction's, as does one on its money in the wallet. */
async function passSameQuestion(context: CommandContext, passed: Alert): Promise<void> {
  const answered = passed.hits.map(questionIn);
  if (answered.length === 0) return;
  for (const found of await othersOfClient(context, passed, 'open')) {
    if (found.firings.length > 0 || !found.hits.every((hit) => answered.includes(questionIn(hit)))) continue;
    if (found.subjectKind !== 'party' && !(await isInWallet(context, found))) continue;
    const other = await alerts.get(context, found.id);
    await alerts.update(
      context,
      other,
      decide(other, 'pass', context, `The same match was passed on ${passed.referenceNo}`),
    );
    announceDecision(context, other);
  }
}

async function applyToClient(context: CommandContext, alert: Alert): Promise<void> {
  const { companyId, referenceNo } = alert;
  const { status, archivedAt } = await getCompany(context, companyId);
  if (alert.status === 'frozen' && archivedAt === null && (status === 'active' || status === 'inactive'))
    await freezeCompany(context, companyId, `Match confirmed on ${referenceNo}`);
  if (alert.status !== 'released' || status !== 'frozen') return;
  if (!(await othersOfClient(context, alert, 'frozen')).some((other) => other.frozeClient))
    await moveCompany(context, companyId, 'unfrozen', `${referenceNo} was released`);
}

/** A company that was not yet active when its match was confirmed had nothing to freeze. */
export async function freezeIfConfirmed(context: CommandContext, companyId: string): Promise<void> {
  await context.lockCompany(companyId);
  const confirmed = await context.tx
    .selectFrom('alerts')
    .selectAll()
    .where((where) => where.and({ companyId, status: 'frozen', frozeClient: true }))
    .executeTakeFirst();
  if (confirmed) await applyToClient(context, confirmed);
}

async function rememberMatches(context: CommandContext, alert: Alert, comment: string): Promise<void> {
  const { companyId, status, subjectKind, hits } = alert;
  if (hits.length === 0) return;
  // A saved party stays on our books after a release, and would otherwise alert again the next day.
  const isReleased = (hit: Hit) => status === 'released' && (subjectKind === 'party' || isOurs(hit));
  const frozen = await othersOfClient(context, alert, 'frozen');
  const isCleared = (hit: Hit) =>
    isOpenFinding(hit) ? isReleased(hit) : !frozen.some((other) => confirms(other, hit));
  await clearHits(context, companyId, hits.filter(isCleared), comment);
  if (status === 'frozen') await unclearHits(context, companyId, hits.filter(isOpenFinding));
}

export async function decideAlert(
  context: CommandContext,
  id: string,
  { action, comment, expectedVersion }: BodyOf<typeof decideCall>,
): Promise<Alert> {
  const alert = await alerts.lock(context, id, expectedVersion);
  let next = decide(alert, action, context, comment);
  if (action === 'release' && (await releases.approveIfPending(context, id)))
    next = advance(next, 'released', context);
  if ((action === 'freeze' || action === 'reject') && (await isInWallet(context, alert))) {
    if (action === 'reject')
      throw monitoringRefusals.decisionDoesNotApply({
        cause: 'The money is already in the wallet. Freeze it, or pass the ticket and refund the deposit.',
      });
    next = { ...next, frozeClient: true };
  }
  if (alert.queue !== 'retrospective' && (action === 'pass' || action === 'reject'))
    await requireNotConfirmed(context, alert, alert.hits, alert.counterparty);
  await alerts.update(context, alert, next);
  if (next.status === alert.status) return next;

  await rememberMatches(context, next, comment);
  if (action === 'pass') await passSameQuestion(context, next);
  if (next.frozeClient) await applyToClient(context, next);
  if (next.queue === 'realTime' && action !== 'pass') await markStopped(context, next.subjectId);
  if (next.status === 'frozen') await stopAccountsOf(context, next);
  if (next.status === 'released') await liftStops(context, id);
  if (action === 'freeze' || action === 'release')
    context.changed({ type: MATCH_DECIDED, id, staffOnly: true });
  if (action === 'escalate' && next.subjectKind === 'party' && next.hits.filter(isOpenFinding).some(isOurs))
    await requireReviewNow(context, next.companyId);
  announceDecision(context, next);
  return next;
}

export async function decideFinding(
  context: CommandContext,
  id: string,
  { key, action, comment, expectedVersion }: BodyOf<typeof markCall>,
): Promise<Alert> {
  const alert = await alerts.lock(context, id, expectedVersion);
  const next = markFinding(alert, key, action, context, comment);
  if (action === 'pass')
    await requireNotConfirmed(
      context,
      alert,
      alert.hits.filter((hit) => hit.key === key),
    );
  return alerts.update(context, alert, next);
}
