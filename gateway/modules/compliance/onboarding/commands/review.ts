// What staff do with an application.
import type { AmlProfileInput } from '#shared/modules/compliance/due-diligence/profile';
import { DAY_MS } from '#shared/calendar/date';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import {
  onboardingRefusals,
  type handleInternally as handleCall,
  type StaffAction,
  type StartingLimits,
} from '#shared/modules/compliance/onboarding/contract';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { digestOf, getAccount, newToken, usersWith } from '../../../parties/identity/index.js';
import {
  holdersOf,
  isAllowedAt,
  isHeldByAnother,
  lastBy,
  staffActionsOf,
  withStep,
  type Application,
} from '../application.js';
import { tellApplicant, tellHolders } from '../notices.js';
import { submittedApplications } from '../proposals.js';
import { lockApplication, saveApplication } from '../store.js';
import { checkedForSubmission, withContents } from './prepare.js';
import { requireNewCompany, signOff } from './sign-off.js';

const LINK_LIFE_MS = 7 * DAY_MS;

type Handler = (
  context: CommandContext<User>,
  application: Application,
  comment: string,
) => Promise<Application> | Application;

const submit: Handler = async (context, application, comment) => {
  const checked = await checkedForSubmission(context, application);
  await requireNewCompany(context, checked);
  return {
    ...withStep(checked, 'forwarded', context, comment),
    stage: 'complianceReview',
    assigneeId: lastBy(application, 'returnedToSales'),
  };
};

/** A senior manager's approval hands it back to compliance, which signs it off. */
const approve: Handler = async (context, application, comment) => {
  if (application.stage !== 'extraApproval') return signOff(context, application, comment);
  await submittedApplications.approve(context, application.id);
  return {
    ...withStep(application, 'extraApproved', context, comment),
    stage: 'complianceReview',
    assigneeId: lastBy(application, 'extraRequested'),
  };
};

/** The reason stays with staff. */
const reject: Handler = async (context, application, comment) => {
  if (application.userId) await tellApplicant(context, application, 'rejected');
  return {
    ...withStep(withStep(application, 'decided', context, comment), 'rejected', context),
    stage: 'rejected',
    decidedAt: context.now,
  };
};

/** The comment goes to the applicant. One who has no account yet gets a link by which to take the application over. */
const revise: Handler = async (context, application, comment) => {
  const token = application.userId ? '' : newToken();
  await tellApplicant(context, application, 'revision', { comment, token });
  const link = token
    ? { linkDigest: digestOf(token), linkExpiresAt: new Date(context.now.getTime() + LINK_LIFE_MS) }
    : {};
  return {
    ...withStep(application, 'revisionRequested', context, comment),
    ...link,
    stage: 'revision',
    assigneeId: context.actor.id,
  };
};

const HANDLERS: Record<StaffAction, Handler> = {
  submit,
  approve,
  reject,
  revise,
  rework: (context, application, comment) => ({
    ...withStep(application, 'returnedToSales', context, comment),
    stage: 'salesRework',
    assigneeId: lastBy(application, 'forwarded'),
  }),
  extraApproval(context, application, comment) {
    if (!application.compliance) throw onboardingRefusals.complianceSettingsNeeded();
    return {
      ...withStep(application, 'extraRequested', context, comment),
      stage: 'extraApproval',
      assigneeId: null,
    };
  },
  cancel: (context, application, comment) => ({
    ...withStep(withStep(application, 'decided', context, comment), 'cancelled', context),
    stage: 'cancelled',
  }),
};

async function requireHolder(context: ReadContext<User>, application: Application): Promise<void> {
  const holders = holdersOf(application);
  if (holders.length === 0) throw refusals.wrongStatus({ reference: application.referenceNo });
  if (!may(context.actor, holders)) throw refusals.noPermission();
  if (application.assigneeId && isHeldByAnother(application, context.actor))
    throw onboardingRefusals.assignedToAnother({
      name: (await getAccount(context, application.assigneeId)).name,
    });
}

export async function handleInternally(
  context: CommandContext<User>,
  id: string,
  { action, comment, contents, expectedVersion }: BodyOf<typeof handleCall>,
): Promise<Application> {
  const application = await lockApplication(context, id, expectedVersion);
  if (!isAllowedAt(application, action)) throw refusals.wrongStatus({ reference: application.referenceNo });
  await requireHolder(context, application);
  if (!staffActionsOf(application, context.actor).includes(action))
    throw onboardingRefusals.onlyAssigneeCancels();
  if (!comment) throw onboardingRefusals.commentNeeded();

  const handled = await HANDLERS[action](
    context,
    action === 'submit' ? withContents(application, contents, context) : application,
    comment,
  );
  const saved = await saveApplication(context, handled.timeline.at(-1)?.step ?? action, application, handled);
  if (saved.stage !== application.stage && saved.stage !== 'revision')
    await tellHolders(context, saved, 'Application {{reference}} for {{name}} has come to you');
  return saved;
}

export async function assigneesFor(
  context: ReadContext,
  application: Application,
): Promise<{ id: string; name: string }[]> {
  const people = new Map<string, { id: string; name: string }>();
  for (const permission of holdersOf(application))
    for (const user of await usersWith(context, permission, null))
      people.set(user.id, await getAccount(context, user.id));
  return [...people.values()].sort((one, other) => one.name.localeCompare(other.name));
}

/** Anyone who could work on it may move it, so that it is never stuck with someone who is away. */
export async function assign(
  context: CommandContext<User>,
  id: string,
  userId: string | null,
  expectedVersion?: number,
): Promise<Application> {
  const application = await lockApplication(context, id, expectedVersion);
  await requireHolder(context, { ...application, assigneeId: null });
  const assignee = (await assigneesFor(context, application)).find((each) => each.id === userId);
  if (userId && !assignee) throw onboardingRefusals.cannotBeAssigned();
  const step = assignee ? 'assigned' : 'unassigned';
  const saved = await saveApplication(context, step, application, {
    ...withStep(application, step, context, assignee?.name),
    assigneeId: userId,
  });
  if (assignee)
    await tellHolders(context, saved, 'Application {{reference}} for {{name}} is assigned to you');
  return saved;
}

/** Sales may propose limits, which compliance then sees and may change. A senior manager changes neither. */
export function maySet(user: User, application: Application, what: 'limits' | 'compliance'): boolean {
  const actions = staffActionsOf(application, user);
  return actions.includes('rework') || (what === 'limits' && actions.includes('submit'));
}

export async function changeSettings(
  context: CommandContext<User>,
  id: string,
  settings: { limits: StartingLimits } | { compliance: AmlProfileInput },
  expectedVersion?: number,
): Promise<Application> {
  const application = await lockApplication(context, id, expectedVersion);
  const what = 'limits' in settings ? 'limits' : 'compliance';
  await requireHolder(context, application);
  if (!maySet(context.actor, application, what))
    throw refusals.wrongStatus({ reference: application.referenceNo });
  return saveApplication(context, `${what}Set`, application, {
    ...withStep(application, `${what}Set`, context),
    ...settings,
  });
}
