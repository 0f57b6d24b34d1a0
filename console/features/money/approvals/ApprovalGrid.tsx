import { useNavigate } from 'react-router-dom';
import { approvalsFeed } from '#shared/modules/money/approvals/contract';
import { usePathTo } from '#console/platform/app-definition';
import { showMoney } from '#console/platform/hooks/use-format';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ApprovalStatusChip, subjectOf, type Approval } from './ApprovalLists';

const column = columnsFor<Approval>();

const ACTIONS = { create: '', amend: 'Change: ', split: 'Split ', dateChange: 'Redate ', cancel: 'Cancel ' };
const COLUMNS = [
  column.moment('creationTime', 'Requested'),
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.text('requestedBy', 'By'),
  column.custom('subject', 'For', (row) => ACTIONS[row.action] + subjectOf(row), { flex: 2, minWidth: 150 }),
  column.money('amount', 'Amount', (row) => row.currencyCode, {
    valueGetter: ({ data }) => (data?.kind === 'beneficiary' ? null : data?.amount),
  }),
  column.custom('cost', 'Cost when asked', ({ cost }) => cost && showMoney(cost.amount, cost.currencyCode), {
    type: 'rightAligned',
    minWidth: 130,
  }),
  column.custom('status', 'Status', ({ status }) => <ApprovalStatusChip status={status} />, {
    minWidth: 150,
  }),
];

export function ApprovalGrid() {
  const navigate = useNavigate();
  const pathTo = usePathTo();
  return (
    <Page
      title="Client approvals"
      subtitle="A company's Admin decides these. Staff do so only when it has no other Admin."
    >
      <FeedGrid
        name="Client approvals"
        feed={approvalsFeed}
        filter={{}}
        columns={COLUMNS}
        empty="Nothing has needed an approval."
        onOpen={(row) =>
          void navigate(pathTo(row.kind === 'beneficiary' ? 'beneficiaryChange' : row.kind, row.subjectId))
        }
      />
    </Page>
  );
}
