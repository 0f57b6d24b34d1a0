import { Alert } from '@mui/material';
import { paymentsFeed, type PaymentStep } from '#shared/payments/contract';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { useUiText } from '#console/ui/messages';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { usePaymentText } from './messages';
import { PaymentActions, PaymentFacts, type Payment } from './PaymentActions';
import { PaymentStatusChip } from './status';

const ROUTE: PaymentStep[] = ['funded', 'released', 'sentToBank', 'completed'];
const SETBACKS: PaymentStep[] = [
  'rejected',
  'cancelled',
  'cancelDeclined',
  'failed',
  'returned',
  'held',
  'stopped',
  'frozen',
  'bankRefused',
];

function stepsAhead({ status, timeline }: Payment): PaymentStep[] {
  if (status === 'failed' || status === 'rejected' || status === 'cancelled') return [];
  const ahead = ROUTE.filter((step) => !timeline.some((entry) => entry.step === step));
  return status === 'pendingApproval' ? ['approved', ...ahead] : ahead;
}

function Detail({ payment }: { payment: Payment }) {
  const [t, ui, format] = [usePaymentText(), useUiText(), useFormat()];
  const { currencyCode, conversionId, returnedAmount } = payment;
  const labelOf = (step: PaymentStep) => t(`step.${step}`);
  return (
    <DetailLayout
      title={t('title', { amount: showMoney(payment.amount, currencyCode), name: payment.beneficiaryName })}
      referenceNo={payment.referenceNo}
      status={<PaymentStatusChip status={payment.status} />}
      actions={<PaymentActions payment={payment} />}
      aside={
        <Timeline<PaymentStep>
          entries={payment.timeline}
          labelOf={labelOf}
          setbacks={SETBACKS}
          ahead={stepsAhead(payment).map(labelOf)}
        />
      }
    >
      {payment.cancelRequested && <Alert severity="info">{t('cancelPending')}</Alert>}
      {payment.status === 'failed' && <Alert severity="error">{t('failedHint')}</Alert>}
      <Panel title={ui('details')}>
        <Facts>
          <PaymentFacts payment={payment} />
          <Fact label={t('fee')}>{showMoney(payment.fee, currencyCode)}</Fact>
          <Fact label={t('returnedAmount')}>{returnedAmount && showMoney(returnedAmount, currencyCode)}</Fact>
          <Fact label={t('payFrom')}>
            {conversionId ? (
              <ScreenLink to="conversion" id={conversionId}>
                {payment.conversionReferenceNo}
              </ScreenLink>
            ) : (
              t('wallet')
            )}
          </Fact>
          <Fact label={t('paymentDate')}>{payment.paymentDate && format.date(payment.paymentDate)}</Fact>
          <Fact label={t('chargeType')}>{t(`charge.${payment.chargeType}`)}</Fact>
          <Fact label={t('batch')}>
            {payment.batchId && (
              <ScreenLink to="batch" id={payment.batchId}>
                {t('viewBatch')}
              </ScreenLink>
            )}
          </Fact>
          <Fact label={t('reference')}>{payment.reference}</Fact>
          <Fact label={t('invoice')}>{payment.invoiceNumber}</Fact>
          {'authorisations' in payment && (
            <>
              <Fact label="Authorisations">{`${payment.authorisations} of ${payment.authorisersNeeded}`}</Fact>
              <Fact label="Bank reference">{payment.bankReference}</Fact>
            </>
          )}
        </Facts>
      </Panel>
    </DetailLayout>
  );
}

export function PaymentDetail() {
  return <LiveRecord feed={paymentsFeed}>{(payment) => <Detail payment={payment} />}</LiveRecord>;
}
