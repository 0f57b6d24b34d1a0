import { Stack, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { DEPOSIT_STATUSES, depositsFeed, suspenseFeed } from '#shared/deposits/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { DepositActions } from './DepositActions';
import { useDepositText } from './messages';
import { DepositStatusChip } from './status';

const deposit = columnsFor<RowOf<typeof depositsFeed, 'staff'>>();
const line = columnsFor<RowOf<typeof suspenseFeed>>();

const DEPOSIT_COLUMNS = [
  deposit.moment('creationTime', 'Announced'),
  deposit.reference('referenceNo'),
  deposit.name('companyName', 'Client'),
  deposit.money('amount', 'Amount', (row) => row.currencyCode),
  deposit.custom(
    'version',
    'Confirmed',
    (row) => (row.bankReference ? 'By the bank' : `${row.confirmations} of 2`),
    { sortable: false },
  ),
  deposit.custom('status', 'Status', ({ status }) => <DepositStatusChip status={status} />, {
    minWidth: 150,
  }),
  deposit.actions((row) => <DepositActions deposit={row} />, 210),
];

const SUSPENSE_COLUMNS = [
  line.moment('creationTime', 'Received'),
  line.name('payerName', 'Payer'),
  line.name('paymentReference', "Payer's reference"),
  line.money('amount', 'Amount', (row) => row.currencyCode),
  line.text('bankReference', 'Bank line'),
];

export function ConfirmDeposits() {
  const t = useDepositText();
  const url = useUrlFilter(DEPOSIT_STATUSES, ['pendingFund']);
  return (
    <Page
      title="Confirm deposits"
      subtitle="Money that the bank reports is credited by itself. Anything else needs two people."
    >
      <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
      <FeedGrid
        name="Deposits"
        feed={depositsFeed}
        filter={url.filter}
        columns={DEPOSIT_COLUMNS}
        serverSorts={['amount']}
        opens="deposit"
        empty="No deposits to show."
      />
      <Typography variant="h2">In suspense: reported by the bank, but matched to no client</Typography>
      <Stack sx={{ height: 220 }}>
        <FeedGrid
          name="Suspense"
          feed={suspenseFeed}
          filter={{}}
          columns={SUSPENSE_COLUMNS}
          empty="Every bank credit has been matched."
        />
      </Stack>
    </Page>
  );
}
