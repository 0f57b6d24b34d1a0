import { randomUUID } from 'node:crypto';
import {
  amlRefusals,
  REVIEW_STEPS,
  type decideReview as decideCall,
  type ReviewStatus,
  type ReviewStep,
  type submitReview as submitCall,
} from '#shared/modules/compliance/due-diligence/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import type { Attachment } from '#shared/files/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import type { FileContent } from '#gateway/platform/files/file';
import { withAttachments } from '#gateway/platform/files/attach';
import { proposalStore } from '#gateway/platform/proposals/store';
import { proposesItself, stepsOf } from '#gateway/platform/proposals/watch';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';
import { recordStore } from '#gateway/platform/records/record-store';
import { newReference } from '#gateway/platform/records/reference';
import { getCompany } from '../../parties/clients/index.js';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { recordReviewed } from './profiles.js';

export interface Review extends Tracked<ReviewStatus, ReviewStep>, BodyOf<typeof submitCall> {
  readonly companyId: string;
  readonly attachments: Attachment[];
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    diligenceReviews: TableOf<Review, 'timeline' | 'attachments'>;
  }
}

export const submittedReviews = proposalStore(['diligenceReview'], {
  refusals: { made: amlRefusals.ownReview },
});

export const reviews = recordStore<Review>({
  table: 'diligenceReviews',
  topic: 'diligenceReview',
  jsonColumns: ['attachments'],
  staffOnlySteps: REVIEW_STEPS,
  proposals: [
    proposesItself(submittedReviews, {
      rejectedBy: ['rejected'],
      waitOf: (review) =>
        review.status === 'pending'
          ? {
              madeBy: stepsOf(review, 'submitted'),
              summary: `Accept the ${review.level} review`,
              figures: { Risk: review.riskRating },
            }
          : undefined,
    }),
  ],
});

const { can, advance } = lifecycle<Review>({
  submitted: { from: ['pending'] },
  attached: { from: ['pending'] },
  approved: { from: ['pending'], to: 'approved' },
  rejected: { from: ['pending'], to: 'rejected' },
});
export { can };

/** The settings row shows whether a review is pending. */
const tellSettings = (context: CommandContext, id: string) =>
  context.changed({ type: 'amlProfile.reviewMoved', id, staffOnly: true });

export async function submitReview(
  context: CommandContext,
  input: BodyOf<typeof submitCall>,
): Promise<Review> {
  const { companyId } = input;
  await context.lockCompany(companyId);
  const company = await getCompany(context, companyId);
  if (input.riskRating === 'high' && input.level !== 'enhanced') throw amlRefusals.enhancedReviewNeeded();
  const pending = await context.tx
    .selectFrom('diligenceReviews')
    .select('id')
    .where((where) => where.and({ companyId, status: 'pending' }))
    .executeTakeFirst();
  if (pending) throw amlRefusals.reviewPending();

  const review: Review = {
    ...input,
    id: randomUUID(),
    referenceNo: newReference('DD'),
    status: 'pending',
    attachments: [],
    timeline: [],
    createdAt: context.now,
  };
  await notify(context, await usersWith(context, 'COMPLIANCE.DD-APPROVAL:update', null), {
    text: 'The review of {{client}} is ready for approval',
    values: { client: company.name },
    link: { kind: 'diligenceReview', id: review.id },
  });
  tellSettings(context, companyId);
  return reviews.insert(context, advance(review, 'submitted', context));
}

export async function attachToReview(
  context: CommandContext,
  id: string,
  files: readonly FileContent[],
): Promise<Review> {
  const review = await reviews.lock(context, id);
  const next = advance(review, 'attached', context, files.map(({ name }) => name).join(', '));
  return reviews.update(context, review, await withAttachments(context, next, files));
}

/** An author may withdraw a review by rejecting it, but never approve it. */
export async function decideReview(
  context: CommandContext,
  id: string,
  { action, comment, expectedVersion }: BodyOf<typeof decideCall>,
): Promise<Review> {
  const review = await reviews.lock(context, id, expectedVersion);
  const next = advance(review, action === 'approve' ? 'approved' : 'rejected', context, comment);
  if (action === 'approve') {
    await submittedReviews.approve(context, id);
    await recordReviewed(context, review.companyId, review.riskRating);
  }
  tellSettings(context, review.companyId);
  return reviews.update(context, review, next);
}
