// Filling an application in, by its applicant or by sales.
import { randomUUID } from 'node:crypto';
import { addMonths } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { fileRefusals } from '#shared/files/contract';
import { sectionProblems } from '#shared/modules/compliance/onboarding/check';
import {
  onboardingRefusals,
  type handleApplication as handleCall,
  type saveDraft as saveCall,
  type startApplication as startCall,
} from '#shared/modules/compliance/onboarding/contract';
import {
  bytesAllowed,
  DEFAULT_FILE_LIMIT,
  sectionsOf,
  type Contents,
} from '#shared/modules/compliance/onboarding/form';
import { isSameAnswers, tidy } from '#shared/modules/compliance/onboarding/merge';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { storeFile } from '#gateway/platform/files/store';
import { InvalidInput } from '#gateway/platform/http/input';
import { timelineEntry } from '#gateway/platform/records/lifecycle';
import { newReference } from '#gateway/platform/records/reference';
import { digestOf, getAccount, lockAccount, requireVerified } from '../../../parties/identity/index.js';
import { brandOf, tenantOf } from '../../../parties/tenants/index.js';
import { barKeyOf, emailOf } from '../answers.js';
import { ENDED, lastBy, mayEdit, withStep, type Application } from '../application.js';
import { formFor, withDefaults } from '../forms/index.js';
import { tellApplicant, tellHolders } from '../notices.js';
import { lockApplication, saveApplication } from '../store.js';
import { screen } from './screen.js';

const MAX_APPLICATIONS_PER_USER = 10;
const MAX_UPLOADS = 80;
const BARRED_MONTHS = 12;

async function requireMayApply(context: CommandContext<User>, schemaType: Application['schemaType']) {
  await lockAccount(context, context.actor.id);
  const account = await requireVerified(context, context.actor.id, schemaType);
  const earlier = await context.tx
    .selectFrom('applications')
    .select(['stage', 'schemaType'])
    .where('userId', '=', account.id)
    .execute();
  if (earlier.some(({ stage }) => !ENDED.includes(stage))) throw onboardingRefusals.applicationOpen();
  if (earlier.length >= MAX_APPLICATIONS_PER_USER) throw onboardingRefusals.tooManyApplications();
  const isClient =
    may(context.actor, ['HOME:read']) ||
    earlier.some((each) => each.stage === 'approved' && each.schemaType === 'individual');
  if (schemaType === 'individual' && isClient) throw onboardingRefusals.alreadyAClient();
  return account;
}

export async function startApplication(
  context: CommandContext<User>,
  { schemaType, countryCode }: BodyOf<typeof startCall>,
): Promise<Application> {
  const { actor, now } = context;
  if (actor.kind === 'staff' && !may(actor, ['CLIENT-MANAGEMENT.ONBOARDING:create']))
    throw refusals.noPermission();
  const account = actor.kind === 'client' ? await requireMayApply(context, schemaType) : undefined;
  const blank = formFor(await brandOf(context), schemaType, countryCode);
  // A person has just verified both, so is not made to type them again.
  const form =
    account && schemaType === 'individual'
      ? withDefaults(blank, { email: account.email, phone: account.phone ?? undefined })
      : blank;
  return saveApplication(context, 'created', null, {
    id: randomUUID(),
    referenceNo: newReference('AP'),
    stage: 'draft',
    schemaType,
    countryCode,
    name: '',
    barKey: '',
    form,
    contents: {},
    revision: 0,
    files: [],
    uploads: 0,
    notes: [],
    userId: account?.id ?? null,
    assigneeId: account ? null : actor.id,
    screening: 'notRun',
    alertId: null,
    limits: null,
    compliance: null,
    linkDigest: null,
    linkExpiresAt: null,
    companyId: null,
    welcomed: false,
    timeline: [timelineEntry('created', context)],
    decidedAt: null,
    createdAt: now,
  });
}

