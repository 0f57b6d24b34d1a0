import type { DepositStatus } from '#shared/deposits/contract';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useDepositText } from './messages';

const TONES: Record<DepositStatus, Tone> = { pendingFund: 'progress', completed: 'good', cancelled: 'ended' };

export function DepositStatusChip({ status }: { status: DepositStatus }) {
  return <StatusChip label={useDepositText()(`status.${status}`)} tone={TONES[status]} />;
}
