import { amountOf } from '#shared/money/money';
import { alertsFeed, decideAlert } from '#shared/monitoring/contract';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { takenBy, whichOf } from '#gateway/platform/records/lifecycle';
import { can } from './alert.js';

export const alertRows = feedSource({
  feed: alertsFeed,
  scope: 'tenant',
  topics: ['alert'],
  sorts: { staff: { amount: 'minor' } },

  query(tx, { status, search }) {
    let query = tx
      .selectFrom('alerts')

      .selectAll('alerts')
      .select('clientName as companyName');
    if (status) query = query.where('alerts.status', 'in', status);
    if (search)
      query = query.where(contains(['alerts.referenceNo', 'subjectReferenceNo', 'clientName'], search));
    return query;
  },

  present(alert, viewer) {
    const decides = may(viewer, decideAlert.access);
    return {
      ...alert,
      currencyCode: alert.currency ?? 'AUD',
      amount: amountOf({ currency: alert.currency ?? 'AUD', minor: alert.minor ?? 0n }),
      creationTime: alert.createdAt.toISOString(),
      version: alert.timeline.length,
      timeline: [...alert.timeline],
      allowedActions: whichOf({
        pass: decides && can(alert, 'passed'),
        reject: decides && can(alert, 'rejected'),
        freeze: decides && can(alert, 'frozen'),
        release:
          decides && can(alert, 'releaseApproved') && !takenBy(alert, 'releaseApproved').includes(viewer.id),
      }),
    };
  },
});
