import { Button, LinearProgress, Stack, Typography } from '@mui/material';
import { useMemo } from 'react';
import { useNavigate } from 'react-router-dom';
import { map, timer } from 'rxjs';
import { parseMoney } from '#shared/money/money';
import {
  CONFIRM_WITHIN_MS,
  confirmSendMoney,
  type FUNDING_CHOICES,
} from '#shared/modules/transfers/payments/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useVersionedCommand } from '#console/platform/hooks/use-command';
import { showMoney } from '#console/platform/hooks/use-format';
import { useObservable } from '#console/platform/hooks/use-observable';
import { targetOf } from '#console/ui/ConfirmAction';
import { CommandFeedback } from '#console/ui/form/Form';
import { Panel } from '#console/ui/Page';
import { useAvailable } from '../../money/ledger/Balances';
import { usePaymentText } from './messages';
import type { Payment } from './PaymentFacts';

/** A device whose clock is further out than the window itself is given the whole window. The server decides either way. */
function useMsLeft(confirmBy: string): number {
  const left$ = useMemo(() => {
    const byDevice = () => Date.parse(confirmBy) - Date.now();
    return timer(0, 1000).pipe(
      map((seconds) =>
        Math.abs(byDevice()) <= CONFIRM_WITHIN_MS + 5000 ? byDevice() : CONFIRM_WITHIN_MS - seconds * 1000,
      ),
    );
  }, [confirmBy]);
  return Math.min(CONFIRM_WITHIN_MS, Math.max(0, useObservable(left$) ?? CONFIRM_WITHIN_MS));
}

/** The last step of Send Money. */
export function ConfirmBooking({
  payment,
  confirmBy,
  toPay,
}: {
  payment: Payment;
  confirmBy: string;
  toPay: NonNullable<Payment['toPay']>;
}) {
  const [t, navigate, pathTo] = [usePaymentText(), useNavigate(), usePathTo()];
  const confirm = useVersionedCommand(confirmSendMoney);
  const msLeft = useMsLeft(confirmBy);
  const { amount, currencyCode } = toPay;
  const available = useAvailable(currencyCode);
  const walletCovers =
    available !== undefined &&
    parseMoney(available, currencyCode).minor >= parseMoney(amount, currencyCode).minor;
  const label = t('timeLeft', { time: new Date(msLeft).toISOString().slice(15, 19) });

  async function pay(payWith: (typeof FUNDING_CHOICES)[number]) {
    const confirmed = await confirm.run(targetOf(payment, { payWith }));
    if (confirmed?.depositId) await navigate(pathTo('deposit', confirmed.depositId));
  }

  return (
    <Panel title={t('howToPay', { amount: showMoney(amount, currencyCode) })}>
      <Stack spacing={1.5}>
        <Typography role="timer" sx={{ fontWeight: 600 }}>
          {label}
        </Typography>
        <LinearProgress
          aria-label={label}
          variant="determinate"
          value={(100 * msLeft) / CONFIRM_WITHIN_MS}
          sx={{ height: 6, borderRadius: 3 }}
        />
        <CommandFeedback command={confirm} />
        {available !== undefined && (
          <Button
            variant={walletCovers ? 'contained' : 'outlined'}
            size="large"
            disabled={!walletCovers || confirm.pending}
            onClick={() => pay('wallet')}
          >
            {t('payWithWallet', { amount: showMoney(available, currencyCode) })}
          </Button>
        )}
        <Button
          variant={walletCovers ? 'outlined' : 'contained'}
          size="large"
          disabled={confirm.pending}
          onClick={() => pay('transfer')}
        >
          {t('payWithTransfer')}
        </Button>
      </Stack>
    </Panel>
  );
}
