import { dateIn } from '#shared/calendar/zone';
import type { FilterOf } from '#shared/contract/feed';
import { linesFeed } from '#shared/modules/services/derivative-reports/contract';
import { EVENT_NAMES, LINE_STATUSES } from '#shared/modules/services/derivative-reports/line';
import { useTenant } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { useNow } from '#console/platform/hooks/use-now';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { LineActions, needsOf, type Line } from './LineActions';

const STATUSES = {
  due: { label: 'Due', tone: 'progress' },
  prepared: { label: 'To lodge', tone: 'attention' },
  reported: { label: 'Reported', tone: 'good' },
  rejected: { label: 'Rejected', tone: 'bad' },
  excluded: { label: 'Excluded', tone: 'ended' },
} as const;

function Deadline({ dueOn }: Line) {
  const [today, day] = [dateIn(useTenant().timeZone, new Date(useNow())), useFormat().date(dueOn)];
  if (dueOn === today) return <StatusChip label="Due today" tone="attention" />;
  return dueOn < today ? (
    <StatusChip label={`Late: ${day}`} tone="bad" />
  ) : (
    <StatusChip label={`By ${day}`} tone="progress" />
  );
}

/** Why it stands where it does. */
function noteOn(line: Line): string {
  const { status, note, missing, reportReferenceNo } = line;
  if (status === 'due') return missing.length > 0 ? `Needs ${needsOf(line)}` : 'Ready';
  return note ?? `In ${reportReferenceNo}`;
}

const column = columnsFor<Line>();
const COLUMNS = [
  column.custom(
    'referenceNo',
    'Deal',
    ({ dealKind, dealId, referenceNo }) =>
      dealKind &&
      dealId && (
        <ScreenLink to={dealKind} id={dealId}>
          {referenceNo}
        </ScreenLink>
      ),
    { flex: 0, width: 134 },
  ),
  column.moment('occurredAt', 'When'),
  column.custom('event', 'Event', ({ event, leg }) => EVENT_NAMES[event] + (leg ? `: ${leg}` : ''), {
    minWidth: 110,
  }),
  column.text('counterparty', 'With', { minWidth: 110 }),
  column.money('amount', 'Amount', (line) => line.currencyCode ?? ''),
  column.custom(
    'status',
    'Status',
    (line) => (line.status === 'due' ? <Deadline {...line} /> : <StatusChip {...STATUSES[line.status]} />),
    { flex: 0, width: 142 },
  ),
  column.text('note', 'Note', { flex: 3, minWidth: 120, valueGetter: ({ data }) => data && noteOn(data) }),
  column.actions((line) => <LineActions line={line} />, 190),
];

export function LineGrid({ filter, empty }: { filter: FilterOf<typeof linesFeed>; empty: string }) {
  return (
    <FeedGrid
      name="Derivative report lines"
      feed={linesFeed}
      filter={filter}
      columns={COLUMNS}
      empty={empty}
    />
  );
}

export function Lines({ scope }: { scope: 'events' | 'daily' }) {
  const url = useUrlFilter(LINE_STATUSES);
  return (
    <>
      <FilterBar url={url} labelOf={(status) => STATUSES[status].label} />
      <LineGrid filter={{ ...url.filter, scope }} empty="No lines to show." />
    </>
  );
}
