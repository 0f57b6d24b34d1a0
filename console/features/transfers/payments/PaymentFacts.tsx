import type { Audience } from '#shared/access/permissions';
import type { RowOf } from '#shared/contract/feed';
import type { paymentsFeed } from '#shared/modules/transfers/payments/contract';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { Fact, Facts } from '#console/ui/Facts';
import { useUiText } from '#console/ui/messages';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { PayeeCheckChip } from '../beneficiaries/PayeeCheck';
import { usePaymentText } from './messages';

export type Payment = RowOf<typeof paymentsFeed, Audience>;
export type StaffPayment = RowOf<typeof paymentsFeed, 'staff'>;

export const isForStaff = (payment: Payment): payment is StaffPayment => 'authorisations' in payment;

/** Who pays whom, how much and why: what anyone deciding on a payment needs in view. */
export function PaymentFacts({ payment }: { payment: Payment }) {
  const [t, ui, format] = [usePaymentText(), useUiText(), useFormat()];
  return (
    <>
      {isForStaff(payment) && (
        <Fact label="Client">
          <ScreenLink to="company" id={payment.companyId}>
            {payment.companyName}
          </ScreenLink>
        </Fact>
      )}
      <Fact label={t('onBehalfOf')}>
        {payment.customerId && (
          <ScreenLink to="customer" id={payment.customerId}>
            {payment.payerName}
          </ScreenLink>
        )}
      </Fact>
      <Fact label={t('beneficiary')}>{payment.beneficiaryName}</Fact>
      <Fact label={t('bank')}>{`${payment.beneficiaryBankName} ${payment.beneficiaryAccountNumber}`}</Fact>
      <Fact label={t('changedDetails')}>
        {payment.changedDetails && <StatusChip tone="attention" label={t('firstSince')} />}
      </Fact>
      <Fact label={t('payeeCheck')}>
        <PayeeCheckChip result={payment.payeeCheck} />
      </Fact>
      <Fact label={t('country')}>{format.country(payment.beneficiaryCountryCode)}</Fact>
      <Fact label={t('theyGet')} strong>
        {showMoney(payment.amount, payment.currencyCode)}
      </Fact>
      <Fact label={t('reason')}>{t(`reason.${payment.reason}`)}</Fact>
      <Fact label={ui('createdBy')}>{payment.userName ?? t('ourTeam')}</Fact>
      {isForStaff(payment) && <Fact label="Channel">{payment.channelName ?? 'None: choose one'}</Fact>}
    </>
  );
}

/** What a client has asked to change, beside what stands. */
export function AmendmentFacts({ payment }: { payment: Payment }) {
  const [t, format] = [usePaymentText(), useFormat()];
  const { amendment, currencyCode } = payment;
  if (!amendment) return null;
  const change = (before: string | null, after: string | null, show: (value: string) => string = String) =>
    before !== after && `${before ? show(before) : '–'} → ${after ? show(after) : '–'}`;
  return (
    <Facts>
      <Fact label={t('theyGet')}>
        {change(payment.amount, amendment.amount, (amount) => showMoney(amount, currencyCode))}
      </Fact>
      <Fact label={t('fee')}>
        {amendment.fee && change(payment.fee, amendment.fee, (fee) => showMoney(fee, currencyCode))}
      </Fact>
      <Fact label={t('beneficiary')}>{change(payment.beneficiaryName, amendment.beneficiaryName)}</Fact>
      <Fact label={t('paymentDate')}>{change(payment.paymentDate, amendment.paymentDate, format.date)}</Fact>
      <Fact label={t('reference')}>{change(payment.reference, amendment.reference)}</Fact>
    </Facts>
  );
}
