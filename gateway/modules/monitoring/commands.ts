import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import { describeMoney, type Money } from '#shared/money/money';
import type { decideAlert as decideCall, Hit, SubjectKind } from '#shared/monitoring/contract';
import type { CommandContext } from '#gateway/platform/commands/context';

import { newReference } from '#gateway/platform/records/reference';
import { SYSTEM } from '#gateway/platform/actor';
import { usersWith } from '../identity/index.js';
import { notify } from '../notifications/index.js';
import { clearHits } from '../screening/index.js';
import { advance, approveRelease, type Alert } from './alert.js';
import { alerts, decidedOn } from './store.js';

export async function raiseAlert(
  context: CommandContext,
  subject: {
    kind: SubjectKind;
    id: string;
    referenceNo: string;
    companyId: string;
    clientName: string;
    amount: Money | null;
  },
  hits: Hit[],
): Promise<void> {
  const alert: Alert = {
    id: randomUUID(),
    companyId: subject.companyId,
    referenceNo: newReference('AL'),
    status: 'open',
    subjectId: subject.id,
    subjectReferenceNo: subject.referenceNo,
    subjectKind: subject.kind,
    clientName: subject.clientName,
    currency: subject.amount?.currency ?? null,
    minor: subject.amount?.minor ?? null,
    hits,
    timeline: [],
    createdAt: context.now,
  };
  await alerts.insert(context, advance(alert, 'raised', { actor: SYSTEM, now: context.now }));
  await notify(context, await usersWith(context, 'COMPLIANCE.TRANSACTION-MONITORING:update', null), {
    text: 'Watchlist alert on {{reference}} ({{amount}})',
    values: {
      reference: subject.referenceNo,
      amount: subject.amount ? describeMoney(subject.amount) : subject.clientName,
    },
    link: { kind: 'alert', id: alert.id },
    urgent: true,
  });
}

const STEP_OF = { pass: 'passed', reject: 'rejected', freeze: 'frozen' } as const;

export async function decideAlert(
  context: CommandContext,
  id: string,
  { action, comment, expectedVersion }: BodyOf<typeof decideCall>,
): Promise<Alert> {
  const alert = await alerts.lock(context, id, expectedVersion);
  const next =
    action === 'release'
      ? approveRelease(alert, context, comment)
      : advance(alert, STEP_OF[action], context, comment);
  if (action === 'pass') await clearHits(context, alert.companyId, alert.hits);
  if (next.status !== alert.status)
    context.changed({ type: decidedOn(alert.subjectKind), id: alert.subjectId, staffOnly: true });
  return alerts.update(context, alert, next);
}
