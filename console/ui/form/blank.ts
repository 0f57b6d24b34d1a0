import { z } from 'zod';

/** For an input that may be left empty, which then gives null. */
export function orBlank<Output>(field: z.ZodType<Output, string>) {
  return z
    .string()
    .transform((value) => value.trim() || null)
    .pipe(field.nullable());
}
