import type { CommandContext } from '#gateway/platform/commands/context';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { SCREEN_AGAIN } from './store.js';

const TELL_AGAIN_AFTER_MS = 3_600_000;

export async function tellListKeepers(context: CommandContext, text: string, cause: string): Promise<void> {
  await notify(context, await usersWith(context, 'COMPLIANCE.SETTING:update', null), {
    text,
    values: { cause },
    link: { kind: 'lists', id: '00000000-0000-0000-0000-000000000000' },
    urgent: true,
  });
}

/** Leaves a mark, so that whatever had to wait is tried again. */
export async function recordOutage(context: CommandContext, cause: string): Promise<void> {
  const { tx, now } = context;
  const since = new Date(now.getTime() - TELL_AGAIN_AFTER_MS);
  const known = await tx
    .selectFrom('screeningOutages')
    .select('cause')
    .where('createdAt', '>', since)
    .limit(1)
    .executeTakeFirst();
  await tx.insertInto('screeningOutages').values({ cause, createdAt: now }).execute();
  if (!known)
    await tellListKeepers(
      context,
      'Screening failed, so payments and deposits are waiting: {{cause}}',
      cause,
    );
}

/** `works` tries the matcher. The marks stay until it does, so that one outage is announced once an hour. */
export async function resumeAfterOutage(
  context: CommandContext,
  works: () => Promise<boolean>,
): Promise<void> {
  const { tx, tenantId } = context;
  const mark = await tx.selectFrom('screeningOutages').select('cause').limit(1).executeTakeFirst();
  if (!mark || !(await works())) return;
  await tx.deleteFrom('screeningOutages').execute();
  context.changed({ type: SCREEN_AGAIN, id: tenantId, staffOnly: true, before: mark });
}
