import { MenuItem, Stack, TextField } from '@mui/material';
import { useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { dateIn } from '#shared/calendar/zone';
import { date } from '#shared/contract/fields';
import { NAMED_PERIODS, periodNamed, type NamedPeriod, type Period } from '#shared/reports/period';
import { useTenant } from '#console/platform/hooks/context';
import { defineText } from '#console/platform/text';

export const usePeriodText = defineText('period', {
  period: ['Period', '期间'],
  from: ['From', '开始日期'],
  to: ['To', '结束日期'],
  other: ['Other dates', '自定义'],
  backwards: ['This is before the start', '早于开始日期'],
  today: ['Today', '今天'],
  yesterday: ['Yesterday', '昨天'],
  last7Days: ['The 7 days before today', '过去 7 天'],
  last30Days: ['The 30 days before today', '过去 30 天'],
  thisMonth: ['This month', '本月'],
  lastMonth: ['Last month', '上月'],
  thisYear: ['This year', '今年'],
  allTime: ['All time', '全部'],
});

export function useToday(): string {
  const [openedAt] = useState(() => new Date());
  return dateIn(useTenant().timeZone, openedAt);
}

/** Values that live in the URL, so that a view survives a reload and can be sent to a colleague. */
export function useUrlValues() {
  const [params, setParams] = useSearchParams();
  const set = (values: Record<string, string>) =>
    setParams(
      { ...Object.fromEntries(new URLSearchParams(window.location.search)), ...values },
      { replace: true },
    );
  return [params, set] as const;
}

export function usePeriod(byDefault: NamedPeriod): Period {
  const [[params], usual] = [useSearchParams(), periodNamed(byDefault, useToday())];
  return {
    from: date.safeParse(params.get('from')).data ?? usual.from,
    to: date.safeParse(params.get('to')).data ?? usual.to,
  };
}

export function PeriodPicker({ period }: { period: Period }) {
  const [t, today, [, set]] = [usePeriodText(), useToday(), useUrlValues()];
  // A date is no date while it is half typed.
  const [typed, setTyped] = useState<Partial<Period>>({});
  const named = NAMED_PERIODS.find(
    (name) => JSON.stringify(periodNamed(name, today)) === JSON.stringify(period),
  );

  function type(end: keyof Period, value: string) {
    setTyped({ [end]: value });
    if (date.safeParse(value).success) set({ [end]: value });
  }

  return (
    <Stack direction="row" sx={{ gap: 1.5, flexWrap: 'wrap' }}>
      <TextField
        select
        label={t('period')}
        value={named ?? 'other'}
        onChange={({ target }) => set({ ...periodNamed(target.value as NamedPeriod, today) })}
        sx={{ width: { xs: '100%', sm: 220 } }}
      >
        {NAMED_PERIODS.map((name) => (
          <MenuItem key={name} value={name}>
            {t(name)}
          </MenuItem>
        ))}
        <MenuItem value="other" disabled>
          {t('other')}
        </MenuItem>
      </TextField>
      {(['from', 'to'] as const).map((end) => {
        const error = end === 'to' && period.to < period.from;
        return (
          <TextField
            key={end}
            type="date"
            label={t(end)}
            value={typed[end] ?? (named === 'allTime' && end === 'from' ? '' : period[end])}
            onChange={({ target }) => type(end, target.value)}
            onBlur={() => setTyped({})}
            error={error}
            helperText={error && t('backwards')}
            sx={{ width: { xs: '100%', sm: 165 } }}
            slotProps={{ inputLabel: { shrink: true } }}
          />
        );
      })}
    </Stack>
  );
}
