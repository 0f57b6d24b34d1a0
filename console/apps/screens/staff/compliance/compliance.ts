import { amlSettingsFeed, reviewsFeed } from '#shared/modules/compliance/due-diligence/contract';
import { searchAuditLog } from '#shared/modules/parties/audit/contract';
import { alertsFeed, enquiriesFeed, screeningRunsFeed } from '#shared/modules/compliance/monitoring/contract';
import { mattersFeed } from '#shared/modules/compliance/monitoring/matters';
import { createRule, rulesFeed } from '#shared/modules/compliance/monitoring/rules';
import { clientClassesFeed } from '#shared/modules/dealing/derivative-terms/contract';
import { linesFeed } from '#shared/modules/services/derivative-reports/contract';
import { ifti, ptr } from '#shared/modules/services/regulatory/contract';
import { listsFeed, searchLists } from '#shared/modules/compliance/screening/contract';
import type { MenuEntry, Screen } from '#console/platform/app-definition';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    rule: true;
    newRule: true;
    screeningRun: true;
    screeningTicket: true;
  }
}

const aml = () => import('#console/features/compliance/due-diligence/AmlSettings');
const enquiries = () => import('#console/features/compliance/monitoring/Enquiries');
const matters = () => import('#console/features/compliance/monitoring/Matters');
const ruleEditor = () => import('#console/features/compliance/monitoring/RuleEditor');
const runs = () => import('#console/features/compliance/monitoring/ScreeningRuns');
const transfers = () => import('#console/features/services/regulatory/Transfers');
const transfer = () => import('#console/features/services/regulatory/TransferDetail');
const AlertDetail = load(() => import('#console/features/overviews/AlertDetail'), 'AlertDetail');

const RECORD = ':tenantId/:id';

function screen(
  path: string,
  { access }: Pick<Screen, 'access'>,
  component: Screen['component'],
  rest: Pick<Screen, 'name' | 'menu'> = {},
): Screen {
  return { path: `/compliance-control/${path}`, access, component, ...rest };
}

const menu = (label: string, count?: MenuEntry['count']) => ({
  menu: { group: STAFF_GROUPS.compliance, label, count },
});
const openIn = (...queue: string[]) => ({ feed: alertsFeed, filter: { status: ['open'], queue } });

export const complianceScreens: AreaScreens = [
  screen(
    'transactionmonitor',
    alertsFeed,
    load(() => import('#console/features/compliance/monitoring/AlertGrid'), 'AlertGrid'),
    menu('Transaction monitoring', openIn('realTime', 'retrospective')),
  ),
  screen(`transactionmonitor/detail/${RECORD}`, alertsFeed, AlertDetail, { name: 'alert' }),
  ...['aml', 'payment', 'deposit'].map((kind) =>
    screen(`transactionmonitor/${kind}-detail/${RECORD}`, alertsFeed, AlertDetail),
  ),

  screen(
    'amlResult',
    alertsFeed,
    load(runs, 'ScreeningResults'),
    menu('Daily AML screening', openIn('screening')),
  ),
  screen(`amlResult/detail/${RECORD}`, screeningRunsFeed, load(runs, 'ScreeningRunDetail'), {
    name: 'screeningRun',
  }),
  screen(`amlResult/detail/items/${RECORD}`, alertsFeed, AlertDetail, { name: 'screeningTicket' }),

  screen(
    'suspicious-matters',
    mattersFeed,
    load(matters, 'MatterGrid'),
    menu('Suspicious matters', { feed: mattersFeed, filter: { status: ['due'] } }),
  ),
  screen(`suspicious-matters/detail/${RECORD}`, mattersFeed, load(matters, 'MatterDetail'), {
    name: 'suspiciousMatter',
  }),

  screen(
    'dd-approval',
    reviewsFeed,
    load(() => import('#console/features/compliance/due-diligence/Reviews'), 'Reviews'),
    menu('Due diligence', { feed: reviewsFeed, filter: { status: ['pending'] } }),
  ),
  screen(
    `dd-approval/detail/${RECORD}`,
    reviewsFeed,
    load(() => import('#console/features/compliance/due-diligence/ReviewDetail'), 'ReviewDetail'),
    {
      name: 'diligenceReview',
    },
  ),

  screen(
    'ifti',
    ifti.transfersFeed,
    load(transfers, 'IftiReporting'),
    menu('IFTI reporting', { feed: ifti.transfersFeed, filter: { status: ['due'] } }),
  ),
  screen(`ifti/detail/${RECORD}`, ifti.transfersFeed, load(transfer, 'IftiDetail'), { name: 'ifti' }),
  screen(
    'ptr',
    ptr.transfersFeed,
    load(transfers, 'PtrReporting'),
    menu('PTR reporting', { feed: ptr.transfersFeed, filter: { status: ['due'] } }),
  ),
  screen(`ptr/detail/${RECORD}`, ptr.transfersFeed, load(transfer, 'PtrDetail'), { name: 'ptr' }),

  screen(
    'derivative-reports',
    linesFeed,
    load(
      () => import('#console/features/services/derivative-reports/DerivativeReporting'),
      'DerivativeReporting',
    ),
    {
      name: 'derivativeReports',
      ...menu('Derivative reporting', { feed: linesFeed, filter: { status: ['due', 'rejected'] } }),
    },
  ),
  screen(
    'client-classes',
    clientClassesFeed,
    load(() => import('#console/features/dealing/derivative-terms/ClientClasses'), 'ClientClasses'),
    menu('Retail and wholesale'),
  ),

  screen(
    'screening',
    searchLists,
    load(() => import('#console/features/compliance/screening/TryName'), 'TryName'),
    menu('Try a name'),
  ),
  screen(
    'watchlist',
    listsFeed,
    load(() => import('#console/features/compliance/screening/Lists'), 'Lists'),
    { name: 'lists', ...menu('Sanctions lists') },
  ),

  screen(
    'rules',
    rulesFeed,
    load(() => import('#console/features/compliance/monitoring/RuleGrid'), 'RuleGrid'),
    menu('Monitoring rules'),
  ),
  screen('rules/new', createRule, load(ruleEditor, 'NewRule'), { name: 'newRule' }),
  screen(`transactionmonitor/rules/${RECORD}`, rulesFeed, load(ruleEditor, 'RuleDetail'), { name: 'rule' }),

  screen('setting', amlSettingsFeed, load(aml, 'AmlSettings'), menu('AML/CTF settings')),
  screen(`setting/detail/${RECORD}`, amlSettingsFeed, load(aml, 'AmlSettingsDetail'), {
    name: 'amlSettings',
  }),
  screen(
    'audit',
    searchAuditLog,
    load(() => import('#console/features/parties/audit/AuditLog'), 'AuditLog'),
    menu('Audit log'),
  ),

  {
    path: '/client-service/tmtracking',
    access: enquiriesFeed.access,
    component: load(enquiries, 'EnquiryGrid'),
    menu: {
      group: STAFF_GROUPS.service,
      label: 'Compliance questions',
      count: { feed: enquiriesFeed, filter: { status: ['sales'] } },
    },
  },
  {
    path: `/client-service/tmtracking/${RECORD}`,
    name: 'enquiry',
    access: enquiriesFeed.access,
    component: load(enquiries, 'EnquiryDetail'),
  },
];
