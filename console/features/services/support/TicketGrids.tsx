import { ToggleButton, ToggleButtonGroup, Stack } from '@mui/material';
import { useSearchParams } from 'react-router-dom';
import type { RowOf } from '#shared/contract/feed';
import {
  individualTicketsFeed,
  supportSummaryFeed,
  TICKET_OWNERS,
  TICKET_STATUSES,
  ticketsFeed,
} from '#shared/modules/services/support/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Columns, Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { mapLoaded } from '#console/platform/loaded';
import { WhenLoaded } from '#console/ui/States';
import { useSupportText } from './messages';
import { Category, OWNERS, SOURCES, TicketStatusChip, type StaffTicket } from './ticket';

const column = columnsFor<StaffTicket>();
const COLUMNS = [
  column.moment('updatedAt', 'Updated'),
  column.reference('referenceNo'),
  column.text('subject', 'Subject', { flex: 3, minWidth: 220 }),
  column.custom('companyName', 'From', (row) => row.companyName ?? row.contactName, {
    flex: 2,
    minWidth: 160,
  }),
  column.custom('category', 'About', (row) => <Category category={row.category} />, { minWidth: 120 }),
  column.custom('source', 'Source', (row) => SOURCES[row.source], { minWidth: 110 }),
  column.custom('owner', 'Owner', (row) => OWNERS[row.owner], { minWidth: 100 }),
  column.custom('status', 'Status', (row) => <TicketStatusChip status={row.status} />, { minWidth: 120 }),
];

function TicketGrid({
  title,
  feed,
}: {
  title: string;
  feed: typeof ticketsFeed | typeof individualTicketsFeed;
}) {
  const [t, url, [params, setParams]] = [
    useSupportText(),
    useUrlFilter(TICKET_STATUSES, ['open', 'waitingForClient']),
    useSearchParams(),
  ];
  const owner = TICKET_OWNERS.find((each) => each === params.get('owner'));
  return (
    <Page
      title={title}
      actions={
        <ScreenButton to="newTicket" variant="contained">
          New ticket
        </ScreenButton>
      }
    >
      <Stack direction="row" sx={{ justifyContent: 'space-between', gap: 1, flexWrap: 'wrap' }}>
        <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
        <ToggleButtonGroup
          exclusive
          size="small"
          aria-label="Owner"
          value={owner ?? ''}
          onChange={(_, value: string | null) =>
            setParams({ ...Object.fromEntries(params), owner: value ?? '' }, { replace: true })
          }
        >
          <ToggleButton value="">Everyone</ToggleButton>
          {TICKET_OWNERS.map((each) => (
            <ToggleButton key={each} value={each}>
              {OWNERS[each]}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
      </Stack>
      <FeedGrid
        name={title}
        feed={feed}
        filter={{ ...url.filter, owner }}
        columns={COLUMNS}
        opens="ticket"
        empty="No tickets to show."
      />
    </Page>
  );
}

export const SupportTickets = () => <TicketGrid title="Support tickets" feed={ticketsFeed} />;
export const IndividualTickets = () => (
  <TicketGrid title="Individuals' tickets" feed={individualTicketsFeed} />
);

const showMinutes = (minutes: number | null) =>
  minutes !== null && (minutes < 60 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`);

const total = columnsFor<RowOf<typeof supportSummaryFeed>>();
const SUMMARY_COLUMNS = [
  total.custom('owner', 'Owner', (row) => OWNERS[row.owner], { sort: 'asc' }),
  total.custom('category', 'About', (row) => <Category category={row.category} />),
  total.number('open', 'Open'),
  total.number('waitingForClient', 'Answered'),
  total.number('finished', 'Resolved or closed'),
  total.moment('oldestOpenAt', 'Oldest open'),
  total.custom(
    'medianMinutesToAnswer',
    'Median time to first answer',
    (row) => showMinutes(row.medianMinutesToAnswer),
    { type: 'rightAligned' },
  ),
];

export function SupportSummary() {
  const rows = useRows(supportSummaryFeed, {});
  const counter = mapLoaded(
    rows,
    (all) => (owner: string, field: 'open' | 'waitingForClient') =>
      all.reduce((sum, row) => sum + (row.owner === owner ? row[field] : 0), 0),
  );
  return (
    <Page title="Support summary" subtitle="Who has what to answer, and how long clients wait.">
      <Columns ratio={[1, 1]}>
        {TICKET_OWNERS.map((owner) => (
          <Panel
            key={owner}
            title={OWNERS[owner]}
            action={
              <ScreenButton to="tickets" variant="text" query={{ owner }}>
                See its tickets
              </ScreenButton>
            }
          >
            <WhenLoaded loaded={counter} rows={2}>
              {(count) => (
                <Facts>
                  <Fact label="Waiting for us" strong>
                    {count(owner, 'open')}
                  </Fact>
                  <Fact label="Waiting for the client">{count(owner, 'waitingForClient')}</Fact>
                </Facts>
              )}
            </WhenLoaded>
          </Panel>
        ))}
      </Columns>
      <FeedGrid
        name="Support summary"
        feed={supportSummaryFeed}
        filter={{}}
        columns={SUMMARY_COLUMNS}
        empty="There have been no tickets."
      />
    </Page>
  );
}
