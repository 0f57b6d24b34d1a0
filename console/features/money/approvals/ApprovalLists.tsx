import {
  approvalsFeed,
  type ApprovalKind,
  type ApprovalStatus,
} from '#shared/modules/money/approvals/contract';
import type { RowOf } from '#shared/contract/feed';
import { showMoney, showPair } from '#console/platform/hooks/use-format';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { useApprovalText } from './messages';

export type Approval = RowOf<typeof approvalsFeed>;

const TONES: Record<ApprovalStatus, Tone> = {
  pending: 'attention',
  approved: 'good',
  rejected: 'bad',
  withdrawn: 'ended',
};

export const subjectOf = ({ kind, subject }: Approval) =>
  kind === 'conversion' || kind === 'order' ? showPair(subject) : subject;

export function ApprovalStatusChip({ status }: { status: ApprovalStatus }) {
  return <StatusChip label={useApprovalText()(status)} tone={TONES[status]} />;
}

export function ApprovalRow({ approval }: { approval: Approval }) {
  const t = useApprovalText();
  const { action, cost, status, limitKind, requestedBy: name } = approval;
  const facts = [
    approval.referenceNo,
    cost &&
      t(status === 'approved' ? 'costApproved' : 'costAsked', {
        cost: showMoney(cost.amount, cost.currencyCode),
      }),
    t(limitKind, { name, limit: showMoney(approval.limitAmount, 'AUD') }),
  ];
  return (
    <ListRow
      to={`/risk-control/${approval.kind}-approval/detail/${approval.subjectId}`}
      flag={approval.currencyCode}
      title={action === 'create' ? subjectOf(approval) : `${t(`action.${action}`)} · ${subjectOf(approval)}`}
      subtitle={facts.filter(Boolean).join(' · ')}
      amount={approval.kind === 'beneficiary' ? undefined : showMoney(approval.amount, approval.currencyCode)}
      status={<ApprovalStatusChip status={approval.status} />}
    />
  );
}

function Approvals({ kind }: { kind: ApprovalKind }) {
  const t = useApprovalText();
  return (
    <Page title={t(kind)} subtitle={t(kind === 'beneficiary' ? 'detailsSubtitle' : 'subtitle')}>
      <Panel>
        <LiveList feed={approvalsFeed} filter={{ kind }} empty={t('none')}>
          {(approval) => <ApprovalRow approval={approval} />}
        </LiveList>
      </Panel>
    </Page>
  );
}

export const PaymentApprovals = () => <Approvals kind="payment" />;
export const BatchApprovals = () => <Approvals kind="batch" />;
export const BeneficiaryApprovals = () => <Approvals kind="beneficiary" />;
export const ConversionApprovals = () => <Approvals kind="conversion" />;
export const OrderApprovals = () => <Approvals kind="order" />;
