import type { Sql } from '../db/tables.js';
import { writeLater } from '../db/write-later.js';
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

const isSame = (one: unknown, other: unknown) =>
  one === other || (one !== null && other !== null && toJson(one) === toJson(other));

/** Keeps only the fields that differ. A timeline repeats what the log says, so it is left out. */
export function auditDetailsOf({ type, id, before, after }: Change): object {
  const [was, is] = [{ ...before }, { ...after }] as Record<string, unknown>[];
  const differs = (field: string) =>
    field !== 'timeline' && !isSame(was?.[field] ?? null, is?.[field] ?? null);
  const [beforeFields, afterFields] = [was, is].map((state) =>
    Object.fromEntries(Object.entries(state ?? {}).filter(([field]) => differs(field))),
  );
  return { type, id, before: beforeFields, after: afterFields };
}

export async function writeAudit(
  tx: Sql,
  { at, actor, action, outcome, details }: AuditEntry,
): Promise<void> {
  const row = { at, actorId: actor.id, actorName: actor.name, action, outcome, details: toJson(details) };
  await writeLater(tx, tx.insertInto('auditLog').values(row));
}
