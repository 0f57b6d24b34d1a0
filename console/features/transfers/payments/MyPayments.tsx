import type { FilterOf, RowOf } from '#shared/contract/feed';
import { CLIENT_PAYMENT_STATUSES, paymentsFeed } from '#shared/modules/transfers/payments/contract';
import { usePathTo } from '#console/platform/app-definition';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { usePaymentText } from './messages';
import { PaymentStatusChip } from './status';

export function PaymentRow({ payment }: { payment: RowOf<typeof paymentsFeed> }) {
  const [format, pathTo] = [useFormat(), usePathTo()];
  return (
    <ListRow
      to={pathTo('payment', payment.id)}
      flag={payment.beneficiaryCountryCode}
      title={payment.beneficiaryName}
      subtitle={`${format.day(payment.creationTime)} · ${payment.referenceNo}`}
      amount={showMoney(payment.amount, payment.currencyCode)}
      status={<PaymentStatusChip status={payment.status} />}
    />
  );
}

export function PaymentList({ filter }: { filter: FilterOf<typeof paymentsFeed> }) {
  return (
    <LiveList feed={paymentsFeed} filter={filter} empty={usePaymentText()('none')}>
      {(payment) => <PaymentRow payment={payment} />}
    </LiveList>
  );
}

export function MyPayments() {
  const t = usePaymentText();
  const url = useUrlFilter(CLIENT_PAYMENT_STATUSES);
  return (
    <Page
      title={t('payments')}
      actions={
        <ScreenButton to="pay" variant="contained">
          {t('pay')}
        </ScreenButton>
      }
    >
      <FilterBar ranged="withValueDate" url={url} labelOf={(status) => t(`status.${status}`)} />
      <Panel>
        <PaymentList filter={{ ...url.filter, ...url.ranges }} />
      </Panel>
    </Page>
  );
}
