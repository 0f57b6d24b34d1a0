import { refusals } from '#shared/contract/refusal';
import { INTERNAL_STEPS, STATUS_OF } from '#shared/modules/compliance/onboarding/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { requireVersion } from '#gateway/platform/records/versions';
import { maskedNumber } from '../../parties/clients/index.js';
import { barKeyOf, nameOf } from './answers.js';
import { mayRead, versionFor, type Application } from './application.js';
import { watchApplication } from './proposals.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    applications: TableOf<Application, 'form' | 'contents' | 'files' | 'notes' | 'timeline'>;
  }
}

/** An application that the caller may not read is absent. */
export async function getApplication({ tx, actor }: ReadContext, id: string): Promise<Application> {
  const row = await tx.selectFrom('applications').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row || (actor.kind !== 'system' && !mayRead(actor, row))) throw refusals.notFound();
  const { tenantId, seq, ...application } = row;
  return application;
}

/** Until there is a company, the application's own id is its lock. */
export async function lockApplication(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Application> {
  await context.lockCompany(id);
  const application = await getApplication(context, id);
  requireVersion(expectedVersion, versionFor(context.actor, application));
  return application;
}

function forAudit({ form, timeline, linkDigest, contents, ...rest }: Application) {
  const masked = JSON.stringify(contents, (key, value: unknown) =>
    key === 'idNumber' && typeof value === 'string' ? maskedNumber(value) : value,
  );
  return { ...rest, contents: JSON.parse(masked) as unknown };
}

function isSeenByApplicant(before: Application | null, after: Application): boolean {
  if (
    !before ||
    before.contents !== after.contents ||
    before.files !== after.files ||
    STATUS_OF[before.stage] !== STATUS_OF[after.stage]
  )
    return true;
  return after.timeline
    .slice(before.timeline.length)
    .some(({ step }) => !INTERNAL_STEPS.some((internal) => internal === step));
}

export async function saveApplication(
  context: CommandContext,
  verb: string,
  before: Application | null,
  changed: Application,
): Promise<Application> {
  const after = { ...changed, name: nameOf(changed), barKey: barKeyOf(changed) };
  const { id, form, contents, files, notes, timeline, userId } = after;
  const json = JSON.stringify;
  const row = {
    ...after,
    form: json(form),
    contents: json(contents),
    files: json(files),
    notes: json(notes),
    timeline: json(timeline),
  };
  if (before)
    await context.tx
      .updateTable('applications')
      .set({ ...row, form: undefined })
      .where('id', '=', id)
      .execute();
  else await context.tx.insertInto('applications').values(row).execute();
  context.changed({
    type: `application.${verb}`,
    id,
    ownerId: userId ?? undefined,
    staffOnly: !isSeenByApplicant(before, after),
    before: before && forAudit(before),
    after: forAudit(after),
  });
  await watchApplication(context, before, after);
  return after;
}
