import { z } from 'zod';

/** For a form whose empty field stands for a null in its call. */
export function blankIsNull(field: z.ZodNullable<z.ZodString>) {
  return z
    .string()
    .transform((typed) => typed || null)
    .pipe(field);
}
