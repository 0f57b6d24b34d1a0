import { sql } from 'kysely';
import {
  beneficiaryChangesFeed,
  withdrawBeneficiaryChange,
} from '#shared/modules/transfers/beneficiaries/changes';
import { beneficiariesFeed } from '#shared/modules/transfers/beneficiaries/contract';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { mayDecide, memberRequestOn } from '../../money/approvals/index.js';
import { toIndividuals } from '../../parties/clients/index.js';
import { can } from './change.js';
import { shown } from './details.js';
import { inProgress } from './payments-to.js';
import type { InProgress } from './questions.js';

const waitingChangeId = sql<string | null>`(
  select id from beneficiary_changes where beneficiary_id = beneficiaries.id and status = 'pendingApproval')`;

export const beneficiaryRows = feedSource({
  feed: beneficiariesFeed,
  scope: 'company',
  confinement: toIndividuals(beneficiariesFeed.access),
  topics: ['beneficiary'],
  sorts: sortsForAll({ name: 'name' }),

  query(tx, { currencyCode, category, search }) {
    let query = tx
      .selectFrom('beneficiaries')
      .innerJoin('companies', 'companies.id', 'beneficiaries.companyId')
      .selectAll('beneficiaries')
      .select(['companies.name as companyName', waitingChangeId.as('waitingChangeId')])
      .where('removedAt', 'is', null);
    if (category) query = query.where('companies.category', '=', category);
    if (currencyCode) query = query.where('currency', '=', currencyCode);
    if (search)
      query = query.where(contains(['beneficiaries.name', 'nickname', 'bankName', 'companies.name'], search));
    return query;
  },

  present: (beneficiary) => ({
    ...beneficiary,
    ...shown(beneficiary),
    creationTime: beneficiary.createdAt.toISOString(),
  }),
});

export const changeRows = feedSource({
  feed: beneficiaryChangesFeed,
  scope: 'company',
  confinement: toIndividuals(beneficiaryChangesFeed.access),
  topics: ['beneficiaryChange', 'payment', 'batch'],
  totals: true,

  query: (tx) =>
    tx
      .selectFrom('beneficiaryChanges')
      .innerJoin('companies', 'companies.id', 'beneficiaryChanges.companyId')
      .innerJoin('beneficiaries', 'beneficiaries.id', 'beneficiaryChanges.beneficiaryId')
      .selectAll('beneficiaryChanges')
      .select([
        'companies.name as companyName',
        memberRequestOn('beneficiary', 'beneficiaryChanges'),
        sql<
          InProgress[]
        >`case when beneficiary_changes.status = 'pendingApproval' then ${inProgress()} else '[]' end`.as(
          'inProgress',
        ),
      ]),

  present(change, viewer) {
    const decides = mayDecide(viewer, 'beneficiary', change);
    // Two accounts can end in the same digits.
    const mask = decides ? String : undefined;
    return {
      ...change,
      before: shown(change.before, mask),
      after: shown(change.after, mask),
      resembles: change.resembles?.name ?? null,
      userName: change.createdBy,
      creationTime: change.createdAt.toISOString(),
      version: change.timeline.length,
      timeline: timelineFor(viewer, change.timeline),
      allowedActions: whichOf({
        approve: decides,
        reject: decides,
        withdraw: can(change, 'withdrawn') && !decides && may(viewer, withdrawBeneficiaryChange.access),
      }),
    };
  },
});
