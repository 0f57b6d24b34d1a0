import { beneficiariesFeed, updateBeneficiary } from '#shared/beneficiaries/contract';
import type { RowOf } from '#shared/contract/feed';
import { useMay } from '#console/platform/hooks/context';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';

const column = columnsFor<RowOf<typeof beneficiariesFeed>>();

const COLUMNS = [
  column.name('name', 'Beneficiary'),
  column.name('companyName', 'Client'),
  column.country('countryCode'),
  column.text('currencyCode', 'Currency'),
  column.name('bankName', 'Bank'),
  column.text('bankCode', 'Bank code', { minWidth: 120 }),
  column.text('accountNumber', 'Account'),
];

export function BeneficiaryGrid() {
  const url = useUrlFilter();
  const opens = useMay()(updateBeneficiary.access) ? 'beneficiary' : undefined;
  return (
    <Page
      title="Beneficiaries"
      subtitle="A client's Admins are told of every beneficiary that staff add or change."
      actions={
        <ScreenButton to="addBeneficiary" variant="contained">
          Add a beneficiary
        </ScreenButton>
      }
    >
      <FilterBar url={url} />
      <FeedGrid
        name="Beneficiaries"
        feed={beneficiariesFeed}
        filter={{ search: url.filter.search }}
        columns={COLUMNS}
        serverSorts={['name']}
        opens={opens}
        empty="No beneficiaries to show."
      />
    </Page>
  );
}
