import { Stack, Typography } from '@mui/material';
import type { ReceivingDetails } from '#shared/modules/transfers/bank-accounts/fields';
import {
  attachToDeposit,
  depositsFeed,
  getDepositFile,
  refundsFeed,
  type DepositStep,
} from '#shared/modules/transfers/deposits/contract';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { Attachments } from '#console/ui/Attachments';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { ListRow } from '#console/ui/LiveList';
import { useUiText } from '#console/ui/messages';
import { Panel } from '#console/ui/Page';
import { Timeline } from '#console/ui/Timeline';
import { useAside } from '#console/platform/hooks/use-loaded';
import { ReceivingFacts } from '../bank-accounts/ReceivingFacts';
import { DepositActions } from './DepositActions';
import { DepositFacts, type Deposit } from './DepositFacts';
import { useDepositText } from './messages';
import { Reminder } from './Reminder';
import { DepositStatusChip, RefundStatusChip } from './status';

const SETBACKS: readonly DepositStep[] = [
  'cancelled',
  'dishonoured',
  'sentBack',
  'rejected',
  'frozen',
  'refundDeclined',
  'refundFailed',
];

function Instructions({ deposit, account }: { deposit: Deposit; account: ReceivingDetails }) {
  const [t, ui] = [useDepositText(), useUiText()];
  const { accountName, payId, ...numbers } = account;
  return (
    <Panel title={t('sendTo')}>
      <Typography variant="body2" color="textSecondary">
        {t('sendHint')}
      </Typography>
      <Facts>
        <ReceivingFacts details={deposit.method === 'payId' ? { payId } : { accountName, ...numbers }} />
        <Fact label={t('paymentReference')} strong copyable>
          {deposit.referenceNo}
        </Fact>
        <Fact label={ui('amount')} strong>
          {showMoney(deposit.amount, deposit.currencyCode)}
        </Fact>
      </Facts>
    </Panel>
  );
}

function Proof({ deposit: { id, attachments, allowedActions } }: { deposit: Deposit }) {
  const [t, attach] = [useDepositText(), useCommand(attachToDeposit)];
  const mayAttach = allowedActions.includes('attach');
  if (!mayAttach && attachments.length === 0) return null;
  return (
    <Panel title={t('proof')}>
      <Attachments
        files={attachments}
        command={attach}
        hint={t('proofHint')}
        onAttach={mayAttach ? (files) => attach.run({ params: { id }, files }, t('attached')) : undefined}
      >
        {(file) => (
          <DownloadButton
            endpoint={getDepositFile}
            input={{ params: { id, fileId: file.id } }}
            fileName={file.name}
          >
            {file.name}
          </DownloadButton>
        )}
      </Attachments>
    </Panel>
  );
}

function Refunds({ sourceId }: { sourceId: string }) {
  const [t, format] = [useDepositText(), useFormat()];
  const refunds = useAside(useRows(refundsFeed, useMay()(refundsFeed.access) ? { sourceId } : null));
  return (
    refunds &&
    refunds.length > 0 && (
      <Panel title={t('refunds')}>
        <Stack>
          {refunds.map(({ id, referenceNo, currencyCode, amount, status, creationTime }) => (
            <ListRow
              key={id}
              flag={currencyCode}
              title={referenceNo}
              subtitle={format.shortMoment(creationTime)}
              amount={showMoney(amount, currencyCode)}
              status={<RefundStatusChip status={status} />}
            />
          ))}
        </Stack>
      </Panel>
    )
  );
}

function stepsAhead({ status, method, clearsOn }: Deposit): DepositStep[] {
  if (status === 'returnInitiated') return ['refunded'];
  if (status !== 'pendingFund') return status === 'completed' && clearsOn ? ['cleared'] : [];
  return method === 'directDebit' && !clearsOn ? ['collected', 'credited'] : ['credited'];
}

function Detail({ deposit }: { deposit: Deposit }) {
  const [t, ui] = [useDepositText(), useUiText()];
  const labelOf = (step: DepositStep) => t(`step.${step}`);
  const isAwaited = deposit.status === 'pendingFund' && deposit.method !== 'manualDeposit';
  const isStaff = 'confirmations' in deposit;
  const payTo = isAwaited ? deposit.payTo : null;
  return (
    <DetailLayout
      title={t('title', { amount: showMoney(deposit.amount, deposit.currencyCode) })}
      referenceNo={deposit.referenceNo}
      status={<DepositStatusChip status={deposit.status} />}
      actions={<DepositActions deposit={deposit} />}
      aside={
        <Timeline
          entries={deposit.timeline}
          labelOf={labelOf}
          setbacks={SETBACKS}
          ahead={stepsAhead(deposit).map(labelOf)}
        />
      }
    >
      {isAwaited && !isStaff && <Reminder method={deposit.method} currency={deposit.currencyCode} />}
      {(isStaff || !payTo) && (
        <Panel title={ui('details')}>
          <DepositFacts deposit={deposit} />
        </Panel>
      )}
      {payTo && <Instructions deposit={deposit} account={payTo} />}
      <Refunds sourceId={deposit.id} />
      <Proof deposit={deposit} />
    </DetailLayout>
  );
}

export function DepositDetail() {
  return <LiveRecord feed={depositsFeed}>{(deposit) => <Detail deposit={deposit} />}</LiveRecord>;
}
