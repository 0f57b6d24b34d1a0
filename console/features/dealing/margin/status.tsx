import type { CallStatus } from '#shared/modules/dealing/margin/contract';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useMarginText } from './messages';

const TONES: Record<CallStatus, Tone> = {
  open: 'attention',
  met: 'good',
  released: 'ended',
  closedOut: 'bad',
};

export function CallStatusChip({ status }: { status: CallStatus }) {
  return <StatusChip label={useMarginText()(`status.${status}`)} tone={TONES[status]} />;
}
