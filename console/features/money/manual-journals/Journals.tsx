import type { RowOf } from '#shared/contract/feed';
import { JOURNAL_STATUSES, manualJournalsFeed } from '#shared/modules/money/manual-journals/contract';
import { wordsOf } from '#shared/text/words';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';

export type Journal = RowOf<typeof manualJournalsFeed>;

const TONES = {
  pendingApproval: 'attention',
  posted: 'good',
  reversed: 'ended',
  rejected: 'bad',
  withdrawn: 'ended',
} as const;

export const JournalStatus = ({ status }: Pick<Journal, 'status'>) => (
  <StatusChip label={wordsOf(status)} tone={TONES[status]} />
);

const column = columnsFor<Journal>();
const COLUMNS = [
  column.reference('referenceNo'),
  column.date('date', 'Date'),
  column.name('narration', 'Narration'),
  column.money('amount', 'Amount', (row) => row.currencyCode),
  column.date('reversesOn', 'Reverses on'),
  column.custom('status', 'Status', ({ status }) => <JournalStatus status={status} />, { minWidth: 160 }),
  column.name('proposedBy', 'Proposed by'),
];

export function Journals() {
  const url = useUrlFilter(JOURNAL_STATUSES);
  return (
    <Page
      title="Manual journals"
      subtitle="Accruals and other entries between our own accounts. Each takes a second person."
      actions={<ScreenButton to="newManualJournal">New journal</ScreenButton>}
    >
      <FilterBar url={url} labelOf={wordsOf} />
      <FeedGrid
        name="Manual journals"
        feed={manualJournalsFeed}
        filter={url.filter}
        columns={COLUMNS}
        opens="manualJournal"
        empty="No manual journals to show."
      />
    </Page>
  );
}
