import { CLIENT_PAYMENT_STATUSES, paymentsFeed } from '#shared/modules/transfers/payments/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { labelsOf, ListExport } from '#console/ui/ListExport';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { usePaymentText } from './messages';
import { PaymentList } from './PaymentList';

const COLUMNS = [
  'referenceNo',
  'creationTime',
  'status',
  'beneficiaryName',
  'beneficiaryBankName',
  'beneficiaryAccountNumber',
  'currencyCode',
  'amount',
  'fee',
  'paymentDate',
  'reference',
  'invoiceNumber',
  'uetr',
  'userName',
] as const;

export function MyPayments() {
  const t = usePaymentText();
  const url = useUrlFilter(CLIENT_PAYMENT_STATUSES);
  return (
    <Page
      title={t('payments')}
      actions={
        <>
          <ListExport
            title={t('payments')}
            feed={paymentsFeed}
            filter={{ ...url.filter, ...url.ranges }}
            columns={COLUMNS}
            labels={{ status: labelsOf(url.statuses, (status) => t(`status.${status}`)) }}
          />
          <ScreenButton to="pay" variant="contained">
            {t('pay')}
          </ScreenButton>
        </>
      }
    >
      <FilterBar ranged="withValueDate" url={url} labelOf={(status) => t(`status.${status}`)} />
      <Panel>
        <PaymentList filter={{ ...url.filter, ...url.ranges }} />
      </Panel>
    </Page>
  );
}
