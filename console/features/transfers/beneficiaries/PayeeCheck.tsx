import { Alert } from '@mui/material';
import type { PayeeCheckResult } from '#shared/modules/transfers/beneficiaries/contract';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useBeneficiaryText } from './messages';

const TONES: Record<PayeeCheckResult, Tone> = {
  notChecked: 'ended',
  match: 'good',
  closeMatch: 'attention',
  noMatch: 'bad',
  notFound: 'bad',
  closed: 'bad',
  error: 'attention',
};

export function PayeeCheckChip({ result }: { result: PayeeCheckResult }) {
  return <StatusChip label={useBeneficiaryText()(`check.${result}`)} tone={TONES[result]} />;
}

/** For a list, where a change that waits matters more than the name check. */
export function BeneficiaryChip({
  beneficiary: { payeeCheck, waitingChangeId, awaitsApproval },
}: {
  beneficiary: { payeeCheck: PayeeCheckResult; waitingChangeId: string | null; awaitsApproval: boolean };
}) {
  const t = useBeneficiaryText();
  if (!waitingChangeId) return <PayeeCheckChip result={payeeCheck} />;
  return <StatusChip label={t(awaitsApproval ? 'needsApproval' : 'changeWaiting')} tone="attention" />;
}

export function PayeeWarning({
  beneficiary: { payeeCheck, checkedName },
}: {
  beneficiary: { payeeCheck: PayeeCheckResult; checkedName: string | null };
}) {
  const t = useBeneficiaryText();
  if (payeeCheck === 'match' || payeeCheck === 'notChecked') return null;
  return (
    <Alert severity={TONES[payeeCheck] === 'bad' ? 'error' : 'warning'}>
      {t(`warn.${payeeCheck}`, { name: checkedName ?? '' })}
    </Alert>
  );
}
