import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import { amountOf, money } from '#shared/money/money';
import {
  alertsFeed,
  answerEnquiry,
  decideAlert,
  DECISIONS,
  enquiriesFeed,
  SALES_STEPS,
  screeningRunsFeed,
} from '#shared/modules/compliance/monitoring/contract';
import { rulesFeed, ruleVersionsFeed } from '#shared/modules/compliance/monitoring/rules';
import { complianceRules } from '#shared/modules/compliance/monitoring/settings';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { objectionTo } from '#gateway/platform/proposals/proposal';
import { whichOf, type TimelineEntry } from '#gateway/platform/records/lifecycle';
import { can, canReopen, mayDecide, type Alert } from './alert.js';
import { releases } from './store.js';

const SEARCHED = ['referenceNo', 'subjectReferenceNo', 'clientName', 'counterpartyName'];
const DEFAULT_AGE_DAYS = complianceRules.parse({}).ticketAgeDays;

const shown = (alert: Alert) => ({
  companyName: alert.clientName,
  currencyCode: alert.currency,
  amount:
    alert.currency === null || alert.minor === null ? null : amountOf(money(alert.currency, alert.minor)),
  creationTime: alert.createdAt.toISOString(),
});

export const alertRows = feedSource({
  feed: alertsFeed,
  scope: 'tenant',
  topics: ['alert'],

  query(tx, { status, queue, subjectId, runId, search }) {
    let query = tx
      .selectFrom('alerts')
      .selectAll()
      .select(releases.column('alerts.id').as('release'))
      .select(
        sql<number | null>`(select (settings #>> '{compliance,ticketAgeDays}')::integer from tenants)`.as(
          'ageDays',
        ),
      );
    if (status) query = query.where('status', 'in', status);
    if (queue) query = query.where('queue', 'in', queue);
    if (subjectId) query = query.where('subjectId', '=', subjectId);
    if (runId) query = query.where('runId', '=', runId);
    return search
      ? query.where(
          contains([...SEARCHED, sql`jsonb_path_query_array(hits, '$[*].listedName')::text`], search),
        )
      : query;
  },

  present(alert, viewer) {
    const decides = may(viewer, decideAlert.access);
    const lateAt = new Date(alert.createdAt.getTime() + (alert.ageDays ?? DEFAULT_AGE_DAYS) * DAY_MS);
    return {
      ...alert,
      ...shown(alert),
      lateAt: alert.status === 'open' ? lateAt.toISOString() : null,
      version: alert.timeline.length,
      timeline: [...alert.timeline],
      allowedActions: !decides
        ? []
        : [
            ...DECISIONS.filter(
              (decision) => mayDecide(alert, decision) && !objectionTo(alert.release, viewer),
            ),
            ...whichOf({
              passFinding: can(alert, 'findingPassed'),
              reopenFinding: canReopen(alert),
              comment: true,
              sendToSales: can(alert, 'sentToSales') && alert.owner === 'compliance',
              takeBack: alert.owner === 'sales',
            }),
          ],
    };
  },
});

type SalesStep = (typeof SALES_STEPS)[number];
const isForSales = (entry: TimelineEntry<string>): entry is TimelineEntry<SalesStep> =>
  SALES_STEPS.some((step) => step === entry.step);

export const enquiryRows = feedSource({
  feed: enquiriesFeed,
  scope: 'tenant',
  topics: ['alert'],
  query(tx, { status, search }) {
    let query = tx
      .selectFrom('alerts')
      .selectAll()
      .where(sql<boolean>`timeline @> '[{"step": "sentToSales"}]'`);
    if (status) query = query.where('owner', 'in', status);
    return search ? query.where(contains(SEARCHED, search)) : query;
  },
  present(alert, viewer) {
    const timeline = alert.timeline.flatMap((entry: TimelineEntry<string>) =>
      isForSales(entry) ? [entry] : [],
    );
    return {
      ...alert,
      ...shown(alert),
      timeline,
      version: timeline.length,
      attachments: alert.attachments.filter(({ bySales }) => bySales),
      allowedActions: whichOf({ reply: alert.owner === 'sales' && may(viewer, answerEnquiry.access) }),
    };
  },
});

export const runRows = feedSource({
  feed: screeningRunsFeed,
  scope: 'tenant',
  topics: ['screeningRun'],
  query: (tx) => tx.selectFrom('screeningRuns').selectAll(),
  present: (run) => ({
    ...run,
    creationTime: run.createdAt.toISOString(),
    finishedAt: run.finishedAt?.toISOString() ?? null,
  }),
});

export const ruleRows = feedSource({
  feed: rulesFeed,
  scope: 'tenant',
  topics: ['rule'],
  query: (tx) => tx.selectFrom('rules').selectAll(),
  present: (rule) => ({ ...rule, creationTime: rule.createdAt.toISOString() }),
});

export const ruleVersionRows = feedSource({
  feed: ruleVersionsFeed,
  scope: 'tenant',
  topics: ['rule'],
  totals: true,
  query(tx, { ruleId }) {
    const query = tx.selectFrom('ruleVersions').selectAll();
    return ruleId ? query.where('ruleId', '=', ruleId) : query;
  },
  present: (version) => ({ ...version, creationTime: version.createdAt.toISOString() }),
});
