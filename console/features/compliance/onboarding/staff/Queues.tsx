import { Button } from '@mui/material';
import { Link, useLocation, useNavigate } from 'react-router-dom';
import { companiesFeed } from '#shared/modules/parties/clients/contract';
import type { FilterOf } from '#shared/contract/feed';
import {
  applicationsFeed,
  personalApplicationsFeed,
  type Queue,
} from '#shared/modules/compliance/onboarding/contract';
import { useMay, useProfile } from '#console/platform/hooks/context';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { UrlTabs } from '#console/ui/UrlTabs';
import { CompanyActions, type Client } from '../../../parties/clients/CompanyActions';
import { CompanyStatusChip } from '../../../parties/clients/CompanyGrid';
import { screeningChip, stageChip, type StaffApplication } from './stages';

const column = columnsFor<StaffApplication>();
const COLUMNS = [
  column.moment('updatedAt', 'Changed'),
  column.reference('referenceNo'),
  column.custom('name', 'Applicant', ({ name, applicantName }) => name || applicantName || 'No name yet', {
    flex: 2,
    minWidth: 170,
  }),
  column.custom('schemaType', 'Type', ({ schemaType }) =>
    schemaType === 'enterprise' ? 'Business' : 'Personal',
  ),
  column.country('countryCode'),
  column.text('assigneeName', 'Assigned to', { minWidth: 120 }),
  column.custom('screening', 'Screening', screeningChip, { minWidth: 140 }),
  column.custom('stage', 'Stage', stageChip, { minWidth: 190 }),
];

interface GridProps {
  readonly only: FilterOf<typeof applicationsFeed>;
  readonly isPersonal?: boolean;
}

function Applications({ only, isPersonal }: GridProps) {
  const [url, navigate, { pathname }, { id: staffId }] = [
    useUrlFilter(),
    useNavigate(),
    useLocation(),
    useProfile(),
  ];
  return (
    <>
      <FilterBar url={url} />
      <FeedGrid
        name="Applications"
        feed={isPersonal ? personalApplicationsFeed : applicationsFeed}
        filter={{ search: url.filter.search, staffId, ...only }}
        columns={COLUMNS}
        serverSorts={['name']}
        onOpen={({ id }) =>
          void navigate(`${pathname}/${isPersonal ? 'detail' : 'application-detail'}/${id}`)
        }
        empty="No applications in this queue."
      />
    </>
  );
}

const QUEUE_NAMES: Record<Queue, string> = {
  forReview: 'For Review',
  needYourWork: 'Need Your Work',
  needYourWatch: 'Need Your Watch',
  watchlist: 'Watchlist',
  awaitingFurtherInfo: 'Awaiting Further Info',
  revisionRequired: 'Revision Required',
  needExtraApprove: 'Need Extra Approve',
  withSales: 'With sales',
  inProgress: 'In progress',
  archive: 'Archive',
};

function QueueTabs({ queues, isPersonal }: { queues: readonly Queue[]; isPersonal?: boolean }) {
  return (
    <UrlTabs
      tabs={queues.map((queue) => ({
        label: QUEUE_NAMES[queue],
        content: <Applications only={{ queue }} isPersonal={isPersonal} />,
      }))}
    />
  );
}

export function OnboardingAssist() {
  const actions = useMay()(['CLIENT-MANAGEMENT.ONBOARDING:create']) && (
    <>
      <Button component={Link} to="create/individual" variant="outlined">
        Apply for a person
      </Button>
      <Button component={Link} to="create/enterprise" variant="contained">
        Apply for a business
      </Button>
    </>
  );
  const tabs = [
    {
      label: 'Business in progress',
      content: <Applications only={{ queue: 'inProgress', schemaType: 'enterprise' }} />,
    },
    {
      label: 'Personal in progress',
      content: <Applications only={{ queue: 'inProgress', schemaType: 'individual' }} />,
    },
    { label: 'Completed', content: <Applications only={{ queue: 'archive' }} /> },
  ];
  return (
    <Page title="Onboarding" actions={actions}>
      <UrlTabs tabs={tabs} />
    </Page>
  );
}

export function OnboardingApproval() {
  return (
    <Page
      title="Onboarding approval"
      subtitle="Work is what is assigned to you. Watch is what you have handled and someone else now has."
    >
      <QueueTabs
        queues={[
          'forReview',
          'needYourWork',
          'needYourWatch',
          'watchlist',
          'awaitingFurtherInfo',
          'revisionRequired',
          'needExtraApprove',
          'archive',
        ]}
      />
    </Page>
  );
}

export function SeniorApproval() {
  return (
    <Page title="Applications for extra approval">
      <QueueTabs queues={['needExtraApprove', 'needYourWatch', 'archive']} />
    </Page>
  );
}

export function IndividualApproval() {
  return (
    <Page title="Identity verification">
      <QueueTabs
        isPersonal
        queues={['forReview', 'needYourWork', 'revisionRequired', 'inProgress', 'archive']}
      />
    </Page>
  );
}

const client = columnsFor<Client>();
const CLIENT_COLUMNS = [
  client.moment('creationTime', 'Created'),
  client.reference('referenceNo'),
  client.name('name', 'Client'),
  client.country('countryCode'),
  client.text('businessNumber', 'Business number', { minWidth: 140 }),
  client.custom('status', 'Status', (each) => <CompanyStatusChip client={each} />, { minWidth: 170 }),
  client.actions((each) => <CompanyActions client={each} />, 200),
];

export function CompanyApproval() {
  return (
    <Page
      title="Company approval"
      subtitle="A new client is approved, then activated. Open one to see its people and details."
    >
      <FeedGrid
        name="Companies to approve"
        feed={companiesFeed}
        filter={{ status: ['pendingApproval', 'pendingActivation'], archived: 'exclude' }}
        columns={CLIENT_COLUMNS}
        opens="company"
        empty="No company is waiting."
      />
    </Page>
  );
}
