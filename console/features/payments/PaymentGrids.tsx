import type { FilterOf, RowOf } from '#shared/contract/feed';
import { PAYMENT_STATUSES, paymentsFeed } from '#shared/payments/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { AuthoriseAll } from './AuthoriseAll';
import { usePaymentText } from './messages';
import { PaymentActions } from './PaymentActions';
import { PaymentStatusChip } from './status';

type StaffPayment = RowOf<typeof paymentsFeed, 'staff'>;

const column = columnsFor<StaffPayment>();

const WHO_AND_WHAT = [
  column.moment('creationTime', 'Created'),
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.name('beneficiaryName', 'Beneficiary'),
  column.country('beneficiaryCountryCode'),
  column.money('amount', 'Amount', (row) => row.currencyCode),
];

function Progress({ cancelRequested, authorisations, authorisersNeeded }: StaffPayment) {
  return cancelRequested ? (
    <StatusChip tone="attention" label="Asks to cancel" />
  ) : (
    `${authorisations} of ${authorisersNeeded}`
  );
}

const AUTHORISATION_COLUMNS = [
  ...WHO_AND_WHAT,
  column.custom('version', 'Authorised', Progress, { minWidth: 140, sortable: false }),
  column.actions((payment) => <PaymentActions payment={payment} inGrid />, 206),
];

const COLUMNS = [
  ...WHO_AND_WHAT,
  column.money('fee', 'Fee', (row) => row.currencyCode, { minWidth: 100 }),
  column.custom('status', 'Status', ({ status }) => <PaymentStatusChip status={status} />, { minWidth: 150 }),
];

export function PaymentAuthorisation() {
  const url = useUrlFilter();
  return (
    <Page
      title="Payment authorisation"
      actions={<AuthoriseAll filter={{ ...url.filter, status: ['awaitingAuthorisation'] }} />}
      subtitle="Funded and screened. The last authoriser sends a payment to the bank."
    >
      <FilterBar url={url} />
      <FeedGrid
        name="Payments to authorise"
        feed={paymentsFeed}
        filter={{ ...url.filter, status: ['awaitingAuthorisation'] }}
        columns={AUTHORISATION_COLUMNS}
        serverSorts={['amount']}
        opens="authorisation"
        empty="No payment is waiting for authorisation."
      />
    </Page>
  );
}

export function PaymentGrid({ filter }: { filter: FilterOf<typeof paymentsFeed> }) {
  return (
    <FeedGrid
      name="Payments"
      feed={paymentsFeed}
      filter={filter}
      columns={COLUMNS}
      serverSorts={['amount']}
      opens="payment"
      empty="No payments to show."
    />
  );
}

export function AllPayments() {
  const t = usePaymentText();
  const url = useUrlFilter(PAYMENT_STATUSES);
  return (
    <Page title="Payments">
      <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
      <PaymentGrid filter={url.filter} />
    </Page>
  );
}
