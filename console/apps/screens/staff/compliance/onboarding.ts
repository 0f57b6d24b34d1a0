import { companiesFeed } from '#shared/modules/parties/clients/contract';
import { applicationsFeed, personalApplicationsFeed } from '#shared/modules/compliance/onboarding/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

const queues = () => import('#console/features/compliance/onboarding/staff/Queues');
const assist = () => import('#console/features/compliance/onboarding/staff/Assist');
const Detail = load(
  () => import('#console/features/compliance/onboarding/staff/ApplicationDetail'),
  'ApplicationDetail',
);

const ASSIST = '/client-management/onboarding-assist';
const APPROVAL = '/compliance-control/onboarding-approval';
const SENIOR = '/senior-management/risk-company-approval';
const PERSONAL = '/individual-management/individual-approval';
const [sales, compliance, senior] = [
  ['CLIENT-MANAGEMENT.ONBOARDING:read'],
  ['COMPLIANCE.ONBOARDING:read'],
  ['SENIOR-MANAGEMENT.COMPANY-APPROVAL:read'],
] as const;

export const onboardingScreens: AreaScreens = [
  {
    path: ASSIST,
    name: 'applications',
    access: sales,
    component: load(queues, 'OnboardingAssist'),
    menu: {
      group: STAFF_GROUPS.clients,
      label: 'Onboarding',
      count: { feed: applicationsFeed, filter: { queue: 'withSales' } },
    },
  },
  {
    path: `${ASSIST}/create/:clientCategory`,
    access: ['CLIENT-MANAGEMENT.ONBOARDING:create'],
    component: load(assist, 'CreateApplication'),
  },
  {
    path: `${ASSIST}/edit/:id`,
    name: 'editApplication',
    access: ['CLIENT-MANAGEMENT.ONBOARDING:update'],
    component: load(assist, 'EditApplication'),
  },
  {
    path: `${ASSIST}/application-detail/:id`,
    name: 'application',
    access: [...applicationsFeed.access, ...personalApplicationsFeed.access],
    component: Detail,
  },
  { path: `${ASSIST}/settings-detail/:id`, access: sales, component: Detail },
  {
    path: APPROVAL,
    access: compliance,
    component: load(queues, 'OnboardingApproval'),
    menu: {
      group: STAFF_GROUPS.compliance,
      label: 'Onboarding approval',
      count: { feed: applicationsFeed, filter: { queue: 'forReview' } },
    },
  },
  { path: `${APPROVAL}/application-detail/:id`, access: compliance, component: Detail },
  { path: `${APPROVAL}/settings-detail/:id`, access: compliance, component: Detail },
  {
    path: '/compliance-control/company-approval',
    access: ['COMPLIANCE.COMPANY-APPROVAL:read'],
    component: load(queues, 'CompanyApproval'),
    menu: {
      group: STAFF_GROUPS.compliance,
      label: 'Company approval',
      count: { feed: companiesFeed, filter: { status: ['pendingApproval', 'pendingActivation'] } },
    },
  },
  {
    path: SENIOR,
    access: senior,
    component: load(queues, 'SeniorApproval'),
    menu: {
      group: STAFF_GROUPS.senior,
      label: 'Extra approval',
      count: { feed: applicationsFeed, filter: { queue: 'needExtraApprove' } },
    },
  },
  { path: `${SENIOR}/application-detail/:id`, access: senior, component: Detail },
  {
    path: PERSONAL,
    access: personalApplicationsFeed.access,
    component: load(queues, 'IndividualApproval'),
    menu: {
      group: STAFF_GROUPS.individuals,
      label: 'Identity verification',
      count: { feed: personalApplicationsFeed, filter: { queue: 'forReview' } },
    },
  },
  { path: `${PERSONAL}/detail/:id`, access: personalApplicationsFeed.access, component: Detail },
];
