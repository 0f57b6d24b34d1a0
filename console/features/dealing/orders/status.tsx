import type { OrderStatus } from '#shared/modules/dealing/orders/contract';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useOrderText } from './messages';

const TONES: Record<OrderStatus, Tone> = {
  pendingApproval: 'attention',
  open: 'progress',
  triggered: 'attention',
  filled: 'good',
  cancelled: 'ended',
  rejected: 'bad',
  expired: 'ended',
};

export function OrderStatusChip({ status }: { status: OrderStatus }) {
  return <StatusChip label={useOrderText()(`status.${status}`)} tone={TONES[status]} />;
}
