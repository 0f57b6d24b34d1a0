import { Chip, Stack, Tooltip } from '@mui/material';
import { AdapterLuxon } from '@mui/x-date-pickers/AdapterLuxon';
import { DatePicker } from '@mui/x-date-pickers/DatePicker';
import { enUS, zhCN } from '@mui/x-date-pickers/locales';
import { LocalizationProvider } from '@mui/x-date-pickers/LocalizationProvider';
import { PickerDay, type PickerDayProps } from '@mui/x-date-pickers/PickerDay';
import { DateTime } from 'luxon';
import { createContext, useContext, useMemo } from 'react';
import { useController } from 'react-hook-form';
import { isWeekend, type CalendarDate } from '#shared/calendar/date';
import { isCalendarConfirmed } from '#shared/calendar/holidays';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import { getSettlementDays } from '#shared/modules/market/pricing/contract';
import { useQuery } from '#console/platform/hooks/use-query';
import { useLanguage } from '#console/platform/text';
import { useAside } from '#console/platform/hooks/use-loaded';
import { usePricingText } from './messages';

const OFFERED_TENORS = ['SPOT', '1W', '1M', '3M', '6M', '1Y'] as const;
const YEARS_AHEAD = 5;

/** What the form holds while a date is half typed, so that validation refuses it instead of taking it for no date. */
const UNFINISHED = 'unfinished';

const WhyClosed = createContext<(date: CalendarDate) => string | undefined>(() => undefined);

const dateOf = (day: DateTime) => day.toISODate() ?? UNFINISHED;
const dayOf = (date: CalendarDate) => DateTime.fromISO(date, { zone: 'utc' });

function DayWithReason(props: PickerDayProps) {
  const reason = useContext(WhyClosed)(dateOf(props.day));
  if (!reason || props.outsideCurrentMonth) return <PickerDay {...props} />;
  // A disabled button gets no pointer events, so the tooltip needs an element around it.
  return (
    <Tooltip title={reason} describeChild disableInteractive enterTouchDelay={0}>
      <span role="presentation">
        <PickerDay {...props} sx={{ textDecoration: 'line-through' }} />
      </span>
    </Tooltip>
  );
}

interface ValueDateInputProps {
  readonly name: string;
  readonly label: string;
  readonly pair: Pair | undefined;
  readonly helperText?: string;
  /** Offers spot and the usual tenors in one click. */
  readonly tenors?: boolean;
}

/** A settlement date for the enclosing `Form`, or undefined. Closed days are struck out, and say why. */
export function ValueDateInput({ name, label, pair, helperText, tenors = true }: ValueDateInputProps) {
  const [t, language] = [usePricingText(), useLanguage()];
  const { field, fieldState } = useController<Record<string, string | null | undefined>>({ name });
  const days = useAside(useQuery(getSettlementDays, pair ? { query: { pair } } : null));
  const date = field.value && field.value !== UNFINISHED ? field.value : undefined;
  const today = days && dayOf(days.tradeDate);

  function whyClosed(day: CalendarDate): string | undefined {
    if (days && day < days.tradeDate) return t('closedPast');
    if (isWeekend(day)) return t('closedWeekend');
    const holidays = days?.holidays.filter((holiday) => holiday.date === day) ?? [];
    return (
      holidays
        .map(
          ({ currencyCode, name }) =>
            t('closedHoliday', { currency: currencyCode }) + (name ? `: ${name}` : ''),
        )
        .join('; ') || undefined
    );
  }

  const problem = (date && whyClosed(date)) ?? fieldState.error?.message;
  const unconfirmed =
    pair && date
      ? [baseOf(pair), counterOf(pair)].filter((currency) => !isCalendarConfirmed(currency, date))
      : [];
  const hint =
    unconfirmed.length > 0 ? t('calendarUnconfirmed', { currencies: unconfirmed.join(', ') }) : helperText;
  const localeText = (language === 'zh-CN' ? zhCN : enUS).components.MuiLocalizationProvider.defaultProps
    .localeText;

  return (
    <Stack spacing={1} sx={{ width: '100%' }}>
      <LocalizationProvider dateAdapter={AdapterLuxon} adapterLocale={language} localeText={localeText}>
        <WhyClosed value={whyClosed}>
          <DatePicker
            label={label}
            timezone="UTC"
            format={language === 'zh-CN' ? 'yyyy/MM/dd' : 'dd/MM/yyyy'}
            value={useMemo(() => (field.value ? dayOf(field.value) : null), [field.value])}
            onChange={(day) => field.onChange(day ? dateOf(day) : null)}
            referenceDate={today}
            minDate={today}
            maxDate={today?.plus({ years: YEARS_AHEAD })}
            shouldDisableDate={(day) => whyClosed(dateOf(day)) !== undefined}
            slots={{ day: DayWithReason }}
            slotProps={{
              field: { clearable: true },
              textField: { name, fullWidth: true, error: problem !== undefined, helperText: problem ?? hint },
            }}
          />
        </WhyClosed>
      </LocalizationProvider>
      {tenors && (
        <Stack direction="row" sx={{ gap: 0.75, flexWrap: 'wrap' }}>
          {OFFERED_TENORS.map((tenor) => {
            const offered = days?.tenors.find((each) => each.tenor === tenor)?.date;
            const isChosen = offered !== undefined && offered === date;
            return (
              <Chip
                key={tenor}
                size="small"
                label={t(`tenor.${tenor}`)}
                disabled={!offered}
                color={isChosen ? 'primary' : 'default'}
                aria-pressed={isChosen}
                onClick={() => field.onChange(isChosen ? null : offered)}
              />
            );
          })}
        </Stack>
      )}
    </Stack>
  );
}
