import { sql } from 'kysely';
import {
  amlSettingsFeed,
  attachToReview,
  decideReview,
  reviewsFeed,
} from '#shared/modules/compliance/due-diligence/contract';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { can, submittedReviews } from './reviews.js';

export const settingsRows = feedSource({
  feed: amlSettingsFeed,
  scope: 'tenant',
  topics: ['amlProfile', 'company'],
  sorts: { staff: { companyName: 'companyName', nextReviewDate: 'reviewOrder' } },
  query(tx, { search, status, reviewBy }) {
    const reviewOrder = sql<string>`coalesce(next_review_date, '1970-01-01')`;
    let query = tx
      .selectFrom('companies')
      .leftJoin('amlProfiles as p', 'p.companyId', 'companies.id')
      .leftJoin('diligenceReviews as d', (join) =>
        join.onRef('d.companyId', '=', 'companies.id').on('d.status', '=', 'pending'),
      )
      .select([
        'companies.id',
        'companies.seq',
        'name as companyName',
        'companies.referenceNo as companyReferenceNo',
        'd.id as pendingReviewId',
      ])
      .select([
        'p.riskRating',
        'industry',
        'paymentCycle',
        'nextReviewDate',
        'lei',
        'expectedMonthlyVolume',
        'expectedCountries',
        'p.version',
      ])
      .select(reviewOrder.as('reviewOrder'));
    if (status) query = query.where('p.riskRating', 'in', status);
    if (reviewBy) query = query.where(reviewOrder, '<=', reviewBy).where('archivedAt', 'is', null);
    return search
      ? query.where(contains(['name', 'companies.referenceNo', 'industry', 'lei'], search))
      : query;
  },
  present: (row) => ({ ...row, expectedCountries: row.expectedCountries ?? [], version: row.version ?? 0 }),
});

export const reviewRows = feedSource({
  feed: reviewsFeed,
  scope: 'tenant',
  topics: ['diligenceReview'],
  query(tx, { search, status }) {
    let query = tx
      .selectFrom('diligenceReviews as d')
      .innerJoin('companies', 'companies.id', 'd.companyId')
      .selectAll('d')
      .select(['name as companyName', submittedReviews.column('d.id').as('proposal')]);
    if (status) query = query.where('d.status', 'in', status);
    return search ? query.where(contains(['name', 'd.referenceNo'], search)) : query;
  },
  present(review, viewer) {
    const decides = may(viewer, decideReview.access) && can(review, 'approved');
    return {
      ...review,
      creationTime: review.createdAt.toISOString(),
      version: review.timeline.length,
      timeline: [...review.timeline],
      allowedActions: whichOf({
        attach: may(viewer, attachToReview.access) && can(review, 'attached'),
        approve: decides && mayApprove(review.proposal, viewer),
        reject: decides,
      }),
    };
  },
});
