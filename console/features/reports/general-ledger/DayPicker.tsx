import { Stack, TextField } from '@mui/material';
import { useState, type ReactNode } from 'react';
import { addDays } from '#shared/calendar/date';
import { date } from '#shared/contract/fields';
import { useToday, useUrlValues } from '#console/ui/PeriodPicker';

/** Yesterday, unless the URL names a day. */
export function useDay(): string {
  const [[params], today] = [useUrlValues(), useToday()];
  return date.safeParse(params.get('day')).data ?? addDays(today, -1);
}

export function DayPicker({ day, children }: { day: string; children?: ReactNode }) {
  const [today, [, set]] = [useToday(), useUrlValues()];
  // A date is no date while it is half typed.
  const [typed, setTyped] = useState<string>();
  return (
    <Stack direction="row" sx={{ gap: 1.5, alignItems: 'center', flexWrap: 'wrap' }}>
      <TextField
        type="date"
        label="At the end of"
        value={typed ?? day}
        onChange={({ target: { value } }) => {
          setTyped(value);
          if (date.safeParse(value).success) set({ day: value });
        }}
        onBlur={() => setTyped(undefined)}
        sx={{ width: 165 }}
        slotProps={{ inputLabel: { shrink: true }, htmlInput: { max: today } }}
      />
      {children}
    </Stack>
  );
}
