import { Box, ButtonBase, Paper, Typography } from '@mui/material';
import { addDays, isWeekend, lastDayOfMonth, type CalendarDate } from '#shared/calendar/date';
import { useFormat } from '#console/platform/hooks/use-format';

interface DayState {
  readonly closed: boolean;
  /** The tenant's reason, when it has changed the shipped calendar. */
  readonly changedFor?: string;
}

interface CalendarMonthProps {
  readonly first: CalendarDate;
  readonly stateOf: (date: CalendarDate) => DayState;
  readonly onChoose?: (date: CalendarDate) => void;
}

const MONTH_NAME = new Intl.DateTimeFormat('en-AU', { month: 'long', timeZone: 'UTC' });
const CELL = {
  height: 24,
  fontSize: 12,
  display: 'grid',
  placeItems: 'center',
  borderRadius: '4px',
  fontFamily: 'inherit',
};

export function CalendarMonth({ first, stateOf, onChoose }: CalendarMonthProps) {
  const format = useFormat();
  const days = Array.from({ length: Number(lastDayOfMonth(first).slice(8)) }, (_, index) =>
    addDays(first, index),
  );
  const firstColumn = new Date(first).getUTCDay() || 7;

  return (
    <Paper variant="outlined" sx={{ p: 1.25 }}>
      <Typography variant="h2" sx={{ mb: 0.5 }}>
        {MONTH_NAME.format(new Date(first))}
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(7, 1fr)',
          gap: '1px',
          '& > :nth-child(8)': { gridColumnStart: firstColumn },
        }}
      >
        {[...'MTWTFSS'].map((letter, index) => (
          <Box key={index} aria-hidden sx={{ ...CELL, height: 18, color: 'text.secondary' }}>
            {letter}
          </Box>
        ))}
        {days.map((date, index) => {
          if (isWeekend(date))
            return (
              <Box key={date} sx={{ ...CELL, color: 'text.secondary', fontWeight: 300 }}>
                {index + 1}
              </Box>
            );
          const { closed, changedFor } = stateOf(date);
          const description = `${format.date(date)}: ${closed ? 'closed' : 'open'}${changedFor ? ` (${changedFor})` : ''}`;
          const holiday = closed && {
            bgcolor: 'warning.main',
            color: 'background.paper',
            fontWeight: 700,
            textDecoration: 'line-through',
          };
          return (
            <ButtonBase
              key={date}
              title={description}
              aria-label={description}
              onClick={() => onChoose?.(date)}
              sx={{
                ...CELL,
                ...holiday,
                outline: changedFor && '2px dashed',
                outlineColor: 'primary.main',
                cursor: onChoose ? 'pointer' : 'default',
              }}
            >
              {index + 1}
            </ButtonBase>
          );
        })}
      </Box>
    </Paper>
  );
}
