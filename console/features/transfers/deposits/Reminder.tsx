import { Alert } from '@mui/material';
import type { DepositMethod } from '#shared/modules/transfers/deposits/contract';
import { useTenant } from '#console/platform/hooks/context';
import { useDepositText } from './messages';

/** How long this way of paying takes, so that the money is not late for what it settles. */
export function Reminder({ method, currency }: { method: DepositMethod; currency: string | undefined }) {
  const t = useDepositText();
  const isLocal = useTenant().baseCurrencyCode === currency && method === 'wireTransfer';
  return method === 'manualDeposit' ? null : (
    <Alert severity="info">{t(`reminder.${isLocal ? 'local' : method}`)}</Alert>
  );
}
