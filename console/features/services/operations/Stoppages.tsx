import { Alert, AlertTitle, Typography } from '@mui/material';
import { useState } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import {
  confirmTime,
  describeDoubt,
  describeSpan,
  type getStatus,
} from '#shared/modules/services/operations/contract';
import { useMay } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';

type Status = ReplyOf<typeof getStatus>;
type Doubt = NonNullable<Status['clockDoubt']>;

const CLOCKS_AGREE_WITHIN_MS = 120_000;

const WRITE_FAULTS = {
  diskFull: "The database's disk is full. Make room on it, and work goes on by itself.",
  readOnly: 'The database is read-only. Work goes on by itself once it takes writes again.',
};

function ConfirmTime({ time, later }: Pick<Doubt, 'later'> & { time: string }) {
  const format = useFormat();
  const [readAtMs, setReadAtMs] = useState(() => Date.now());
  const [shown, setShown] = useState(time);
  const differenceMs = Date.parse(shown) - readAtMs;
  return (
    <ConfirmAction
      tone="danger"
      label="Confirm the time"
      title="Is the gateway's clock right?"
      done="The time is confirmed, and work goes on"
      endpoint={confirmTime}
      input={() => ({ body: { time: shown } })}
      onOpen={() => {
        setShown(time);
        setReadAtMs(Date.now());
      }}
    >
      <Facts>
        <Fact label="The gateway says" strong>
          {format.moment(shown)}
        </Fact>
        <Fact label="This computer says">{format.moment(readAtMs)}</Fact>
      </Facts>
      {Math.abs(differenceMs) > CLOCKS_AGREE_WITHIN_MS && (
        <Alert severity="error">They differ by {describeSpan(differenceMs)}.</Alert>
      )}
      <Typography>
        For every tenant, whatever is due by this time then happens and cannot be undone: options and orders
        expire, deals settle or go overdue, interest is charged and scheduled payments start.
      </Typography>
      {later.journals + later.closedDays > 0 && (
        <Facts>
          <Fact label="Later journals, redated to now">{later.journals}</Fact>
          <Fact label="Later closed days, reopened">{later.closedDays}</Fact>
        </Facts>
      )}
    </ConfirmAction>
  );
}

function ClockInDoubt({ time, doubt }: { time: string; doubt: Doubt }) {
  const format = useFormat();
  const mayConfirm = useMay()(confirmTime.access) && doubt.isYoursToConfirm;
  return (
    <Alert
      severity="error"
      sx={{ '& .MuiAlert-action': { alignItems: 'center', flexShrink: 0, mr: 0 } }}
      action={mayConfirm && <ConfirmTime time={time} later={doubt.later} />}
    >
      <AlertTitle>Deals, payments and schedules are waiting for the right time</AlertTitle>
      {describeDoubt(doubt.reason, doubt.aheadSeconds * 1000)} It says {format.moment(time)}. If that is
      wrong, correct the clock and work goes on by itself. If it is right,{' '}
      {mayConfirm ? 'confirm it' : "the operator's administrator confirms it"}.
    </Alert>
  );
}

/** Whatever is stopping this gateway's work. */
export function Stoppages({ status }: { status: Status }) {
  const { time, clockDoubt, writeFault, failingQueues } = status;
  const databaseAheadMs = (status.databaseAheadSeconds ?? 0) * 1000;
  return (
    <>
      {clockDoubt && <ClockInDoubt time={time} doubt={clockDoubt} />}
      {!clockDoubt && Math.abs(databaseAheadMs) > CLOCKS_AGREE_WITHIN_MS && (
        <Alert severity="warning">
          {describeDoubt('database', -databaseAheadMs)} Set them both from a time service.
        </Alert>
      )}
      {writeFault && (
        <Alert severity="error">
          <AlertTitle>Nothing can be saved</AlertTitle>
          {WRITE_FAULTS[writeFault]}
        </Alert>
      )}
      {!writeFault && failingQueues.length > 0 && (
        <Alert severity="error">
          <AlertTitle>Background work cannot be fetched, and is waiting</AlertTitle>
          {[...new Set(failingQueues.map(({ error }) => error))].join(' ')}
        </Alert>
      )}
    </>
  );
}
