import type { Sql } from '../db/tables.js';
import type { Change } from '../events.js';

interface AuditEntry {
  readonly at: Date;
  readonly actor: { readonly id: string | null; readonly name: string };
  readonly action: string;
  readonly outcome: 'done' | 'denied';
  readonly details: unknown;
}

export function toJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_, each: unknown) =>
    typeof each === 'bigint' ? each.toString() : each,
  );
}

/** Keeps only the fields that differ. A timeline repeats what the log says, so it is left out. */
export function auditDetailsOf({ type, id, before, after }: Change): object {
  const [was, is] = [before, after].map((state) => new Map<string, unknown>(Object.entries(state ?? {})));
  const differs = ([field]: [string, unknown]) =>
    field !== 'timeline' && toJson(was?.get(field)) !== toJson(is?.get(field));
  const [beforeFields, afterFields] = [was, is].map((state) =>
    Object.fromEntries([...(state ?? [])].filter(differs)),
  );
  return { type, id, before: beforeFields, after: afterFields };
}

export async function writeAudit(
  tx: Sql,
  { at, actor, action, outcome, details }: AuditEntry,
): Promise<void> {
  await tx
    .insertInto('auditLog')
    .values({ at, actorId: actor.id, actorName: actor.name, action, outcome, details: toJson(details) })
    .execute();
}
