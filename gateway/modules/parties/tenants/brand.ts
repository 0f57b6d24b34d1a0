import { MINUTE_MS } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { Generated } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import {
  MAX_LOGO_BYTES,
  tenantRefusals,
  type updateTenant as updateCall,
} from '#shared/modules/parties/tenants/administration';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Stored } from '#gateway/platform/db/tables';
import type { FileContent } from '#gateway/platform/files/file';
import { versionsOf } from '#gateway/platform/records/versions';
import { firstEntry } from './questions.js';
import { changeTenant, tenantOf } from './store.js';

interface Pages {
  readonly logo: string | null;
  readonly termsEn: string;
  readonly termsZh: string;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    tenantPages: Stored & { [Column in keyof Pages]: Generated<Pages[Column]> };
  }
}

const versions = versionsOf('tenant');

export async function brandOf(context: ReadContext) {
  const tenant = await tenantOf(context);
  const pages: Pages = (await context.tx
    .selectFrom('tenantPages')
    .select(['logo', 'termsEn', 'termsZh'])
    .executeTakeFirst()) ?? { logo: null, termsEn: '', termsZh: '' };
  return { ...tenant, ...pages, baseCurrencyCode: tenant.baseCurrency, hasTerms: pages.termsEn !== '' };
}

export async function ownTenantOf(context: ReadContext) {
  return { ...(await brandOf(context)), version: await versions.read(context, context.tenantId) };
}

async function savePages({ tx }: CommandContext, changes: Partial<Pages>): Promise<void> {
  await tx
    .insertInto('tenantPages')
    .values(changes)
    .onConflict((conflict) => conflict.column('tenantId').doUpdateSet(changes))
    .execute();
}

/** The audit log keeps each wording, so the terms that stood on any day can be shown. */
export async function setTerms(context: CommandContext, terms: Omit<Pages, 'logo'>): Promise<void> {
  const { termsEn, termsZh } = await brandOf(context);
  if (termsEn === terms.termsEn && termsZh === terms.termsZh) return;
  await savePages(context, terms);
  context.changed({ type: 'tenant.termsChanged', id: context.tenantId, after: terms });
}

/** Long enough for the day before to have been frozen. */
const SINCE_MIDNIGHT_MS = 10 * MINUTE_MS;

/** Otherwise a day that has ended in the books would begin again, or today would end behind its own entries. */
async function requireSameDay(context: CommandContext, timeZone: string): Promise<void> {
  const [{ tx, now }, { timeZone: before }] = [context, await tenantOf(context)];
  const moments = [now, new Date(now.getTime() - SINCE_MIDNIGHT_MS)];
  const days = new Set([before, timeZone].flatMap((zone) => moments.map((moment) => dateIn(zone, moment))));
  if (timeZone === before || days.size === 1) return;
  if (await tx.selectFrom(firstEntry.rows().as('entry')).selectAll().executeTakeFirst())
    throw tenantRefusals.zoneOnAnotherDay();
}

export async function updateTenant(
  context: CommandContext,
  { termsEn, termsZh, expectedVersion, ...details }: BodyOf<typeof updateCall>,
): Promise<void> {
  await versions.advance(context, context.tenantId, expectedVersion);
  await requireSameDay(context, details.timeZone);
  await changeTenant(context, details);
  await setTerms(context, { termsEn, termsZh });
}

/** It travels with every visitor's first request, so it must be small. */
export async function setLogo(context: CommandContext, file: FileContent | undefined): Promise<void> {
  if (file && file.content.length > MAX_LOGO_BYTES) throw tenantRefusals.logoTooLarge();
  await savePages(context, {
    logo: file ? `data:${file.contentType};base64,${file.content.toString('base64')}` : null,
  });
  context.changed({ type: 'tenant.logoChanged', id: context.tenantId, after: { logo: file?.name ?? null } });
}
