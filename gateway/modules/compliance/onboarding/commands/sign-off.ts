import { sql } from 'kysely';
import { parseMoney } from '#shared/money/money';
import { onboardingRefusals, type StartingLimits } from '#shared/modules/compliance/onboarding/contract';
import { refusals } from '#shared/contract/refusal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { setAmlProfile } from '../../due-diligence/index.js';
import {
  activateCompany,
  approveCompany,
  getCompany,
  onboardCompany,
} from '../../../parties/clients/index.js';
import { makeAdmin } from '../../../parties/identity/index.js';
import { setLimits } from '../../../money/limits/index.js';
import { inviteAdmin, needsInviting } from '../../../parties/members/index.js';
import { adoptApplicant } from '../../monitoring/index.js';
import { contactsOf, emailOf, profileOf } from '../answers.js';
import { hasExtraApproval, lastBy, withStep, type Application } from '../application.js';
import { tellApplicant } from '../notices.js';
import { submittedApplications } from '../proposals.js';
import { lockApplication, saveApplication } from '../store.js';
import { screen } from './screen.js';

export async function requireNewCompany({ tx }: CommandContext, application: Application): Promise<void> {
  const { businessNumber } = profileOf(application);
  if (!businessNumber) return;
  const existing = await tx
    .selectFrom('companies')
    .select('referenceNo')
    .where('countryCode', '=', application.countryCode)
    .where('archivedAt', 'is', null)
    .where(sql<boolean>`profile ->> 'businessNumber' = ${businessNumber}`)
    .executeTakeFirst();
  if (existing) throw onboardingRefusals.companyExists({ reference: existing.referenceNo });
}

function limitValuesOf(limits: StartingLimits) {
  const minor = (amount?: string | null) => (amount ? parseMoney(amount, 'AUD').minor : null);
  return {
    singleConversion: minor(limits.singleConversion),
    singlePayment: minor(limits.singlePayment),
    hedging: minor(limits.hedging),
    maxUnrealisedLoss: minor(limits.maxUnrealisedLoss),
    tenorDays: limits.tenorDays ?? null,
    initialMarginPercent: limits.initialMarginPercent ?? null,
  };
}

/** Creates the company, which then waits for its own approval. A name that has been listed since it was submitted holds it instead. */
export async function signOff(
  context: CommandContext<User>,
  application: Application,
  comment: string,
): Promise<Application> {
  const { id, name, schemaType, countryCode, compliance, limits, userId } = application;
  await submittedApplications.requireSecondPerson(context, id);
  if (!compliance) throw onboardingRefusals.complianceSettingsNeeded();
  if (compliance.riskRating === 'high' && !hasExtraApproval(application))
    throw onboardingRefusals.extraApprovalNeeded();
  if (application.screening === 'held') throw onboardingRefusals.screeningUnresolved();
  await requireNewCompany(context, application);
  const screened = await screen(context, application);
  if (screened.screening === 'wait') throw onboardingRefusals.screeningUnresolved();
  if (screened.screening === 'held') return withStep(screened, 'screeningHeld', context);
  await submittedApplications.approve(context, id);

  const details = {
    name,
    category: schemaType,
    countryCode,
    profile: profileOf(application),
    accountManagerId: lastBy(application, 'forwarded') ?? undefined,
  };
  const { id: companyId } = await onboardCompany(context, details, contactsOf(application));
  await adoptApplicant(context, id, companyId);
  await setAmlProfile(context, companyId, compliance);
  if (limits)
    await setLimits(context, { companyId, holderId: companyId, setBy: 'staff' }, limitValuesOf(limits));
  if (userId) await makeAdmin(context, userId, companyId);
  const approved = withStep(withStep(screened, 'decided', context, comment), 'approved', context);
  return { ...approved, stage: 'approved', companyId, decidedAt: context.now };
}

export async function activate(
  context: CommandContext<User>,
  id: string,
  comment?: string,
): Promise<Application> {
  const application = await lockApplication(context, id);
  const { companyId } = application;
  const status = companyId && (await getCompany(context, companyId)).status;
  if (!companyId || !status?.startsWith('pending'))
    throw refusals.wrongStatus({ reference: application.referenceNo });
  if (status === 'pendingApproval') await approveCompany(context, companyId, comment);
  await activateCompany(context, companyId);
  return application;
}

/** Follows its company, so that its row is current, and lets the applicant in the first time that the company is active. */
export async function followCompany(context: CommandContext, companyId: string): Promise<void> {
  const found = await context.tx
    .selectFrom('applications')
    .select('id')
    .where('companyId', '=', companyId)
    .executeTakeFirst();
  if (!found) return;
  const application = await lockApplication(context, found.id);
  const { id, userId, welcomed } = application;
  if (welcomed) return;
  context.changed({ type: 'application.companyChanged', id, ownerId: userId ?? undefined });
  if ((await getCompany(context, companyId)).status !== 'active') return;
  await saveApplication(context, 'welcomed', application, { ...application, welcomed: true });
  const email = emailOf(application);
  if (userId) await tellApplicant(context, application, 'active');
  else if (email && (await needsInviting(context, companyId, email)))
    await inviteAdmin(context, companyId, email);
}
