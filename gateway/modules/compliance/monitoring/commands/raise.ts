import { randomUUID } from 'node:crypto';
import { describeMoney, money } from '#shared/money/money';
import { headingOf, type Hit } from '#shared/modules/compliance/monitoring/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import { usersWith } from '../../../parties/identity/index.js';
import { notify } from '../../../parties/notifications/index.js';
import { questionIn } from '../../screening/index.js';
import { advance, type Alert } from '../alert.js';
import { alerts, CLIENT_QUESTIONED } from '../store.js';

type NewAlert = Pick<
  Alert,
  'queue' | 'companyId' | 'clientName' | 'subjectKind' | 'subjectId' | 'subjectReferenceNo'
> &
  Partial<
    Pick<Alert, 'counterpartyName' | 'counterparty' | 'currency' | 'minor' | 'hits' | 'firings' | 'runId'>
  >;

/** Adds to an open ticket the matches that it does not have yet. */
export async function addHits(
  context: CommandContext,
  id: string,
  found: readonly Hit[],
  runId: string | null = null,
): Promise<void> {
  const alert = await alerts.get(context, id);
  const known = alert.hits.map(questionIn);
  const hits = [...new Map(found.map((hit) => [hit.key, hit])).values()].filter(
    (hit) => !known.includes(questionIn(hit)),
  );
  if (hits.length === 0) return;
  const names = hits.map(({ listedName }) => listedName).join('; ');
  const next = advance(alert, 'foundMore', { actor: SYSTEM, now: context.now }, names);
  await alerts.update(context, alert, {
    ...next,
    hits: [...alert.hits, ...hits],
    runId: runId ?? alert.runId,
  });
  context.changed({ type: CLIENT_QUESTIONED, id: alert.companyId, staffOnly: true });
}

export async function raiseAlert(context: CommandContext, given: NewAlert, note?: string): Promise<void> {
  const { now } = context;
  const draft: Alert = {
    id: randomUUID(),
    referenceNo: newReference('AL'),
    status: 'open',
    owner: 'compliance',
    counterpartyName: null,
    counterparty: null,
    currency: null,
    minor: null,
    hits: [],
    firings: [],
    attachments: [],
    runId: null,
    frozeClient: false,
    confirmedOn: null,
    timeline: [],
    createdAt: now,
    ...given,
  };
  const alert = await alerts.insert(context, advance(draft, 'raised', { actor: SYSTEM, now }, note));
  const { hits, currency, minor } = alert;
  if (hits.length > 0 && alert.queue !== 'retrospective')
    context.changed({ type: CLIENT_QUESTIONED, id: alert.companyId, staffOnly: true });
  await notify(context, await usersWith(context, 'COMPLIANCE.TRANSACTION-MONITORING:update', null), {
    text: '{{cause}} on {{reference}} ({{detail}})',
    values: {
      cause: headingOf(alert),
      reference: alert.subjectReferenceNo,
      detail:
        currency !== null && minor !== null
          ? describeMoney(money(currency, minor))
          : (hits[0]?.party.name ?? alert.clientName),
    },
    link: { kind: 'alert', id: alert.id },
    urgent: alert.queue !== 'retrospective',
  });
}
