import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { findLatestAlertOn, screenApplicant } from '../../monitoring/index.js';
import { nameOf, partiesOf } from '../answers.js';
import { IN_REVIEW, type Application } from '../application.js';
import { lockApplication, saveApplication } from '../store.js';

export async function screen(context: CommandContext, application: Application): Promise<Application> {
  const { id, referenceNo } = application;
  const screening = await screenApplicant(context, {
    id,
    referenceNo,
    name: nameOf(application),
    parties: partiesOf(application),
  });
  return { ...application, screening, alertId: (await findLatestAlertOn(context, id))?.id ?? null };
}

/** A match that compliance has confirmed stays as it is, and raises no second ticket. */
export async function screenAgain(context: CommandContext, id: string): Promise<void> {
  const application = await lockApplication(context, id);
  const status = (await findLatestAlertOn(context, id))?.status ?? 'passed';
  if (!IN_REVIEW.includes(application.stage) || status !== 'passed') return;
  const screened = await screen(context, application);
  if (screened.screening !== application.screening || screened.alertId !== application.alertId)
    await saveApplication(context, 'screened', application, screened);
}

export async function inReview({ tx }: ReadContext): Promise<string[]> {
  return (await tx.selectFrom('applications').select('id').where('stage', 'in', IN_REVIEW).execute()).map(
    (row) => row.id,
  );
}
