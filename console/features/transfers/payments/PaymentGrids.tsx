import type { FilterOf } from '#shared/contract/feed';
import {
  individualPaymentsFeed,
  PAYMENT_STATUSES_SEEN,
  paymentsFeed,
} from '#shared/modules/transfers/payments/contract';
import { useStaffSight } from '#console/platform/hooks/context';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { column, STATUS, WHO_AND_WHAT } from './columns';
import { usePaymentText } from './messages';

const GRID = {
  columns: [
    ...WHO_AND_WHAT,
    column.country('beneficiaryCountryCode'),
    column.money('fee', 'Fee', (row) => row.currencyCode, { minWidth: 100 }),
    STATUS,
  ],
  serverSorts: ['amount'],
  empty: 'No payments to show.',
};

export function PaymentGrid({ filter }: { filter: FilterOf<typeof paymentsFeed> }) {
  return <FeedGrid name="Payments" feed={paymentsFeed} filter={filter} opens="payment" {...GRID} />;
}

export function AllPayments() {
  const [t, url] = [usePaymentText(), useUrlFilter(PAYMENT_STATUSES_SEEN[useStaffSight()])];
  return (
    <Page
      title="Payments"
      actions={
        <ScreenButton to="pay" variant="contained">
          Pay for a client
        </ScreenButton>
      }
    >
      <FilterBar ranged="withValueDate" url={url} labelOf={(status) => t(`status.${status}`)} />
      <PaymentGrid filter={{ ...url.filter, ...url.ranges }} />
    </Page>
  );
}

export function IndividualPayments() {
  const [t, url] = [usePaymentText(), useUrlFilter(PAYMENT_STATUSES_SEEN[useStaffSight()])];
  return (
    <Page title="Individuals' payments">
      <FilterBar ranged="withValueDate" url={url} labelOf={(status) => t(`status.${status}`)} />
      <FeedGrid
        name="Individuals' payments"
        feed={individualPaymentsFeed}
        filter={{ ...url.filter, ...url.ranges }}
        opens="individualPayment"
        {...GRID}
      />
    </Page>
  );
}
