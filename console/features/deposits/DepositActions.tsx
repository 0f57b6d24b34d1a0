import { Typography } from '@mui/material';
import type { Audience } from '#shared/access/permissions';
import type { RowOf } from '#shared/contract/feed';
import { cancelDeposit, confirmDeposit, type depositsFeed } from '#shared/deposits/contract';
import { showMoney } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { useUiText } from '#console/ui/messages';
import { useDepositText } from './messages';

export type Deposit = RowOf<typeof depositsFeed, Audience>;

export function DepositFacts({ deposit }: { deposit: Deposit }) {
  const ui = useUiText();
  return (
    <Facts>
      <Fact label={ui('client')}>{deposit.companyName}</Fact>
      <Fact label={ui('amount')} strong>
        {showMoney(deposit.amount, deposit.currencyCode)}
      </Fact>
      <Fact label={ui('reference')}>{deposit.referenceNo}</Fact>
      {'confirmations' in deposit && (
        <>
          <Fact label="Into account">{deposit.payTo?.accountNumber}</Fact>
          <Fact label="Payer">{deposit.payerName}</Fact>
          <Fact label="Bank line">{deposit.bankReference ?? 'Not reported by the bank'}</Fact>
        </>
      )}
    </Facts>
  );
}

export function DepositActions({ deposit }: { deposit: Deposit }) {
  const t = useDepositText();
  const { referenceNo: reference, allowedActions: allowed } = deposit;
  const isSecond = 'confirmations' in deposit && deposit.confirmations > 0;
  return (
    <>
      {allowed.includes('cancel') && (
        <ConfirmAction
          tone="danger"
          reason="optional"
          label={t('cancel')}
          title={t('cancelTitle', { reference })}
          done={t('cancelDone', { reference })}
          endpoint={cancelDeposit}
          input={(reason) => targetOf(deposit, { reason })}
        >
          <DepositFacts deposit={deposit} />
        </ConfirmAction>
      )}
      {allowed.includes('confirm') && (
        <ConfirmAction
          tone="main"
          label="Confirm"
          title={`Has ${reference} arrived?`}
          done={`${reference} confirmed`}
          endpoint={confirmDeposit}
          input={() => targetOf(deposit, {})}
        >
          <DepositFacts deposit={deposit} />
          <Typography>
            Check the bank account yourself.{' '}
            {isSecond
              ? 'Yours is the second confirmation, and credits the wallet.'
              : 'A second person must confirm it too.'}
          </Typography>
        </ConfirmAction>
      )}
    </>
  );
}