async function lockEditable(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<Application> {
  const application = await lockApplication(context, id, expectedVersion);
  if (!mayEdit(context.actor, application))
    throw refusals.wrongStatus({ reference: application.referenceNo });
  return application;
}

/** Staff who change an application go on its timeline, once for each run of changes. */
function edited(application: Application, context: CommandContext<User>): Application {
  const last = application.timeline.at(-1);
  const isNoted = last?.byId === context.actor.id && (last.step === 'edited' || last.step === 'created');
  return context.actor.kind === 'client' || isNoted ? application : withStep(application, 'edited', context);
}

export function withContents(
  application: Application,
  contents: Contents | undefined,
  context: CommandContext<User>,
): Application {
  const tidied = contents && tidy(application.form, contents);
  if (!tidied || isSameAnswers(tidied, application.contents)) return application;
  return { ...edited(application, context), contents: tidied, revision: application.revision + 1 };
}

export async function saveDraft(
  context: CommandContext<User>,
  id: string,
  { contents, expectedVersion }: BodyOf<typeof saveCall>,
): Promise<Application> {
  const application = await lockEditable(context, id, expectedVersion);
  return saveApplication(context, 'saved', application, withContents(application, contents, context));
}

export async function uploadFiles(
  context: CommandContext<User>,
  id: string,
  place: { sectionKey: string; componentKey: string },
  files: readonly FileContent[],
): Promise<Application['files']> {
  const application = await lockEditable(context, id);
  const component = sectionsOf(application.form)
    .find(({ key }) => key === place.sectionKey)
    ?.schema.find(({ key, type }) => key === place.componentKey && type === 'upload');
  if (!component) throw refusals.notFound();
  const { fileLimit = DEFAULT_FILE_LIMIT, accept, fileSize, sizeUnit } = component;
  if (files.length > fileLimit) throw fileRefusals.tooManyFiles({ limit: fileLimit });
  if (application.uploads + files.length > MAX_UPLOADS)
    throw fileRefusals.tooManyFiles({ limit: MAX_UPLOADS });

  const added = [];
  for (const file of files) {
    const { name, content, contentType } = file;
    if (content.length > bytesAllowed(component))
      throw onboardingRefusals.fileBeyondLimit({ name, limit: `${fileSize} ${sizeUnit}` });
    if (accept && !accept.includes(contentType.replace(/.*\//, '').replace('jpeg', 'jpg')))
      throw fileRefusals.wrongFileType({ name, types: accept.join(', ').toUpperCase() });
    added.push({ ...(await storeFile(context, file)), place: `${place.sectionKey}.${place.componentKey}` });
  }
  await saveApplication(context, 'uploaded', application, {
    ...edited(application, context),
    files: [...application.files, ...added],
    uploads: application.uploads + added.length,
  });
  return added;
}

export async function removeFiles(
  context: CommandContext<User>,
  id: string,
  names: readonly string[],
): Promise<Application> {
  const application = await lockEditable(context, id);
  const removed = application.files
    .filter((file) => names.includes(file.id) || names.includes(file.name))
    .map((file) => file.id);
  const contents = JSON.parse(JSON.stringify(application.contents), (_, value: unknown) =>
    Array.isArray(value) ? value.filter((each) => !removed.includes(each as string)) : value,
  ) as Contents;
  const files = application.files.filter((file) => !removed.includes(file.id));
  return saveApplication(context, 'saved', application, {
    ...withContents(edited(application, context), contents, context),
    files,
  });
}

/** The form's own rules, the bar on applying again, and screening. */
export async function checkedForSubmission(
  context: CommandContext<User>,
  application: Application,
): Promise<Application> {
  const { form, contents, files } = application;
  const { timeZone } = await tenantOf(context);
  const checking = { form, files, language: context.actor.language, today: dateIn(timeZone, context.now) };
  const problems = sectionsOf(form).flatMap((section) => sectionProblems(section, contents, checking));
  if (problems.length > 0)
    throw new InvalidInput(
      Object.fromEntries(problems.map(([field, message]) => [`contents.${field}`, [message]])),
    );

  const declined = await context.tx
    .selectFrom('applications')
    .select('decidedAt')
    .where((where) => where.and({ stage: 'rejected', barKey: barKeyOf(application) }))
    .orderBy('decidedAt', 'desc')
    .executeTakeFirst();
  const date = declined?.decidedAt && addMonths(dateIn(timeZone, declined.decidedAt), BARRED_MONTHS);
  if (date && checking.today < date) throw onboardingRefusals.reapplyBarred({ date });
  return screen(context, application);
}

export async function handleApplication(
  context: CommandContext<User>,
  id: string,
  { action, contents, expectedVersion }: BodyOf<typeof handleCall>,
): Promise<Application> {
  const application = await lockEditable(context, id, expectedVersion);
  if (context.actor.kind !== 'client') throw refusals.noPermission();
  if (action === 'cancel')
    return saveApplication(context, 'cancelled', application, {
      ...withStep(application, 'cancelled', context),
      stage: 'cancelled',
    });

  const checked = await checkedForSubmission(context, withContents(application, contents, context));
  // A revised application goes back to whoever asked. A new business starts with sales, and a person with the reviewers.
  const handedOn = application.timeline.findLast(
    ({ step }) => step === 'forwarded' || step === 'returnedToSales',
  )?.step;
  const isWithReviewers = handedOn ? handedOn === 'forwarded' : application.schemaType === 'individual';
  const stage = isWithReviewers ? 'complianceReview' : 'salesReview';
  const submitted = await saveApplication(context, 'submitted', application, {
    ...withStep(checked, 'submitted', context),
    stage,
    assigneeId: lastBy(application, 'revisionRequested'),
  });
  await tellApplicant(context, submitted, 'received');
  await tellHolders(context, submitted, '{{name}} has submitted application {{reference}}');
  return submitted;
}

/** The link works once, and only for the account whose verified address it was sent to. */
export async function claimApplication(
  context: CommandContext<User>,
  token: string,
): Promise<{ id: string }> {
  const linkDigest = digestOf(token);
  const find = () =>
    context.tx
      .selectFrom('applications')
      .selectAll()
      .where('linkDigest', '=', linkDigest)
      .where('linkExpiresAt', '>', context.now)
      .executeTakeFirst();
  await context.lockCompany((await find())?.id ?? context.actor.id);
  const row = await find();
  if (
    context.actor.kind !== 'client' ||
    row?.stage !== 'revision' ||
    emailOf(row) !== (await getAccount(context, context.actor.id)).email.toLowerCase()
  )
    throw onboardingRefusals.linkInvalid();
  await requireMayApply(context, row.schemaType);
  const { tenantId, seq, ...application } = row;
  await saveApplication(context, 'claimed', application, {
    ...withStep(application, 'claimed', context),
    userId: context.actor.id,
    linkDigest: null,
    linkExpiresAt: null,
  });
  return { id: application.id };
}
