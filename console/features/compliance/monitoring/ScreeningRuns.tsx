import { Button } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import {
  alertsFeed,
  screeningRunsFeed,
  startScreeningRun,
} from '#shared/modules/compliance/monitoring/contract';
import { LIST_NAMES } from '#shared/modules/compliance/screening/match';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { LiveRecord } from '#console/ui/DetailLayout';
import { CommandFeedback } from '#console/ui/form/Form';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { UrlTabs } from '#console/ui/UrlTabs';
import { Clearances } from '../screening/Clearances';
import { Queue } from './AlertGrid';

type Run = RowOf<typeof screeningRunsFeed>;

const CAUSES = { daily: 'Daily', listChange: 'A list changed', manual: 'On request' };
const STATUSES = {
  running: { label: 'Running', tone: 'progress' },
  finished: { label: 'Finished', tone: 'good' },
  superseded: { label: 'Superseded', tone: 'ended' },
} as const;

const listsOf = ({ lists }: Run) =>
  lists.map(({ source, version }) => `${LIST_NAMES[source]} v${version}`).join(', ');

const column = columnsFor<Run>();

const COLUMNS = [
  column.moment('creationTime', 'Started'),
  column.custom('cause', 'Why', ({ cause }) => CAUSES[cause]),
  column.custom('lists', 'Against', listsOf, { flex: 4, sortable: false }),
  column.number('parties', 'Parties'),
  column.number('tickets', 'Tickets'),
  column.custom('status', 'Status', ({ status }) => <StatusChip {...STATUSES[status]} />),
];

export function ScreeningResults() {
  const may = useMay();
  const start = useCommand(startScreeningRun);
  const runs = {
    label: 'Runs',
    content: (
      <FeedGrid
        name="Screening runs"
        feed={screeningRunsFeed}
        filter={{}}
        columns={COLUMNS}
        opens="screeningRun"
        empty="Nobody has been screened yet. Load a list first."
      />
    ),
  };
  const button = may(startScreeningRun.access) && (
    <Button variant="outlined" loading={start.pending} onClick={() => start.run({}, 'Screening has started')}>
      Screen everyone now
    </Button>
  );
  return (
    <Page
      title="Daily AML screening"
      subtitle="Clients, owners, beneficiaries, payers and customers are screened when saved, every day, and when a list changes."
      actions={button}
    >
      <CommandFeedback command={start} />
      <UrlTabs
        tabs={
          may(alertsFeed.access)
            ? [
                { label: 'Matches', content: <Queue queue="screening" /> },
                runs,
                { label: 'False positives', content: <Clearances /> },
              ]
            : [runs]
        }
      />
    </Page>
  );
}

export function ScreeningRunDetail() {
  const format = useFormat();
  return (
    <LiveRecord feed={screeningRunsFeed}>
      {(run) => (
        <Page
          back
          title={`Screening of ${format.moment(run.creationTime)}`}
          subtitle={
            <>
              <StatusChip {...STATUSES[run.status]} /> {CAUSES[run.cause]}. {run.parties} parties against{' '}
              {listsOf(run)}. These are its new matches.
            </>
          }
        >
          <Queue queue="screening" runId={run.id} />
        </Page>
      )}
    </LiveRecord>
  );
}
