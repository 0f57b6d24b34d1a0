import { z } from 'zod';

/** For a number field of a contract, whose input gives text. */
export function typedNumber(field: z.ZodType<number, number>) {
  return z
    .union([z.number(), z.string()])
    .transform((value) => (value === '' ? NaN : Number(value)))
    .pipe(field);
}
