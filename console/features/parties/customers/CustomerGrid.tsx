import type { RowOf } from '#shared/contract/feed';
import { customersFeed } from '#shared/modules/parties/customers/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Readiness } from './Customers';

const column = columnsFor<RowOf<typeof customersFeed>>();
const COLUMNS = [
  column.name('name', 'Customer'),
  column.name('companyName', 'Client'),
  column.text('identifier', 'Number', { minWidth: 130 }),
  column.name('natureOfBusiness', 'Business or occupation'),
  column.country('countryCode'),
  column.custom(
    'missingProofs',
    'Documents',
    ({ missingProofs }) => <Readiness missingProofs={missingProofs} />,
    { minWidth: 160 },
  ),
];

export function CustomerGrid() {
  const url = useUrlFilter();
  return (
    <Page
      title="Clients' customers"
      subtitle="Those on whose behalf clients pay."
      actions={
        <ScreenButton to="addCustomer" variant="contained">
          Add a customer
        </ScreenButton>
      }
    >
      <FilterBar url={url} />
      <FeedGrid
        name="Customers"
        feed={customersFeed}
        filter={{ search: url.filter.search }}
        columns={COLUMNS}
        serverSorts={['name']}
        opens="customer"
        empty="No customers to show."
      />
    </Page>
  );
}
