import { Alert, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { verifyLedger } from '#shared/ledger/contract';
import { parkedJobsFeed, retryJob } from '#shared/operations/contract';
import { useMay } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';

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

function LedgerCheck() {
  return (
    <WhenLoaded loaded={useQuery(verifyLedger, {})} rows={1}>
      {({ problems }) =>
        problems.length === 0 ? (
          <Alert severity="success">
            Recomputed just now: every balance and hold agrees with the postings.
          </Alert>
        ) : (
          <Alert severity="error">
            {problems.map((problem) => (
              <div key={problem}>{problem}</div>
            ))}
          </Alert>
        )
      }
    </WhenLoaded>
  );
}

export function Operations() {
  return (
    <Page title="Operations">
      {useMay()(verifyLedger.access) && <LedgerCheck />}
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
