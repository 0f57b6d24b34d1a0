// A confirmed match is confirmed on every open ticket that asks only the same question.
import { sql } from 'kysely';
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { forEachRecord, type Job } from '#gateway/platform/jobs/job';
import { isAtSameAccount, liftStops, questionIn, withoutCleared } from '../../screening/index.js';
import { advance, decide, followsAnother, isOpenFinding, mayDecide, type Alert } from '../alert.js';
import { markStopped } from '../movements.js';
import { alerts, announceDecision, holdsOn, isInWallet, MATCH_DECIDED, ticketsOf } from '../store.js';

const openMatches = ({ hits }: Alert) => hits.filter((hit) => isOpenFinding(hit) && !hit.stop);

/** At another client, only an account, or a bank's BIC, shows that a name is the same party. */
function isAnsweredBy(confirmed: Alert, alert: Alert): boolean {
  const [answers, asked] = [openMatches(confirmed), openMatches(alert)];
  const isSame = (hit: Hit, answer: Hit) =>
    isAtSameAccount(hit, answer) ||
    (questionIn(hit) === questionIn(answer) &&
      (alert.companyId === confirmed.companyId ||
        (hit.party.role === 'bank' && Boolean(hit.party.idNumber))));
  return asked.length > 0 && asked.every((hit) => answers.some((answer) => isSame(hit, answer)));
}

async function confirm(context: CommandContext, alert: Alert, confirmed: Alert): Promise<void> {
  if (confirmed.status !== 'frozen' || !mayDecide(alert, 'freeze') || !isAnsweredBy(confirmed, alert)) return;
  const confirmedOn = confirmed.referenceNo;
  const frozen = {
    ...decide(alert, 'freeze', context, `The same match was confirmed on ${confirmedOn}`),
    confirmedOn,
  };
  const freezesClient = frozen.frozeClient || (await isInWallet(context, alert));
  // Only an officer freezes a whole client.
  if (freezesClient && !(confirmed.frozeClient && confirmed.companyId === alert.companyId)) return;

  // The stop on the account, and the freeze of the client, stay those of the officer's ticket.
  const next = await alerts.update(context, alert, { ...frozen, frozeClient: false });
  if (next.queue === 'realTime') await markStopped(context, next.subjectId);
  announceDecision(context, next);
}

/** A saved party is in question again, unless the release cleared it or another ticket still confirms it. */
async function followRelease(context: CommandContext, alert: Alert, { referenceNo }: Alert): Promise<void> {
  const { id, companyId } = alert;
  const [uncleared = []] = await withoutCleared(context, [{ companyId, hits: openMatches(alert) }]);
  // A party has one open ticket at most, to which its next screening adds.
  const hasOpen = (await holdsOn(context, alert.subjectId)).some(({ status }) => status === 'open');
  const step = uncleared.length === 0 || hasOpen ? 'released' : 'reopened';
  const next = { ...advance(alert, step, context, `${referenceNo} was released`), confirmedOn: null };
  await alerts.update(context, alert, next);
  await liftStops(context, id);
  announceDecision(context, next);
  const frozen = await ticketsOf(context, companyId, 'frozen');
  const other = frozen.find((each) => !followsAnother(each) && isAnsweredBy(each, next));
  if (other) await confirm(context, await alerts.get(context, id), other);
}

async function ticketsOnMatch(context: ReadContext, decidedId: string): Promise<string[]> {
  const decided = await alerts.get(context, decidedId);
  const entryIds = openMatches(decided).map(({ entry }) => entry.id);
  const tickets = context.tx.selectFrom('alerts').select('id').orderBy('seq');
  const found = await (
    decided.status === 'frozen'
      ? tickets
          .where('status', '=', 'open')
          .where(sql<boolean>`jsonb_path_query_array(hits, '$[*].entry.id') ?| ${entryIds}::text[]`)
      : tickets.where('confirmedOn', '=', decided.referenceNo)
  ).execute();
  return found.map(({ id }) => id);
}

async function settle(context: CommandContext, id: string, decidedId: string): Promise<void> {
  const alert = await alerts.lock(context, id);
  const decided = await alerts.get(context, decidedId);
  if (decided.status === 'frozen') return confirm(context, alert, decided);
  if (followsAnother(alert) && alert.confirmedOn === decided.referenceNo)
    await followRelease(context, alert, decided);
}

const ACTION = 'settle the tickets on a match';

export const settleSameMatch: Job = {
  name: ACTION,
  queue: 'screening',
  on: [MATCH_DECIDED],
  perform: (runner, tenantId, { id: decidedId }) =>
    forEachRecord(
      runner,
      tenantId,
      ACTION,
      (context) => ticketsOnMatch(context, decidedId),
      (context, id) => settle(context, id, decidedId),
    ),
};
