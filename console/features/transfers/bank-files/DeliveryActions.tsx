import { Stack, Typography } from '@mui/material';
import {
  decideDelivery,
  downloadBankFile,
  isDownloadable,
  type bankFilesFeed,
  type DeliveryAction,
  type DeliveryStatus,
} from '#shared/modules/transfers/bank-files/contract';
import type { RowOf } from '#shared/contract/feed';
import { useMay } from '#console/platform/hooks/context';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { DownloadButton } from '#console/ui/DownloadButton';
import type { Tone } from '#console/ui/StatusChip';

export const DELIVERY_STATUSES: Record<DeliveryStatus, { label: string; tone: Tone }> = {
  byHand: { label: 'By hand', tone: 'ended' },
  waiting: { label: 'Waiting to go', tone: 'progress' },
  sending: { label: 'Sending', tone: 'progress' },
  inDoubt: { label: 'Ask the bank', tone: 'attention' },
  delivered: { label: 'Delivered', tone: 'good' },
  withdrawn: { label: 'Withdrawn', tone: 'ended' },
};

const ACTIONS: Record<DeliveryAction, { label: string; done: string; effect: string }> = {
  takeByHand: {
    label: 'Take by hand',
    done: 'The file is ready to download',
    effect: 'The bank has not seen this file. It will no longer go by SFTP, and can be downloaded instead.',
  },
  withdraw: {
    label: 'Withdraw',
    done: 'The file is withdrawn',
    effect:
      'The bank has not seen this file, and never will. Fail and retry each of its payments that should still go.',
  },
  received: {
    label: 'It arrived',
    done: 'Recorded as delivered',
    effect: 'Confirm this only if the bank says that it has the file.',
  },
  sendAgain: {
    label: 'Send again',
    done: 'Recorded',
    effect:
      'If the bank has the first copy, every payment in it may be made twice. Two people must each ask for this.',
  },
};

export function DeliveryActions({
  id,
  name,
  delivery,
  resendAsked,
  allowedActions,
}: RowOf<typeof bankFilesFeed>) {
  const mayDownload = useMay()(downloadBankFile.access) && isDownloadable(delivery);
  return (
    <Stack direction="row" spacing={1} sx={{ alignItems: 'center', height: '100%' }}>
      {mayDownload && (
        <DownloadButton endpoint={downloadBankFile} input={{ params: { id } }} fileName={name}>
          Download
        </DownloadButton>
      )}
      {allowedActions.map((action) => (
        <ConfirmAction
          key={action}
          tone={action === 'sendAgain' ? 'danger' : undefined}
          label={ACTIONS[action].label}
          title={`${ACTIONS[action].label}: ${name}`}
          done={ACTIONS[action].done}
          endpoint={decideDelivery}
          input={() => ({ params: { id }, body: { action } })}
        >
          <Typography>{ACTIONS[action].effect}</Typography>
          {resendAsked && <Typography>One person has already asked to send it again.</Typography>}
        </ConfirmAction>
      ))}
    </Stack>
  );
}
