import {
  Alert,
  Box,
  Dialog,
  DialogContent,
  DialogTitle,
  MenuItem,
  TextField,
  Typography,
} from '@mui/material';
import { useState } from 'react';
import type { CalendarDate } from '#shared/calendar/date';
import { isCalendarConfirmed, isShippedHoliday } from '#shared/calendar/holidays';
import type { BodyOf } from '#shared/contract/endpoint';
import { MAX_WINDOW_ROWS } from '#shared/contract/feed';
import { CURRENCIES } from '#shared/money/currency';
import { calendarChangesFeed, changeCalendar, getValueDate } from '#shared/modules/market/pricing/contract';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { NEW_RECORD, useEdit } from '#console/ui/form/use-edit';
import { Page } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { CalendarMonth } from './CalendarMonth';

type DayChange = Omit<BodyOf<typeof changeCalendar>, 'name'>;

const YEARS_SHOWN = 6;

function ChangeDay({
  change,
  version,
  onClose,
}: {
  change: DayChange;
  version: number;
  onClose: () => void;
}) {
  const day = useFormat().date(change.date);
  const form = useContractForm(changeCalendar.body, { ...change, name: '' });
  // Once someone else has changed the day, the calendar behind the dialog is what there is to see.
  const save = useEdit(changeCalendar, { version }, version, onClose);
  const verb = change.closed ? 'Close' : 'Open';
  return (
    <Dialog open onClose={onClose} fullWidth maxWidth="xs" aria-labelledby="change-day">
      <DialogTitle id="change-day">{`${verb} ${day} for ${change.currencyCode}?`}</DialogTitle>
      <DialogContent>
        <Form
          form={form}
          onSubmit={(body) =>
            save.run({ body }, 'Calendar changed').then((saved) => saved === null && onClose())
          }
        >
          <Typography color="textSecondary">
            New quotes follow the change at once. Deals that are already booked keep their dates.
          </Typography>
          <TextInput
            name="name"
            label={change.closed ? 'Name of the holiday, as clients will see it' : 'Reason'}
            autoFocus
          />
          <Submit command={save}>{`${verb} the day`}</Submit>
        </Form>
      </DialogContent>
    </Dialog>
  );
}

function YearOfDays({ thisYear }: { thisYear: number }) {
  const format = useFormat();
  const [currencyCode, setCurrency] = useState(useTenant().baseCurrencyCode);
  const [year, setYear] = useState(thisYear);
  const [change, setChange] = useState<DayChange>();
  const mayEdit = useMay()(changeCalendar.access);
  const changes = useRows(calendarChangesFeed, { currencyCode, limit: MAX_WINDOW_ROWS });

  const changeOn = (date: CalendarDate) =>
    changes.state === 'ready' ? changes.value.find((each) => each.date === date) : undefined;

  function stateOf(date: CalendarDate) {
    const changed = changeOn(date);
    return {
      closed: changed?.closed ?? isShippedHoliday(currencyCode, date),
      changedFor: changed && `${changed.name}, by ${changed.changedBy}`,
    };
  }

  const pickers = (
    <>
      <TextField
        select
        label="Currency"
        value={currencyCode}
        onChange={({ target }) => setCurrency(target.value)}
        sx={{ width: 250 }}
      >
        {CURRENCIES.map((code) => (
          <MenuItem key={code} value={code}>{`${code} ${format.currency(code)}`}</MenuItem>
        ))}
      </TextField>
      <TextField
        select
        label="Year"
        value={year}
        onChange={({ target }) => setYear(Number(target.value))}
        sx={{ width: 100 }}
      >
        {Array.from({ length: YEARS_SHOWN }, (_, ahead) => (
          <MenuItem key={ahead} value={thisYear + ahead}>
            {thisYear + ahead}
          </MenuItem>
        ))}
      </TextField>
    </>
  );

  return (
    <Page
      title="Settlement calendars"
      subtitle={`Holidays are struck out, and your own changes are outlined.${mayEdit ? ' Choose a day to close or open it.' : ''}`}
      actions={pickers}
    >
      {!isCalendarConfirmed(currencyCode, `${year}-01-01`) && (
        <Alert severity="warning">
          The shipped {currencyCode} holidays for {year} are estimated or missing. Check them against the
          official notice.
        </Alert>
      )}
      <WhenLoaded loaded={changes}>
        {() => (
          <Box sx={{ display: 'grid', gap: 1.5, gridTemplateColumns: 'repeat(4, minmax(0, 1fr))' }}>
            {Array.from({ length: 12 }, (_, month) => (
              <CalendarMonth
                key={month}
                first={`${year}-${String(month + 1).padStart(2, '0')}-01`}
                stateOf={stateOf}
                onChoose={
                  mayEdit
                    ? (date) => setChange({ currencyCode, date, closed: !stateOf(date).closed })
                    : undefined
                }
              />
            ))}
          </Box>
        )}
      </WhenLoaded>
      {change && (
        <ChangeDay
          change={change}
          version={(changeOn(change.date) ?? NEW_RECORD).version}
          onClose={() => setChange(undefined)}
        />
      )}
    </Page>
  );
}

/** It opens on the year of the gateway's own spot date. */
export function Calendars() {
  const spot = useQuery(getValueDate, { query: { pair: 'EURUSD' } });
  return (
    <WhenLoaded loaded={spot}>
      {({ spotDate }) => <YearOfDays thisYear={Number(spotDate.slice(0, 4))} />}
    </WhenLoaded>
  );
}
