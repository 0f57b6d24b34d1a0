import { isValidPhoneNumber } from 'libphonenumber-js/min';
import { z } from 'zod';
import { rule } from './validation.js';

/** In E.164 form. The spaces, hyphens and brackets that people type are dropped. */
export const phoneNumber = z
  .string()
  .max(40)
  .overwrite((value) => value.replace(/[\s()-]/g, ''))
  .refine(
    (value) => /^\+[1-9]\d{6,14}$/.test(value) && isValidPhoneNumber(value),
    rule('Enter a valid phone number, with its country code', '请输入有效的电话号码（含国家或地区代码）'),
  )
  .meta({ example: '+61491570006' });
