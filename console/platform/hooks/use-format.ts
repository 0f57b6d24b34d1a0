import { useMemo } from 'react';
import { groupDigits } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import type { Language } from '#shared/text/language';
import { useLanguage } from '../text';
import { useAppState } from './context';

export const showMoney = (amount: string, currency: string) => `${groupDigits(amount)}\u00a0${currency}`;
export const showPair = (pair: string) => `${baseOf(pair)}/${counterOf(pair)}`;
export const showRate = (pair: string, rate: string) => `1 ${baseOf(pair)} = ${rate} ${counterOf(pair)}`;

function formatsFor(language: Language, timeZone: string | undefined) {
  const formatter = (options: Intl.DateTimeFormatOptions) => {
    const format = new Intl.DateTimeFormat(language, { timeZone, hourCycle: 'h23', ...options });
    return (value: string | number) => format.format(new Date(value));
  };
  const names = (type: Intl.DisplayNamesType) => {
    const display = new Intl.DisplayNames(language, { type });
    return (code: string) => display.of(code) ?? code;
  };
  const dayAndMonth = { day: 'numeric', month: 'short' } as const;
  const time = { hour: '2-digit', minute: '2-digit' } as const;
  return {
    /** A calendar date, which no time zone shifts. */
    date: formatter({ ...dayAndMonth, year: 'numeric', timeZone: 'UTC' }),
    moment: formatter({ ...dayAndMonth, year: 'numeric', ...time }),
    shortMoment: formatter({ ...dayAndMonth, ...time }),
    day: formatter(dayAndMonth),
    time: formatter(time),
    country: names('region'),
    currency: names('currency'),
  };
}

export type Formats = ReturnType<typeof formatsFor>;

/** Dates and names in the user's language, and times in their zone. */
export function useFormat(): Formats {
  const language = useLanguage();
  const timeZone = useAppState((state) => state.session.profile?.timeZone);
  return useMemo(() => formatsFor(language, timeZone), [language, timeZone]);
}
