import type { Access } from '#shared/access/permissions';
import type { AmlProfileInput } from '#shared/modules/compliance/due-diligence/profile';
import { refusals } from '#shared/contract/refusal';
import type { Attachment } from '#shared/files/contract';
import {
  applicationsFeed,
  INTERNAL_STEPS,
  PERSONAL_REVIEWERS,
  personalApplicationsFeed,
  PREPARERS,
  REVIEWERS,
  SENIORS,
  type ApplicationStep,
  type StaffAction,
  type Stage,
  type StartingLimits,
} from '#shared/modules/compliance/onboarding/contract';
import type { Contents, FormSchema, SchemaType } from '#shared/modules/compliance/onboarding/form';
import { may, type Actor, type User } from '#gateway/platform/actor';
import type { Occasion } from '#gateway/platform/commands/context';
import {
  timelineEntry,
  timelineFor,
  type SightOfStep,
  type TimelineEntry,
} from '#gateway/platform/records/lifecycle';

export interface Note {
  readonly id: string;
  readonly text: string;
  readonly byId: string;
  readonly by: string;
  readonly at: string;
  readonly attachments: Attachment[];
  /** Of its text. */
  readonly version: number;
}

export interface Application {
  readonly id: string;
  readonly referenceNo: string;
  readonly stage: Stage;
  readonly schemaType: SchemaType;
  readonly countryCode: string;
  readonly name: string;
  readonly barKey: string;
  /** A copy, so that the answers and the terms accepted keep their meaning when the shipped form changes. */
  readonly form: FormSchema;
  readonly contents: Contents;
  /** How many times the answers have changed. */
  readonly revision: number;
  readonly files: (Attachment & { place: string })[];
  /** Every file ever uploaded for it, including those since removed. */
  readonly uploads: number;
  readonly notes: Note[];
  /** The applicant. Null for one that staff prepare, until its applicant takes it over. */
  readonly userId: string | null;
  readonly assigneeId: string | null;
  readonly screening: 'notRun' | 'clear' | 'held' | 'wait';
  readonly alertId: string | null;
  readonly limits: StartingLimits | null;
  readonly compliance: AmlProfileInput | null;
  readonly linkDigest: string | null;
  readonly linkExpiresAt: Date | null;
  readonly companyId: string | null;
  /** Its applicant has been told that the company is active. */
  readonly welcomed: boolean;
  readonly timeline: TimelineEntry<ApplicationStep>[];
  readonly decidedAt: Date | null;
  readonly createdAt: Date;
}

export const ENDED: readonly Stage[] = ['approved', 'rejected', 'cancelled'];
export const IN_REVIEW: readonly Stage[] = [
  'salesReview',
  'salesRework',
  'complianceReview',
  'extraApproval',
];

/** What the staff who hold an application may do at each stage. A draft is staff's only if they began it. */
const ACTIONS_AT: Record<Stage, readonly StaffAction[]> = {
  draft: ['submit', 'cancel'],
  salesReview: ['submit', 'revise', 'cancel'],
  salesRework: ['submit', 'revise', 'cancel'],
  complianceReview: ['approve', 'reject', 'rework', 'revise', 'extraApproval', 'cancel'],
  extraApproval: ['approve', 'reject'],
  revision: ['cancel'],
  approved: [],
  rejected: [],
  cancelled: [],
};

/** An applicant with no account depends on a link, which lapses, so they can be asked again. */
const actionsAt = ({ stage, userId }: Application): readonly StaffAction[] =>
  stage === 'revision' && userId === null ? ['revise', ...ACTIONS_AT.revision] : ACTIONS_AT[stage];

export const sightOfStep: SightOfStep = ({ step }) => (step === 'screeningHeld' ? 'compliance' : undefined);

export const versionFor = (viewer: Actor, { timeline, revision }: Application) =>
  timelineFor(viewer, timeline, INTERNAL_STEPS, sightOfStep).length + revision;

export const isOpen = ({ stage }: Application) => !ENDED.includes(stage);
const reviewersOf = ({ schemaType }: Application) =>
  schemaType === 'individual' ? PERSONAL_REVIEWERS : REVIEWERS;

/** The permissions of the staff who work on it at its present stage. */
export function holdersOf(application: Application): Exclude<Access, string> {
  const { stage, userId } = application;
  if (!isOpen(application) || (stage === 'draft' && userId !== null)) return [];
  if (stage === 'revision') return [...PREPARERS, ...reviewersOf(application)];
  if (stage === 'extraApproval') return SENIORS;
  return stage === 'complianceReview' ? reviewersOf(application) : PREPARERS;
}

export function mayRead(user: User, { userId, schemaType }: Application): boolean {
  if (user.kind === 'client') return user.id === userId;
  return (
    may(user, applicationsFeed.access) ||
    (schemaType === 'individual' && may(user, personalApplicationsFeed.access))
  );
}

export const isHeldByAnother = ({ assigneeId }: Application, user: User) =>
  assigneeId !== null && assigneeId !== user.id;

export function staffActionsOf(application: Application, user: User): StaffAction[] {
  if (!may(user, holdersOf(application)) || isHeldByAnother(application, user)) return [];
  return actionsAt(application).filter((action) => action !== 'cancel' || application.assigneeId === user.id);
}

export const isAllowedAt = (application: Application, action: StaffAction) =>
  actionsAt(application).includes(action);

/** Answers change only while they are with the applicant or with sales, so compliance decides on what it read. */
export function mayEdit(user: User, application: Application): boolean {
  if (user.kind === 'staff') return staffActionsOf(application, user).includes('submit');
  return (
    application.userId === user.id && (application.stage === 'draft' || application.stage === 'revision')
  );
}

export function withStep(
  application: Application,
  step: ApplicationStep,
  occasion: Occasion,
  note?: string | null,
): Application {
  if (!isOpen(application)) throw refusals.wrongStatus({ reference: application.referenceNo });
  return { ...application, timeline: [...application.timeline, timelineEntry(step, occasion, note)] };
}

export function lastBy({ timeline }: Application, ...steps: ApplicationStep[]): string | null {
  return timeline.findLast(({ step, byKind }) => byKind === 'staff' && steps.includes(step))?.byId ?? null;
}

/** A senior manager's approval covers the application as it then stood. */
export function hasExtraApproval({ timeline }: Application): boolean {
  const relevant: ApplicationStep[] = [
    'extraApproved',
    'submitted',
    'forwarded',
    'limitsSet',
    'complianceSet',
  ];
  return timeline.findLast(({ step }) => relevant.includes(step))?.step === 'extraApproved';
}
