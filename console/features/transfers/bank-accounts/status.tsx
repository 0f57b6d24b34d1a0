import type {
  FundingAccountStatus,
  VirtualAccountStatus,
} from '#shared/modules/transfers/bank-accounts/contract';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useAccountText } from './messages';

const FUNDING: Record<FundingAccountStatus, Tone> = {
  pending: 'progress',
  verified: 'progress',
  enabled: 'good',
  disabled: 'attention',
  cancelled: 'ended',
  rejected: 'bad',
};
const NAMED: Record<VirtualAccountStatus, Tone> = { requested: 'progress', active: 'good', closed: 'ended' };

export function FundingStatusChip({ status }: { status: FundingAccountStatus }) {
  return <StatusChip label={useAccountText()(`status.${status}`)} tone={FUNDING[status]} />;
}

export function NamedStatusChip({ status }: { status: VirtualAccountStatus }) {
  return <StatusChip label={useAccountText()(`named.${status}`)} tone={NAMED[status]} />;
}
