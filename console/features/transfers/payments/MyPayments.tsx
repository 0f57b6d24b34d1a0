import { CLIENT_PAYMENT_STATUSES } from '#shared/modules/transfers/payments/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { usePaymentText } from './messages';
import { PaymentList } from './PaymentList';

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
