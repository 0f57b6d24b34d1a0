import { z } from 'zod';

type Settings = Record<string, z.ZodDefault>;
type Changes<Shape extends Settings> = {
  [Key in keyof Shape]: z.ZodOptional<ReturnType<Shape[Key]['unwrap']>>;
};

/** The body of a call that changes some settings. One that is left out keeps its value, and is not reset to its default. */
export function changesTo<Shape extends Settings>(settings: Shape) {
  const fields = Object.entries(settings).map(([key, setting]) => [key, z.optional(setting.unwrap())]);
  return z.object(Object.fromEntries(fields) as Changes<Shape>);
}
