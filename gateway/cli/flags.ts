import { parseArgs } from 'node:util';
import type { z } from 'zod';
import { OperatorError } from '../platform/operator-error.js';

/** Each key of the schema is a flag, or in capitals a variable of the environment. Every bad one is named at once. */
export function readFlags<Schema extends z.ZodObject>(schema: Schema, args: string[]): z.output<Schema> {
  const isFlag = (key: string) => key !== key.toUpperCase();
  const keys = Object.keys(schema.shape);
  const options = Object.fromEntries(keys.filter(isFlag).map((flag) => [flag, { type: 'string' as const }]));
  const variables = keys
    .filter((key) => !isFlag(key))
    .map((key) => [key, process.env[key] || undefined] as const);
  const result = schema.safeParse({
    ...parseArgs({ args, options }).values,
    ...Object.fromEntries(variables),
  });
  if (result.success) return result.data;
  const nameOf = (key: string) => (isFlag(key) ? `--${key}` : key);
  throw new OperatorError(
    result.error.issues.map((issue) => `${nameOf(issue.path.join())}: ${issue.message}`).join('\n'),
  );
}
