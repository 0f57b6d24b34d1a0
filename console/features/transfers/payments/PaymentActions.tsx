import { Typography } from '@mui/material';
import * as contract from '#shared/modules/transfers/payments/contract';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Facts } from '#console/ui/Facts';
import { ScreenButton } from '#console/ui/ScreenLink';
import { ApproveRequest, RejectRequest } from '../../money/approvals/ApprovalActions';
import { usePaymentText } from './messages';
import { PayeesCompared } from './PayeesCompared';
import { PaymentFacts, type Payment } from './PaymentFacts';

export function CancelPayment({ payment }: { payment: Payment }) {
  const t = usePaymentText();
  const values = { reference: payment.referenceNo };
  const isRequest = payment.status === 'systemProcessing';
  return (
    <ConfirmAction
      tone="danger"
      reason="optional"
      label={t(isRequest ? 'askToCancel' : 'cancel')}
      title={t('cancelTitle', values)}
      done={t(isRequest ? 'askDone' : 'cancelDone', values)}
      endpoint={contract.cancelPayment}
      input={(reason) => targetOf(payment, { reason })}
    >
      <Facts>
        <PaymentFacts payment={payment} />
      </Facts>
      {isRequest && <Typography>{t('askHint')}</Typography>}
      {payment.toPay && payment.conversionId && ['awaitingFunds', 'overdue'].includes(payment.status) && (
        <Typography>{t('cancelClosesOut')}</Typography>
      )}
    </ConfirmAction>
  );
}

/** What a client, or staff acting for one, can do. */
export function PaymentActions({ payment }: { payment: Payment }) {
  const t = usePaymentText();
  const { id, referenceNo } = payment;
  const allowed: string[] = payment.allowedActions;
  const facts = (
    <>
      <PayeesCompared payment={payment} />
      <Facts>
        <PaymentFacts payment={payment} />
      </Facts>
    </>
  );
  return (
    <>
      {allowed.includes('receipt') && (
        <DownloadButton
          endpoint={contract.getReceipt}
          input={{ params: { id } }}
          fileName={`${referenceNo}.pdf`}
        >
          {t('receipt')}
        </DownloadButton>
      )}
      {allowed.includes('amend') && (
        <ScreenButton to="amendPayment" id={id}>
          {t('amend')}
        </ScreenButton>
      )}
      {allowed.includes('cancel') && <CancelPayment payment={payment} />}
      {allowed.includes('reject') && (
        <RejectRequest record={payment} endpoint={contract.rejectPayment}>
          {facts}
        </RejectRequest>
      )}
      {allowed.includes('approve') && (
        <ApproveRequest record={payment} endpoint={contract.approvePayment}>
          {facts}
        </ApproveRequest>
      )}
    </>
  );
}
