import { Stack, ToggleButton, ToggleButtonGroup } from '@mui/material';
import type { Period } from '#shared/reports/period';
import { PeriodPicker, useUrlValues } from '#console/ui/PeriodPicker';

interface GroupedPeriodProps {
  readonly period: Period;
  readonly groups: readonly string[];
  readonly by: string;
}

/** The choice of a period and of a grouping, both kept in the URL. */
export function GroupedPeriod({ period, groups, by }: GroupedPeriodProps) {
  const [, set] = useUrlValues();
  return (
    <Stack
      direction="row"
      sx={{ gap: 1.5, flexWrap: 'wrap', justifyContent: 'space-between', alignItems: 'start' }}
    >
      <PeriodPicker period={period} />
      <ToggleButtonGroup
        exclusive
        size="small"
        color="primary"
        aria-label="Group by"
        value={by}
        onChange={(_, next: string | null) => next && set({ by: next })}
      >
        {groups.map((each) => (
          <ToggleButton key={each} value={each}>
            {`By ${each}`}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
    </Stack>
  );
}
