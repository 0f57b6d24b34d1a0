import { Stack, Typography } from '@mui/material';
import { batchesFeed } from '#shared/modules/transfers/batches/contract';
import type { RowOf } from '#shared/contract/feed';
import { paymentsFeed } from '#shared/modules/transfers/payments/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { showMoney } from '#console/platform/hooks/use-format';
import { PayeeCheckChip } from '../beneficiaries/PayeeCheck';
import { AuthorisationRules } from '../channels/AuthorisationRules';
import { ActOnAll } from './ActOnAll';
import { AuthoriserActions } from './AuthoriserActions';
import { column, WHO_AND_WHAT } from './columns';
import type { StaffPayment } from './PaymentFacts';

function Progress({
  cancelRequested,
  amendment,
  channelId,
  authorisations,
  authorisersNeeded,
}: StaffPayment) {
  const obstacle =
    (cancelRequested && 'Asks to cancel') ||
    (amendment && 'Asks to amend') ||
    (channelId === null && 'No channel');
  return obstacle ? (
    <StatusChip tone="attention" label={obstacle} />
  ) : (
    `${authorisations} of ${authorisersNeeded}`
  );
}

const COLUMNS = [
  ...WHO_AND_WHAT,
  column.custom('payeeCheck', 'Payee check', ({ payeeCheck }) => <PayeeCheckChip result={payeeCheck} />, {
    minWidth: 150,
  }),
  column.custom('version', 'Authorised', Progress, { minWidth: 130, sortable: false }),
  column.actions((payment) => <AuthoriserActions payment={payment} inGrid />, 206),
];

function Pending() {
  const url = useUrlFilter();
  const filter = { ...url.filter, status: ['awaitingAuthorisation' as const] };
  return (
    <>
      <Stack direction="row" sx={{ justifyContent: 'space-between', gap: 1 }}>
        <FilterBar url={url} />
        <ActOnAll action="authorise" filter={filter} />
      </Stack>
      <FeedGrid
        name="Payments to authorise"
        feed={paymentsFeed}
        filter={filter}
        columns={COLUMNS}
        serverSorts={['amount']}
        opens="authorisation"
        empty="No payment is waiting for authorisation."
      />
    </>
  );
}

const batch = columnsFor<RowOf<typeof batchesFeed, 'staff'>>();
const BATCH_COLUMNS = [
  batch.moment('creationTime', 'Created'),
  batch.reference('referenceNo'),
  batch.name('companyName', 'Client'),
  batch.name('fileName', 'File'),
  batch.custom('paid', 'Paid', ({ paid, payments }) => `${paid} of ${payments}`),
  batch.custom(
    'payments',
    'Totals',
    ({ totals }) => totals.map((total) => showMoney(total.amount, total.currencyCode)).join(', '),
    { flex: 2, sortable: false },
  ),
  batch.actions(
    ({ id, status }) =>
      status === 'inProgress' && (
        <ActOnAll action="authorise" filter={{ batchId: id, status: ['awaitingAuthorisation'] }} />
      ),
    150,
  ),
];

function Batches() {
  return (
    <>
      <Typography color="textSecondary">Clients' latest batches. Open one to see its payments.</Typography>
      <FeedGrid
        name="Batches to authorise"
        feed={batchesFeed}
        filter={{}}
        columns={BATCH_COLUMNS}
        opens="batch"
        empty="No client has sent a batch."
      />
    </>
  );
}

export function PaymentAuthorisation() {
  return (
    <Page
      title="Payment authorisation"
      subtitle="Funded and screened. The last authoriser releases a payment to its channel."
    >
      <UrlTabs
        tabs={[
          { label: 'Pending', content: <Pending /> },
          { label: 'Batches', content: <Batches /> },
          { label: 'Rules', content: <AuthorisationRules /> },
        ]}
      />
    </Page>
  );
}
