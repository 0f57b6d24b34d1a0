import type { z } from 'zod';
import { errorsByField, parsingIn } from '#shared/contract/validation';
import type { Language } from '#shared/text/language';

export class InvalidInput extends Error {
  constructor(readonly errors: Readonly<Record<string, readonly string[]>>) {
    super(
      Object.entries(errors)
        .map(([field, messages]) => `${field}: ${messages.join(', ')}.`)
        .join(' '),
    );
  }
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  language: Language,
): z.output<Schema> {
  const result = schema.safeParse(input, parsingIn(language));
  if (!result.success) throw new InvalidInput(errorsByField(result.error, language));
  return result.data;
}
