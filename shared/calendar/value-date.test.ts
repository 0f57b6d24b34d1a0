import { expect, test } from 'vitest';
import { isCalendarConfirmed, isShippedHoliday } from './holidays';
import { spotDate, valueDate } from './value-date';
import { tradeDateAt } from './zone';

const closed =
  (...days) =>
  (currency, date) =>
    days.includes(`${currency}:${date}`);

test('a US holiday on T+1 does not delay spot', () => {
  expect(spotDate('EURUSD', '2017-07-03', closed('USD:2017-07-04'))).toBe('2017-07-05');
});

test('a US holiday on the spot date closes a cross too', () => {
  expect(spotDate('EURAUD', '2026-11-24', isShippedHoliday)).toBe('2026-11-27');
});

test('each currency counts its own business days', () => {
  expect(spotDate('EURGBP', '2026-03-02', closed('EUR:2026-03-03', 'GBP:2026-03-04'))).toBe('2026-03-05');
});

test('USDCAD settles a day sooner than a CAD cross', () => {
  expect(['USDCAD', 'AUDCAD'].map((pair) => spotDate(pair, '2026-03-06', closed()))).toEqual([
    '2026-03-09',
    '2026-03-10',
  ]);
});

test('a tenor from the last good day of a month ends on the last good day of its own', () => {
  expect(valueDate('AUDUSD', '2026-02-25', '1M', closed())).toBe('2026-03-31');
});

test('a tenor that would roll into the next month rolls back instead', () => {
  expect(valueDate('AUDUSD', '2026-01-27', '1M', closed())).toBe('2026-02-27');
});

test('the trade date rolls at 17:00 in New York, in summer and in winter', () => {
  const moments = [
    '2026-06-15T20:59:59Z',
    '2026-06-15T21:00:00Z',
    '2026-12-15T21:59:59Z',
    '2026-12-15T22:00:00Z',
  ];
  expect(moments.map((moment) => tradeDateAt(new Date(moment)))).toEqual([
    '2026-06-15',
    '2026-06-16',
    '2026-12-15',
    '2026-12-16',
  ]);
});

test('estimated and missing calendars are not confirmed', () => {
  const cases = [
    ['HKD', '2027-12-01'],
    ['HKD', '2028-01-04'],
    ['AUD', '2031-01-02'],
    ['THB', '2026-06-01'],
  ];
  expect(cases.map(([currency, date]) => isCalendarConfirmed(currency, date))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
