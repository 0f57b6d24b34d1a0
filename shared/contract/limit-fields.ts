import { z } from 'zod';
import { rule } from './validation.js';

export const limitAmount = z
  .string()
  .regex(/^\d{1,12}(\.\d{1,2})?$/, rule('Enter an amount in AUD, such as 25000', '请输入澳元金额，如 25000'))
  .meta({ example: '5000' });
const WHOLE_DAYS = rule('Enter a whole number of days, up to 3660', '请输入不超过 3660 的整数天数');
export const tenorDays = z.int(WHOLE_DAYS).min(0, WHOLE_DAYS).max(3660, WHOLE_DAYS);
export const marginPercent = z
  .string()
  .regex(/^(100|\d{1,2}(\.\d{1,2})?)$/, rule('Enter a percentage from 0 to 100', '请输入 0 至 100 的百分比'))
  .meta({ example: '5' });
