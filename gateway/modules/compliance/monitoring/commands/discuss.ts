import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { fileRefusals } from '#shared/files/contract';
import type {
  answerEnquiry as answerCall,
  Owner,
  setAlertOwner,
} from '#shared/modules/compliance/monitoring/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { readAttachment, storeFile } from '#gateway/platform/files/store';
import { takenBy } from '#gateway/platform/records/lifecycle';
import { usersWith } from '../../../parties/identity/index.js';
import { notify } from '../../../parties/notifications/index.js';
import { advance, handOver, type Alert } from '../alert.js';
import { alerts } from '../store.js';

const MAX_ATTACHMENTS = 30;

export async function commentOnAlert(context: CommandContext, id: string, comment: string): Promise<Alert> {
  const alert = await alerts.lock(context, id);
  return alerts.update(context, alert, advance(alert, 'commented', context, comment));
}

export async function changeOwner(
  context: CommandContext,
  id: string,
  { owner, comment, expectedVersion }: BodyOf<typeof setAlertOwner>,
): Promise<Alert> {
  const alert = await alerts.lock(context, id, expectedVersion);
  const next = handOver(alert, owner, context, comment);
  if (owner === 'sales') {
    await notify(context, await usersWith(context, 'CLIENT-SERVICE.TRANSACTION-MONITORING:update', null), {
      text: 'Compliance has a question about {{client}}',
      values: { client: alert.clientName },
      link: { kind: 'enquiry', id },
    });
  }
  return alerts.update(context, alert, next);
}

/** For sales, a ticket that was never handed over does not exist. */
function requireKnownToSales(alert: Alert): Alert {
  if (takenBy(alert, 'sentToSales').length === 0) throw refusals.notFound();
  return alert;
}

async function lockForSales(context: CommandContext, id: string): Promise<Alert> {
  const alert = requireKnownToSales(await alerts.lock(context, id));
  if (alert.owner !== 'sales') throw refusals.wrongStatus({ reference: alert.referenceNo });
  return alert;
}

export async function answerEnquiry(
  context: CommandContext,
  id: string,
  { comment, handBack }: BodyOf<typeof answerCall>,
): Promise<Alert> {
  const alert = await lockForSales(context, id);
  if (!handBack) return alerts.update(context, alert, advance(alert, 'salesCommented', context, comment));
  await notify(context, await usersWith(context, 'COMPLIANCE.TRANSACTION-MONITORING:update', null), {
    text: 'Sales has answered {{reference}}',
    values: { reference: alert.referenceNo },
    link: { kind: 'alert', id },
  });
  return alerts.update(context, alert, handOver(alert, 'compliance', context, comment));
}

export async function attach(
  context: CommandContext,
  id: string,
  files: readonly FileContent[],
  by: Owner,
): Promise<Alert> {
  const bySales = by === 'sales';
  const alert = await (bySales ? lockForSales(context, id) : alerts.lock(context, id));
  if (alert.attachments.length + files.length > MAX_ATTACHMENTS)
    throw fileRefusals.tooManyFiles({ limit: MAX_ATTACHMENTS });
  const attachments = [...alert.attachments];
  for (const file of files) attachments.push({ ...(await storeFile(context, file)), bySales });
  const next = advance(
    alert,
    bySales ? 'salesAttached' : 'attached',
    context,
    files.map(({ name }) => name).join(', '),
  );
  return alerts.update(context, alert, { ...next, attachments });
}

export async function fileOfAlert(
  context: ReadContext,
  { id, fileId }: { id: string; fileId: string },
  reader: Owner,
): Promise<FileContent> {
  const { attachments } = await alerts.get(context, id);
  return readAttachment(
    context,
    attachments.filter(({ bySales }) => bySales || reader === 'compliance'),
    fileId,
  );
}
