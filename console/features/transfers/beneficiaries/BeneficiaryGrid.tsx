import { beneficiariesFeed, updateBeneficiary } from '#shared/modules/transfers/beneficiaries/contract';
import type { RowOf } from '#shared/contract/feed';
import { useMay } from '#console/platform/hooks/context';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { BeneficiaryChip } from './PayeeCheck';

const column = columnsFor<RowOf<typeof beneficiariesFeed>>();

const COLUMNS = [
  column.name('name', 'Beneficiary'),
  column.name('companyName', 'Client'),
  column.country('countryCode'),
  column.text('currencyCode', 'Currency'),
  column.name('bankName', 'Bank'),
  column.text('bankCode', 'Bank code', { minWidth: 120 }),
  column.text('accountNumber', 'Account'),
  column.custom('payeeCheck', 'Payee check', (row) => <BeneficiaryChip beneficiary={row} />, {
    minWidth: 150,
  }),
];

export function RecipientGrid() {
  return <BeneficiaryGrid category="individual" />;
}

export function BeneficiaryGrid({ category }: { category?: 'individual' }) {
  const url = useUrlFilter();
  const opens = useMay()(updateBeneficiary.access) ? 'beneficiary' : undefined;
  return (
    <Page
      title={category ? "Individuals' recipients" : 'Beneficiaries'}
      subtitle="A client's Admins are told of every beneficiary that staff add, and approve any change of bank details."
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
        filter={{ search: url.filter.search, category }}
        columns={COLUMNS}
        serverSorts={['name']}
        opens={opens}
        empty="No beneficiaries to show."
      />
    </Page>
  );
}
