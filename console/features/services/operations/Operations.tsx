import { Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { verifyLedger } from '#shared/modules/money/ledger/contract';
import { getHealth, getStatus, parkedJobsFeed, retryJob } from '#shared/modules/services/operations/contract';
import { useMay } from '#console/platform/hooks/context';
import { usePolled } from '#console/platform/hooks/use-query';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { Figure, Figures } from '#console/ui/Figures';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { LedgerCheck } from './LedgerCheck';
import { Stoppages } from './Stoppages';

type ParkedJob = RowOf<typeof parkedJobsFeed>;

function Retry({ job }: { job: ParkedJob }) {
  if (!useMay()(retryJob.access)) return null;
  return (
    <ConfirmAction
      tone="main"
      label="Retry"
      title={`Retry "${job.job}"?`}
      done="The job is queued again"
      endpoint={retryJob}
      input={() => ({ params: { id: job.id } })}
    >
      <Facts>
        <Fact label="It failed with">{job.error}</Fact>
      </Facts>
    </ConfirmAction>
  );
}

const column = columnsFor<ParkedJob>();

const COLUMNS = [
  column.moment('creationTime', 'Parked'),
  column.text('job', 'Job', { minWidth: 170 }),
  column.name('subject', 'Started by'),
  column.name('error', 'Error'),
  column.actions((job) => <Retry job={job} />, 96),
];

function Health() {
  return (
    <WhenLoaded loaded={usePolled(getHealth, {}, 5000)} rows={2}>
      {(health) => (
        <Figures>
          <Figure label="This gateway">{health.isLeader ? 'Leads' : 'Follows'}</Figure>
          <Figure label="Latest price">
            {health.tickAgeSeconds === null ? 'None yet' : `${health.tickAgeSeconds.toFixed(1)} s old`}
          </Figure>
          <Figure label="Changes not yet sent">{health.outboxLag}</Figure>
          <Figure label="Live connections">{health.sockets}</Figure>
          <Figure label="Messages queued for them">{health.socketBacklog}</Figure>
          <Figure label="Mean command time">
            {health.commandMs === null ? 'None yet' : `${Math.round(health.commandMs)} ms`}
          </Figure>
          <Figure label="Parked jobs">{health.parkedJobs}</Figure>
        </Figures>
      )}
    </WhenLoaded>
  );
}

export function Operations() {
  const status = usePolled(getStatus, {}, 2000);
  return (
    <Page title="Operations">
      {status.state === 'ready' && <Stoppages status={status.value} />}
      <Health />
      {useMay()(verifyLedger.access) && <LedgerCheck />}
      <Typography variant="h2">Background work</Typography>
      <WhenLoaded loaded={status} rows={2}>
        {({ waitingJobs, queueFailures }) => (
          <Figures>
            <Figure label="Queued or running">{waitingJobs ?? 'Unknown'}</Figure>
            <Figure label="Queue failures since this gateway started">{queueFailures}</Figure>
          </Figures>
        )}
      </WhenLoaded>
      <Typography variant="h2">Background work that kept failing</Typography>
      <FeedGrid
        name="Parked jobs"
        feed={parkedJobsFeed}
        filter={{}}
        columns={COLUMNS}
        empty="Nothing is parked."
      />
    </Page>
  );
}
