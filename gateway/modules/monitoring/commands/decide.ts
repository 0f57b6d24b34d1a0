import type { BodyOf } from '#shared/contract/endpoint';
import {
  monitoringRefusals,
  type decideAlert as decideCall,
  type Hit,
  type markFinding as markCall,
} from '#shared/monitoring/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { freezeCompany, getCompany, moveCompany } from '../../clients/index.js';
import { clearHits, unclearHits } from '../../screening/index.js';
import { decide, isOpenFinding, isOurs, markFinding, type Alert } from '../alert.js';
import { markStopped } from '../movements.js';
import { alerts, decidedOn, isInWallet } from '../store.js';

function othersOfClient(
  { tx }: CommandContext,
  { id, companyId }: Alert,
  status: 'open' | 'frozen',
): Promise<Alert[]> {
  return tx
    .selectFrom('alerts')
    .selectAll()
    .where('companyId', '=', companyId)
    .where('status', '=', status)
    .where('id', '!=', id)
    .execute();
}

/** One officer cannot undo on a second ticket what takes two on the first. */
async function requireNotConfirmed(
  context: CommandContext,
  alert: Alert,
  keys: readonly string[],
): Promise<void> {
  if (keys.length === 0) return;
  const frozen = await othersOfClient(context, alert, 'frozen');
  const confirmed = frozen.find(({ hits }) =>
    hits.some((hit) => isOpenFinding(hit) && keys.includes(hit.key)),
  );
  if (confirmed)
    throw monitoringRefusals.decisionDoesNotApply({
      cause: `The match was confirmed on ${confirmed.referenceNo}, which two officers must release first.`,
    });
}

/** A beneficiary's own ticket asks the same question as its payment's, so one answer closes both. */
async function passSameQuestion(context: CommandContext, passed: Alert): Promise<void> {
  const keys = passed.hits.map(({ key }) => key);
  if (keys.length === 0) return;
  for (const { id, subjectKind, hits } of await othersOfClient(context, passed, 'open')) {
    if (subjectKind !== 'party' || !hits.every((hit) => keys.includes(hit.key))) continue;
    const other = await alerts.get(context, id);
    await alerts.update(
      context,
      other,
      decide(other, 'pass', context, `The same match was passed on ${passed.referenceNo}`),
    );
    context.changed({ type: decidedOn('party'), id: other.subjectId, staffOnly: true });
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
  const confirmed = (await othersOfClient(context, alert, 'frozen')).flatMap((other) =>
    other.hits.filter(isOpenFinding).map(({ key }) => key),
  );
  const isCleared = (hit: Hit) => (isOpenFinding(hit) ? isReleased(hit) : !confirmed.includes(hit.key));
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
  if ((action === 'freeze' || action === 'reject') && (await isInWallet(context, alert))) {
    if (action === 'reject')
      throw monitoringRefusals.decisionDoesNotApply({
        cause: 'The money is already in the wallet. Freeze it, or pass the ticket and refund the deposit.',
      });
    next = { ...next, frozeClient: true };
  }
  if (action === 'pass' || action === 'reject')
    await requireNotConfirmed(
      context,
      alert,
      alert.hits.map(({ key }) => key),
    );
  await alerts.update(context, alert, next);
  if (next.status === alert.status) return next;

  await rememberMatches(context, next, comment);
  if (action === 'pass') await passSameQuestion(context, next);
  if (next.frozeClient) await applyToClient(context, next);
  if (next.queue === 'realTime' && action !== 'pass') await markStopped(context, next.subjectId);
  if (next.queue !== 'retrospective')
    context.changed({ type: decidedOn(next.subjectKind), id: next.subjectId, staffOnly: true });
  return next;
}

export async function decideFinding(
  context: CommandContext,
  id: string,
  { key, action, comment, expectedVersion }: BodyOf<typeof markCall>,
): Promise<Alert> {
  const alert = await alerts.lock(context, id, expectedVersion);
  const next = markFinding(alert, key, action, context, comment);
  if (action === 'pass') await requireNotConfirmed(context, alert, [key]);
  return alerts.update(context, alert, next);
}
