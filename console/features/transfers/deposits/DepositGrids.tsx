import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { FilterOf, RowOf } from '#shared/contract/feed';
import {
  announceDeposit,
  DEPOSIT_STATUSES_SEEN,
  depositsFeed,
  type DepositMethod,
  type DepositStatus,
} from '#shared/modules/transfers/deposits/contract';
import { useMay, useStaffSight } from '#console/platform/hooks/context';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { Cancel, Confirm } from './DepositActions';
import { ManualDeposit } from './ManualDeposit';
import { useDepositText } from './messages';
import { DepositStatusChip } from './status';

type Row = RowOf<typeof depositsFeed, 'staff'>;
export const column = columnsFor<Row>();

function Method({ method }: { method: DepositMethod }) {
  return useDepositText()(`method.${method}`);
}

export const LEADING_COLUMNS = [
  column.moment('creationTime', 'Created'),
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.money('amount', 'Amount', (row) => row.currencyCode),
];
export const STATUS_COLUMN = column.custom(
  'status',
  'Status',
  ({ status }) => <DepositStatusChip status={status} />,
  { minWidth: 150 },
);
const METHOD_COLUMN = column.custom('method', 'Method', ({ method }) => <Method method={method} />, {
  minWidth: 120,
});

const HISTORY_COLUMNS = [...LEADING_COLUMNS, METHOD_COLUMN, column.name('payerName', 'Payer'), STATUS_COLUMN];
const QUEUE_COLUMNS = [
  ...LEADING_COLUMNS,
  METHOD_COLUMN,
  column.custom(
    'version',
    'Confirmed',
    (row) => (row.bankReference ? 'By the bank' : `${row.confirmations} of 2`),
    { sortable: false },
  ),
  STATUS_COLUMN,
  column.actions(
    (row) => (
      <>
        <Cancel deposit={row} />
        <Confirm deposit={row} />
      </>
    ),
    210,
  ),
];

export const BY_TRANSFER: DepositMethod[] = ['wireTransfer', 'rtgsTransfer', 'payId', 'manualDeposit'];

interface GridProps {
  readonly title: string;
  readonly subtitle?: string;
  readonly actions: ReactNode;
  readonly filter?: FilterOf<typeof depositsFeed>;
  readonly byDefault?: DepositStatus[];
  readonly columns?: typeof QUEUE_COLUMNS;
}

function DepositGrid({ title, subtitle, actions, filter, byDefault, columns = HISTORY_COLUMNS }: GridProps) {
  const [t, url] = [useDepositText(), useUrlFilter(DEPOSIT_STATUSES_SEEN[useStaffSight()], byDefault)];
  return (
    <Page title={title} subtitle={subtitle} actions={actions}>
      <FilterBar ranged url={url} labelOf={(status) => t(`status.${status}`)} />
      <FeedGrid
        name={columns === QUEUE_COLUMNS ? 'Deposits' : title}
        feed={depositsFeed}
        filter={{ ...url.filter, ...url.ranges, ...filter }}
        columns={columns}
        serverSorts={['amount']}
        opens="deposit"
        empty="No deposits to show."
      />
    </Page>
  );
}

function NewDeposit() {
  return (
    useMay()(announceDeposit.access) && (
      <Button component={Link} to="create" variant="contained">
        New deposit
      </Button>
    )
  );
}

export function ConfirmDeposits() {
  return (
    <DepositGrid
      title="Confirm deposits"
      subtitle="Money that the bank reports is credited by itself. Anything else needs two people."
      actions={<ManualDeposit />}
      filter={{ method: BY_TRANSFER }}
      byDefault={['pendingFund', 'processing', 'held']}
      columns={QUEUE_COLUMNS}
    />
  );
}

export function ClientDeposits() {
  return <DepositGrid title="Client deposits" actions={<NewDeposit />} />;
}

export function IndividualDeposits() {
  return (
    <DepositGrid title="Individuals' deposits" actions={<NewDeposit />} filter={{ category: 'individual' }} />
  );
}
