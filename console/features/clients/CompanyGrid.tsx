import { companiesFeed, type CompanyStatus } from '#shared/clients/contract';
import type { RowOf } from '#shared/contract/feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip, type Tone } from '#console/ui/StatusChip';

export const COMPANY_STATUS: Record<CompanyStatus, { label: string; tone: Tone }> = {
  active: { label: 'Active', tone: 'good' },
  inactive: { label: 'Inactive', tone: 'ended' },
  pendingActivation: { label: 'Pending Activation', tone: 'progress' },
  pendingApproval: { label: 'Pending Approval', tone: 'progress' },
  frozen: { label: 'Frozen', tone: 'bad' },
};

const column = columnsFor<RowOf<typeof companiesFeed, 'staff'>>();

const COLUMNS = [
  column.reference('referenceNo'),
  column.name('name', 'Name'),
  column.custom('category', 'Type', ({ category }) =>
    category === 'individual' ? 'Individual' : 'Business',
  ),
  column.country('countryCode'),
  column.custom('status', 'Status', ({ status }) => <StatusChip {...COMPANY_STATUS[status]} />),
];

export function CompanyGrid() {
  const url = useUrlFilter();
  return (
    <Page title="Clients">
      <FilterBar url={url} />
      <FeedGrid
        name="Clients"
        feed={companiesFeed}
        filter={{ search: url.filter.search }}
        columns={COLUMNS}
        serverSorts={['name']}
        opens="company"
        empty="No clients to show."
      />
    </Page>
  );
}
