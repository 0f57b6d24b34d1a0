import { Typography } from '@mui/material';
import { addDays } from '#shared/calendar/date';
import type { RowOf } from '#shared/contract/feed';
import { closeDay, closedDaysFeed, reopenDay } from '#shared/reports/books';
import { useMay } from '#console/platform/hooks/context';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { NullableInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { useToday } from '#console/ui/PeriodPicker';

const column = columnsFor<RowOf<typeof closedDaysFeed>>();
const COLUMNS = [
  column.date('day', 'Closed up to'),
  column.custom('status', 'Status', ({ status }) =>
    status === 'closed' ? (
      <StatusChip label="Closed" tone="good" />
    ) : (
      <StatusChip label="Reopened" tone="ended" />
    ),
  ),
  column.name('closedBy', 'Closed by'),
  column.moment('creationTime', 'Closed at'),
  column.name('reopenedBy', 'Reopened by'),
  column.name('reason', 'Reason'),
  column.actions(
    ({ id, day, allowedActions }) => (
      <>
        <ScreenButton to="trialBalance" variant="text" query={{ at: `${addDays(day, 1)}T00:00` }}>
          Trial balance
        </ScreenButton>
        {allowedActions.includes('reopen') && (
          <ConfirmAction
            label="Reopen"
            title="Reopen the books?"
            done="Reopened"
            tone="danger"
            reason="required"
            endpoint={reopenDay}
            input={(reason) => ({ params: { id }, body: { reason } })}
          >
            <Typography>
              The days that this closing covers can be dated into again. Their closing rates stay as they are.
            </Typography>
          </ConfirmAction>
        )}
      </>
    ),
    220,
  ),
];

export function DayClose() {
  const yesterday = addDays(useToday(), -1);
  const close = useMay()(closeDay.access) && (
    <FormAction
      label="Close a day"
      title="Close the books"
      submitLabel="Close the books"
      done="The books are closed"
      schema={closeDay.body}
      defaults={{ day: yesterday }}
      endpoint={closeDay}
      input={(body) => ({ body })}
    >
      <Typography>
        The ledger is verified, and each day's revaluation and realised profit are posted. Afterwards nothing
        can be dated on or before this day, and only a colleague can reopen it.
      </Typography>
      <NullableInput name="day" label="Up to the end of" type="date" />
    </FormAction>
  );
  return (
    <Page title="Day close" subtitle="A closing also covers every earlier day." actions={close}>
      <FeedGrid
        name="Closed days"
        feed={closedDaysFeed}
        filter={{}}
        columns={COLUMNS}
        empty="No day has been closed yet."
      />
    </Page>
  );
}
