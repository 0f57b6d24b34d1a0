import { useWatch } from 'react-hook-form';
import { enterCompany } from '#shared/modules/parties/clients/companies';
import {
  companiesFeed,
  COMPANY_STATUSES,
  type CompanyStatus,
} from '#shared/modules/parties/clients/contract';
import { useMay, useProfile, useTenant } from '#console/platform/hooks/context';
import { useStaffSight } from '#console/platform/hooks/context';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import type { FilterOf } from '#shared/contract/feed';
import type { ScreenName } from '#console/platform/app-definition';
import { FilterBar } from '#console/ui/FilterBar';
import { CountryInput } from '#console/ui/form/CountryInput';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { withBlanks } from './blanks';
import { RegistryInputs, type Client } from './CompanyActions';

export const COMPANY_STATUS: Record<CompanyStatus, { label: string; tone: Tone }> = {
  active: { label: 'Active', tone: 'good' },
  inactive: { label: 'Inactive', tone: 'ended' },
  pendingActivation: { label: 'Pending Activation', tone: 'progress' },
  pendingApproval: { label: 'Pending Approval', tone: 'progress' },
  frozen: { label: 'Frozen', tone: 'bad' },
};

export function CompanyStatusChip({ client }: { client: Client }) {
  return client.archivedTime ? (
    <StatusChip label="Archived" tone="ended" />
  ) : (
    <StatusChip {...COMPANY_STATUS[client.status]} />
  );
}

const KINDS = [
  { value: 'enterprise', label: 'Business' },
  { value: 'individual', label: 'Individual' },
];

const column = columnsFor<Client>();

const COLUMNS = [
  column.reference('referenceNo'),
  column.name('name', 'Name'),
  column.custom('category', 'Type', ({ category }) => KINDS.find(({ value }) => value === category)?.label),
  column.country('countryCode'),
  column.text('contactEmail', 'E-mail', { flex: 2 }),
  column.text('accountManager', 'Account manager', {
    minWidth: 140,
    valueGetter: ({ data }) => data?.accountManager?.name,
  }),
  column.moment('creationTime', 'Created'),
  column.custom('status', 'Status', (client) => <CompanyStatusChip client={client} />, { minWidth: 160 }),
];

function Clients({ filter, opens }: { filter: FilterOf<typeof companiesFeed>; opens: ScreenName }) {
  const sight = useStaffSight();
  const statuses = COMPANY_STATUSES.filter((status) => status !== 'frozen' || sight === 'compliance');
  const url = useUrlFilter(filter.status || filter.archived ? [] : statuses);
  return (
    <>
      <FilterBar url={url} labelOf={(status) => COMPANY_STATUS[status].label} />
      <FeedGrid
        name="Clients"
        feed={companiesFeed}
        filter={{ archived: 'exclude', ...url.filter, ...filter }}
        columns={COLUMNS}
        serverSorts={['name']}
        opens={opens}
        empty="No clients to show."
      />
    </>
  );
}

function ClientTabs({ category, opens }: { category?: 'individual'; opens: ScreenName }) {
  const { id } = useProfile();
  const tab = (key: string, label: string, filter: FilterOf<typeof companiesFeed>) => ({
    id: key,
    label,
    content: <Clients filter={{ ...filter, category }} opens={opens} />,
  });
  return (
    <UrlTabs
      tabs={[
        tab('all', 'All', {}),
        tab('mine', 'Managed by me', { accountManagerId: id }),
        tab('pending', 'Pending', { status: ['pendingApproval', 'pendingActivation'] }),
        tab('archived', 'Archived', { archived: 'only' }),
      ]}
    />
  );
}

const entryForm = withBlanks(enterCompany.body);

function EntryInputs() {
  const [category, countryCode] = useWatch<
    { category: string; countryCode: string },
    ['category', 'countryCode']
  >({ name: ['category', 'countryCode'] });
  return (
    <>
      <SelectInput
        name="category"
        label="Type"
        options={KINDS}
        helperText="For a client onboarded elsewhere. Someone else in compliance must approve it."
      />
      <TextInput name="name" label="Legal name" />
      <CountryInput name="countryCode" label="Country" />
      {category === 'enterprise' && <RegistryInputs countryCode={countryCode} />}
    </>
  );
}

export function CompanyGrid() {
  const [may, { countryCode }] = [useMay(), useTenant()];
  const actions = (
    <>
      <ScreenButton to="member" variant="text">
        All members
      </ScreenButton>
      {may(enterCompany.access) && (
        <FormAction
          label="Enter a client"
          title="Enter a client"
          done="Entered, and waiting for approval"
          schema={entryForm}
          defaults={{ category: 'enterprise', name: '', countryCode }}
          endpoint={enterCompany}
          input={(body) => ({ body })}
        >
          <EntryInputs />
        </FormAction>
      )}
    </>
  );
  return (
    <Page title="Clients" actions={actions}>
      <ClientTabs opens="company" />
    </Page>
  );
}

export function IndividualGrid() {
  return (
    <Page title="Individual clients">
      <ClientTabs category="individual" opens="individualClient" />
    </Page>
  );
}
