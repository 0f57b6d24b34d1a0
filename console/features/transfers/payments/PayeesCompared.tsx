import { Box, Stack } from '@mui/material';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useUiText } from '#console/ui/messages';
import { Notice } from '#console/ui/Notice';
import { PlainTable } from '#console/ui/PlainTable';
import { usePaymentText } from './messages';
import type { Payment } from './PaymentFacts';

/** Whom a payment was for, beside whom someone else has sent it to. */
export function PayeesCompared({ payment }: { payment: Payment }) {
  const [t, ui, format] = [usePaymentText(), useUiText(), useFormat()];
  const { redirectedFrom: before, currencyCode, status } = payment;
  if (!before || status !== 'pendingApproval') return null;
  const rows = [
    [t('beneficiary'), before.name, payment.beneficiaryName],
    [t('bank'), before.account, `${payment.beneficiaryBankName} ${payment.beneficiaryAccountNumber}`],
    [t('country'), format.country(before.countryCode), format.country(payment.beneficiaryCountryCode)],
    [t('theyGet'), showMoney(before.amount, currencyCode), showMoney(payment.amount, currencyCode)],
  ];
  return (
    <Stack spacing={1}>
      <Notice severity="warning">{t('redirected')}</Notice>
      <Box sx={{ '& td + td': { overflowWrap: 'anywhere', width: '37%' } }}>
        <PlainTable name={t('beneficiary')} headers={[ui('details'), t('before'), t('now')]} rows={rows} />
      </Box>
    </Stack>
  );
}
