import { z } from 'zod';
import { date } from '../../../contract/fields.js';
import { rule } from '../../../contract/validation.js';

const clockTime = z.iso
  .time({ precision: -1, error: rule('Enter a time as HH:mm', '请输入时间（HH:mm）') })
  .meta({ example: '08:00' });

/** When clients can deal, in the tenant's time zone. Staff are not bound by it. */
export const tradingHours = z.object({
  /** 1 is Monday and 7 is Sunday. */
  weekdays: z.array(z.int().min(1).max(7)).max(7),
  /** Equal times mean all day. A closing time before the opening time is on the next day. */
  opens: clockTime,
  closes: clockTime,
  nonTradingDays: z.array(date).max(200),
});
export type TradingHours = z.output<typeof tradingHours>;

/** Part of the tenant's settings. Each has a default. */
export const pricingSettings = {
  tradingHours: tradingHours.default({
    weekdays: [1, 2, 3, 4, 5, 6, 7],
    opens: '00:00',
    closes: '00:00',
    nonTradingDays: [],
  }),
};
