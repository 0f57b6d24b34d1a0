import { Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import {
  checkZaiAccount,
  zaiAccountsFeed,
  type ZaiAccountStatus,
} from '#shared/modules/transfers/zai/contract';
import { useMay } from '#console/platform/hooks/context';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip, type Tone } from '#console/ui/StatusChip';

type Account = RowOf<typeof zaiAccountsFeed>;

const STATUSES: Record<ZaiAccountStatus | 'unsent', { label: string; tone: Tone }> = {
  unsent: { label: 'Not yet opened', tone: 'progress' },
  pending_activation: { label: 'Activating', tone: 'progress' },
  active: { label: 'Active', tone: 'good' },
  activation_failed: { label: 'Not activated', tone: 'bad' },
  disabled: { label: 'Disabled', tone: 'attention' },
  closed: { label: 'Closed', tone: 'ended' },
};

function Check({ id, holderName, problem }: Account) {
  return (
    useMay()(checkZaiAccount.access) && (
      <ConfirmAction
        label="Check now"
        title={`Ask Zai about ${holderName}?`}
        done="Zai will be asked"
        endpoint={checkZaiAccount}
        input={() => ({ params: { id } })}
      >
        <Typography>{problem ?? 'The last check found nothing wrong.'}</Typography>
      </ConfirmAction>
    )
  );
}

const column = columnsFor<Account>();
const COLUMNS = [
  column.moment('creationTime', 'Requested'),
  column.reference('referenceNo'),
  column.name('holderName', 'Holder'),
  column.custom(
    'zaiStatus',
    'At Zai',
    ({ zaiStatus }) => <StatusChip {...STATUSES[zaiStatus ?? 'unsent']} />,
    { minWidth: 140 },
  ),
  column.custom(
    'payId',
    'PayID',
    ({ payId, pendingPayId }) => (pendingPayId ? `${pendingPayId} (pending)` : payId),
    { flex: 2 },
  ),
  column.text('problem', 'Problem', { flex: 2 }),
  column.actions((account) => <Check {...account} />, 130),
];

export function ZaiAccounts() {
  return (
    <Page
      title="Zai accounts"
      subtitle="The named accounts that Zai issues. What fails is tried again by itself."
    >
      <FeedGrid
        name="Zai accounts"
        feed={zaiAccountsFeed}
        filter={{}}
        columns={COLUMNS}
        empty="Zai has issued no account. It is set up under Integrations."
      />
    </Page>
  );
}
