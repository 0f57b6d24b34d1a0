import { randomUUID } from 'node:crypto';
import { addMonths, type CalendarDate } from '#shared/calendar/date';
import type { BodyOf } from '#shared/contract/endpoint';
import * as contract from '#shared/modules/dealing/derivative-terms/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { ABSENT, requireVersion } from '#gateway/platform/records/versions';
import { lockClient } from '../../parties/clients/index.js';
import { settingsGroup, tenantOf, todayOf } from '../../parties/tenants/index.js';
import { standingOf } from './standing.js';
import { classificationOf, type Classification, type Disclosure } from './store.js';

const { classRefusals } = contract;
const CERTIFICATE_MONTHS = 24;

/** Refuses a wholesale class that its ground or its date does not bear out. */
export function groundsFor(
  { clientClass, ...given }: Omit<BodyOf<typeof contract.classifyClient>, 'reason'>,
  today: CalendarDate,
) {
  const { ground = null, validUntil = null } = clientClass === 'wholesale' ? given : {};
  if (clientClass === 'wholesale' && ground === null) throw classRefusals.groundNeeded();
  if (validUntil !== null && validUntil < today) throw classRefusals.classAlreadyLapsed();
  const isDated = validUntil !== null && validUntil <= addMonths(today, CERTIFICATE_MONTHS);
  if (ground === 'accountantsCertificate' && !isDated) throw classRefusals.certificateDateNeeded();
  return { ground, validUntil };
}

export async function classifyClient(
  context: CommandContext,
  companyId: string,
  { clientClass, reason, expectedVersion, ...given }: BodyOf<typeof contract.classifyClient>,
): Promise<{ id: string }> {
  const { referenceNo } = await lockClient(context, companyId);
  const [before, today] = [await classificationOf(context, companyId), await todayOf(context)];
  const version = before?.version ?? ABSENT;
  requireVersion(expectedVersion, version);

  const { ground, validUntil } = groundsFor({ clientClass, ...given }, today);
  const after: Classification = { companyId, clientClass, ground, validUntil, reason, version: version + 1 };
  await context.tx
    .insertInto('clientClasses')
    .values(after)
    .onConflict((conflict) => conflict.column('companyId').doUpdateSet(after))
    .execute();
  context.changed({
    type: 'clientClass.changed',
    id: companyId,
    staffOnly: true,
    before,
    after: { ...after, referenceNo },
  });
  return { id: companyId };
}

export async function publishDisclosure(
  context: CommandContext,
  { textZh = null, documentUrl = null, ...given }: BodyOf<typeof contract.publishDisclosure>,
): Promise<Disclosure> {
  const disclosure = { ...given, textZh, documentUrl, id: randomUUID(), createdAt: context.now };
  await context.tx.insertInto('disclosures').values(disclosure).execute();
  const { id, title, clientClass, requiredFrom } = disclosure;
  context.changed({
    type: 'disclosure.published',
    id,
    staffOnly: true,
    after: { title, clientClass, requiredFrom },
  });
  return disclosure;
}

/** Gives the client's id. Accepting twice keeps the first time. */
export async function acceptDisclosure(
  context: CommandContext,
  { disclosureId, companyId: named, evidence }: BodyOf<typeof contract.acceptDisclosure>,
): Promise<string> {
  const { id: companyId, referenceNo } = await lockClient(context, named);
  const byStaff = context.actor.kind === 'staff';
  if (byStaff && !evidence) throw classRefusals.evidenceNeeded();
  const { latest } = await standingOf(context, companyId);
  if (latest?.id !== disclosureId) throw classRefusals.disclosureOutdated();
  if (latest.acceptedAt) return companyId;

  const how = { acceptedBy: context.actor.name, evidence: (byStaff && evidence) || null };
  await context.tx
    .insertInto('disclosureAcceptances')
    .values({ ...how, companyId, disclosureId, acceptedAt: context.now })
    .execute();
  context.changed({
    type: 'clientClass.disclosureAccepted',
    id: companyId,
    staffOnly: true,
    after: { ...how, referenceNo, title: latest.title },
  });
  return companyId;
}

export const derivativeTerms = settingsGroup('derivativeTerms', ({ retailProducts, governingTerms }) => ({
  retailProducts,
  governingTerms: governingTerms.at(-1)?.text ?? '',
}));

export async function setDerivativeTerms(
  context: CommandContext,
  { retailProducts, governingTerms: text, expectedVersion }: BodyOf<typeof contract.setDerivativeTerms>,
) {
  const { governingTerms: past } = (await tenantOf(context)).settings;
  const isSame = (past.at(-1)?.text ?? '') === text;
  const governingTerms = isSame ? past : [...past, { from: context.now.toISOString(), text }];
  return derivativeTerms.change(context, { retailProducts, governingTerms }, expectedVersion);
}
