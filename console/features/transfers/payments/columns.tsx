import { columnsFor } from '#console/ui/grid/columns';
import type { StaffPayment } from './PaymentFacts';
import { PaymentStatusChip } from './status';

export const column = columnsFor<StaffPayment>();

export const WHO_AND_WHAT = [
  column.moment('creationTime', 'Created'),
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.name('beneficiaryName', 'Beneficiary'),
  column.money('amount', 'Amount', (row) => row.currencyCode),
];

export const CHANNEL = column.text('channelName', 'Channel', { minWidth: 120 });
export const STATUS = column.custom(
  'status',
  'Status',
  ({ status }) => <PaymentStatusChip status={status} />,
  { minWidth: 152 },
);
