import { Button, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import {
  confirmComparison,
  markAtBank,
  restoredItemsFeed,
  type RestoredKind,
} from '#shared/modules/transfers/restores/contract';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { useAside } from '#console/platform/hooks/use-loaded';

type Item = RowOf<typeof restoredItemsFeed>;

const KINDS: Record<RestoredKind, string> = {
  payment: 'Payment',
  batch: 'Batch',
  refund: 'Refund',
  debit: 'Direct debit',
};
const SCREENS = { payment: 'completion', batch: 'batch', refund: 'refund', debit: 'deposit' } as const;

function Mark({ item: { id, referenceNo, atBank } }: { item: Item }) {
  const mark = useCommand(markAtBank);
  if (!useMay()(markAtBank.access)) return null;
  const done = atBank ? `${referenceNo} goes once you confirm` : `${referenceNo} stays back`;
  return (
    <Button
      variant="outlined"
      color={mark.problem ? 'error' : 'primary'}
      loading={mark.pending}
      onClick={() => mark.run({ params: { id }, body: { atBank: !atBank } }, done)}
    >
      {atBank ? 'Unmark' : 'The bank has it'}
    </Button>
  );
}

const column = columnsFor<Item>();
const COLUMNS = [
  column.custom(
    'referenceNo',
    'Reference',
    ({ id, kind, referenceNo }) => (
      <ScreenLink to={SCREENS[kind]} id={id}>
        {referenceNo}
      </ScreenLink>
    ),
    { minWidth: 124 },
  ),
  column.custom('kind', 'Kind', ({ kind }) => KINDS[kind], { minWidth: 104 }),
  column.name('companyName', 'Client'),
  column.name('party', 'Other party or file'),
  column.money('amount', 'Amount', ({ currencyCode }) => currencyCode ?? ''),
  column.custom(
    'atBank',
    'Status',
    ({ atBank }) =>
      atBank ? (
        <StatusChip label="At the bank" tone="bad" />
      ) : (
        <StatusChip label="To compare" tone="attention" />
      ),
    { minWidth: 120 },
  ),
  column.actions((item) => <Mark item={item} />, 160),
];

export function RestoredItems() {
  const isAnyWaiting = Boolean(useAside(useRows(restoredItemsFeed, { limit: 1 }))?.length);
  const confirm = useMay()(confirmComparison.access) && isAnyWaiting && (
    <ConfirmAction
      tone="main"
      label="Confirm the comparison"
      title="Have you compared them all with the bank?"
      done={({ released }) => `${released} can now go`}
      reason="optional"
      reasonLabel="What you compared them with"
      endpoint={confirmComparison}
      input={(comment) => ({ body: { comment } })}
    >
      <Typography>
        All that you have not marked as at the bank can then go in a file, be keyed in or be paid by hand. Any
        of those that the bank does have would be paid twice.
      </Typography>
    </ConfirmAction>
  );
  return (
    <Page
      back
      title="After a restore"
      subtitle="These were unfinished in the backup. Mark each that the bank already has, and then confirm. A marked one stays back until you complete or cancel it."
      actions={confirm}
    >
      <FeedGrid
        name="Restored items"
        feed={restoredItemsFeed}
        filter={{ sort: 'creationTime' }}
        columns={COLUMNS}
        empty="Nothing waits to be compared."
      />
    </Page>
  );
}
