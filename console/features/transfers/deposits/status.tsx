import type { DepositStatus, RefundStatus } from '#shared/modules/transfers/deposits/contract';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useDepositText } from './messages';

const TONES: Record<DepositStatus, Tone> = {
  pendingFund: 'progress',
  completed: 'good',
  cancelled: 'ended',
  rejected: 'bad',
  dishonoured: 'bad',
  returnInitiated: 'progress',
  returned: 'ended',
  processing: 'progress',
  held: 'attention',
  frozen: 'bad',
};
const REFUND_TONES: Record<RefundStatus, Tone> = {
  pendingApproval: 'attention',
  returnInitiated: 'progress',
  returned: 'good',
  failed: 'bad',
  declined: 'ended',
};

export function DepositStatusChip({ status }: { status: DepositStatus }) {
  return <StatusChip label={useDepositText()(`status.${status}`)} tone={TONES[status]} />;
}

export function RefundStatusChip({ status }: { status: RefundStatus }) {
  return <StatusChip label={useDepositText()(`refund.${status}`)} tone={REFUND_TONES[status]} />;
}
