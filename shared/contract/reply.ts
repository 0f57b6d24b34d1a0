import { z } from 'zod';
import type { Audience } from '../access/permissions.js';

// Reply fields. Parsing a reply drops whatever its audience's schema does not name.

export const decimal = z.string().meta({ description: 'A decimal number' });
export const day = z.string().meta({ format: 'date' });
export const moment = z.string().meta({ format: 'date-time' });
export const version = z.int().meta({ description: 'Send it as `expectedVersion` with an edit' });

interface ByAudience<Client extends z.ZodType = z.ZodType, Staff extends z.ZodType = z.ZodType> {
  readonly client: Client;
  readonly staff: Staff;
}

export type ReplySchema = z.ZodType | ByAudience;

export type ReplyFor<Schema, For extends Audience> = Schema extends ByAudience
  ? z.output<Schema[For]>
  : z.output<Schema>;

export function schemaFor(schema: ReplySchema, audience: Audience): z.ZodType {
  return 'staff' in schema ? schema[audience] : schema;
}

/** One thing that happened to a record, oldest first. */
export function timelineOf<const Steps extends readonly string[]>(steps: Steps) {
  return z.array(
    z.object({ step: z.enum(steps), at: moment, by: z.string().nullable(), note: z.string().nullable() }),
  );
}

/** The refusal that a command would meet, if any. */
export const foretoldRefusal = z.object({ code: z.string(), detail: z.string() }).nullable();
