import { Typography } from '@mui/material';
import type { Audience } from '#shared/access/permissions';
import type { RowOf } from '#shared/contract/feed';
import * as contract from '#shared/payments/contract';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { useUiText } from '#console/ui/messages';
import { ScreenLink } from '#console/ui/ScreenLink';
import { ApproveRequest, RejectRequest } from '../approvals/ApprovalActions';
import { usePaymentText } from './messages';

export type Payment = RowOf<typeof contract.paymentsFeed, Audience>;

/** Who pays whom, how much and why: what anyone deciding on a payment needs in view. */
export function PaymentFacts({ payment }: { payment: Payment }) {
  const [t, ui, format] = [usePaymentText(), useUiText(), useFormat()];
  return (
    <>
      {'authorisations' in payment && (
        <Fact label="Client">
          <ScreenLink to="company" id={payment.companyId}>
            {payment.companyName}
          </ScreenLink>
        </Fact>
      )}
      <Fact label={t('beneficiary')}>{payment.beneficiaryName}</Fact>
      <Fact label={t('bank')}>{`${payment.beneficiaryBankName} ${payment.beneficiaryAccountNumber}`}</Fact>
      <Fact label={t('country')}>{format.country(payment.beneficiaryCountryCode)}</Fact>
      <Fact label={t('theyGet')} strong>
        {showMoney(payment.amount, payment.currencyCode)}
      </Fact>
      <Fact label={t('reason')}>{t(`reason.${payment.reason}`)}</Fact>
      <Fact label={ui('createdBy')}>{payment.userName}</Fact>
    </>
  );
}

function Cancel({ payment }: { payment: Payment }) {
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
    </ConfirmAction>
  );
}

/** In a grid there is room only for the decision that is waiting. */
export function PaymentActions({ payment, inGrid }: { payment: Payment; inGrid?: boolean }) {
  const reference = payment.referenceNo;
  const allowed: string[] = payment.allowedActions;
  const facts = (
    <Facts>
      <PaymentFacts payment={payment} />
    </Facts>
  );
  const offers = (action: string, isWaiting = true) => allowed.includes(action) && (!inGrid || isWaiting);

  return (
    <>
      {offers('cancel', payment.cancelRequested) && <Cancel payment={payment} />}
      {offers('declineCancel') && (
        <ConfirmAction
          label="Decline"
          title={`Decline the request to cancel ${reference}?`}
          done="Request declined"
          endpoint={contract.declinePaymentCancel}
          input={() => targetOf(payment, {})}
        >
          {facts}
        </ConfirmAction>
      )}
      {offers('reject') && (
        <RejectRequest record={payment} endpoint={contract.rejectPayment}>
          {facts}
        </RejectRequest>
      )}
      {offers('approve') && (
        <ApproveRequest record={payment} endpoint={contract.approvePayment}>
          {facts}
        </ApproveRequest>
      )}
      {offers('stop', !payment.cancelRequested) && (
        <ConfirmAction
          tone="danger"
          reason="required"
          label="Reject"
          title={`Reject ${reference}?`}
          done={`${reference} rejected`}
          endpoint={contract.stopPayment}
          input={(reason) => targetOf(payment, { reason })}
        >
          {facts}
          <Typography>
            The money goes back to the wallet. The client is told only that the payment could not be
            processed.
          </Typography>
        </ConfirmAction>
      )}
      {offers('authorise') && (
        <ConfirmAction
          tone="main"
          label="Authorise"
          title={`Authorise ${reference}?`}
          done={`${reference} authorised`}
          endpoint={contract.authorisePayment}
          input={() => targetOf(payment, {})}
        >
          {facts}
        </ConfirmAction>
      )}
    </>
  );
}
