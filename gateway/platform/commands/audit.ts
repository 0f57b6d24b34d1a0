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

/** What a record is worth, which an entry states whether or not it changed. */
const WORTH = /^(minor|sellMinor|buyMinor|pair|\w*[cC]urrency)$/;

const REASON_FIELDS = ['reason', 'comment', 'note', 'explanation', 'cause'];

/** The reason that a request's body gives, under any of its names. */
export function reasonIn(body: unknown): string | undefined {
  const given = new Map<string, unknown>(Object.entries(body ?? {}));
  return REASON_FIELDS.map((field) => given.get(field)).find(
    (value): value is string => typeof value === 'string' && value !== '',
  );
}

/** Keeps only the fields that differ. A timeline repeats what the log says, so it is left out. */
function detailsOf({ type, id, before, after, reason, isOfCompliance }: Change) {
  const [was, is] = [{ ...before }, { ...after }] as Record<string, unknown>[];
  const differs = (field: string) =>
    field !== 'timeline' && !isSame(was?.[field] ?? null, is?.[field] ?? null);
  const [beforeFields, afterFields] = [was, is].map((state) =>
    Object.fromEntries(Object.entries(state ?? {}).filter(([field]) => differs(field))),
  );
  const unchanged = before
    ? Object.entries(is ?? {}).filter(
        ([field, value]) => value !== null && WORTH.test(field) && !differs(field),
      )
    : [];
  return {
    type,
    id,
    before: beforeFields,
    after: afterFields,
    unchanged: unchanged.length > 0 ? Object.fromEntries(unchanged) : undefined,
    reason: reason ?? undefined,
    sight: isOfCompliance ? 'compliance' : undefined,
  };
}

/** The reason that the command was given goes with its first change, unless one of them has it. */
export function auditDetailsOf(changes: readonly Change[], given?: string): object[] {
  const details = changes.map(detailsOf);
  const [first] = details;
  if (first && given && !details.some(({ reason }) => reason?.includes(given)))
    first.reason = first.reason ? `${given}; ${first.reason}` : given;
  return details;
}

export async function writeAudit(
  tx: Sql,
  { at, actor, action, outcome, details }: AuditEntry,
): Promise<void> {
  const row = { at, actorId: actor.id, actorName: actor.name, action, outcome, details: toJson(details) };
  await writeLater(tx, tx.insertInto('auditLog').values(row));
}
