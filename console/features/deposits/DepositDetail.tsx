import AttachFile from '@mui/icons-material/AttachFile';
import { Button, Stack, Typography } from '@mui/material';
import { useRef } from 'react';
import {
  attachToDeposit,
  depositsFeed,
  getDepositFile,
  type CollectionAccount,
  type DepositStep,
} from '#shared/deposits/contract';
import { useCommand } from '#console/platform/hooks/use-command';
import { showMoney } from '#console/platform/hooks/use-format';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { CommandFeedback } from '#console/ui/form/Form';
import { useUiText } from '#console/ui/messages';
import { Panel } from '#console/ui/Page';
import { Timeline } from '#console/ui/Timeline';
import { DepositActions, DepositFacts, type Deposit } from './DepositActions';
import { useDepositText } from './messages';
import { DepositStatusChip } from './status';

const ACCOUNT_FIELDS = ['bankName', 'accountName', 'routingNumber', 'accountNumber', 'swiftCode'] as const;

function Instructions({ deposit, account }: { deposit: Deposit; account: CollectionAccount }) {
  const [t, ui] = [useDepositText(), useUiText()];
  return (
    <Panel title={t('sendTo')}>
      <Typography variant="body2" color="textSecondary">
        {t('sendHint')}
      </Typography>
      <Facts>
        {ACCOUNT_FIELDS.map((field) => (
          <Fact key={field} label={t(field)} copyable>
            {account[field]}
          </Fact>
        ))}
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
  const t = useDepositText();
  const attach = useCommand(attachToDeposit);
  const picker = useRef<HTMLInputElement>(null);
  const mayAttach = allowedActions.includes('attach');
  if (!mayAttach && attachments.length === 0) return null;

  async function upload(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    if (files.length > 0) await attach.run({ params: { id }, files }, t('attached'));
    input.value = '';
  }

  return (
    <Panel title={t('proof')}>
      <Stack spacing={1.5} sx={{ alignItems: 'flex-start' }}>
        {attachments.map((file) => (
          <DownloadButton
            key={file.id}
            endpoint={getDepositFile}
            input={{ params: { id, fileId: file.id } }}
            fileName={file.name}
          >
            {file.name}
          </DownloadButton>
        ))}
        <CommandFeedback command={attach} />
        {mayAttach && (
          <>
            <Typography variant="body2" color="textSecondary">
              {t('proofHint')}
            </Typography>
            <Button
              startIcon={<AttachFile />}
              loading={attach.pending}
              onClick={() => picker.current?.click()}
            >
              {t('attach')}
            </Button>
            <input
              ref={picker}
              hidden
              multiple
              type="file"
              accept=".pdf,.png,.jpg,.jpeg"
              onChange={({ target }) => upload(target)}
            />
          </>
        )}
      </Stack>
    </Panel>
  );
}

function Detail({ deposit }: { deposit: Deposit }) {
  const [t, ui] = [useDepositText(), useUiText()];
  const labelOf = (step: DepositStep) => t(`step.${step}`);
  const isPending = deposit.status === 'pendingFund';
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
          setbacks={['cancelled']}
          ahead={isPending ? [labelOf('credited')] : []}
        />
      }
    >
      {isPending && deposit.payTo && !('confirmations' in deposit) ? (
        <Instructions deposit={deposit} account={deposit.payTo} />
      ) : (
        <Panel title={ui('details')}>
          <DepositFacts deposit={deposit} />
        </Panel>
      )}
      <Proof deposit={deposit} />
    </DetailLayout>
  );
}

export function DepositDetail() {
  return <LiveRecord feed={depositsFeed}>{(deposit) => <Detail deposit={deposit} />}</LiveRecord>;
}
