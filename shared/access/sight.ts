import type { Audience } from './permissions.js';

/**
 * How much of compliance's work a reader may know of, least first. Each sees all that those before it do.
 * - `client` and `staff` cannot tell held, frozen or passed money from slow money.
 * - `settlement` must know what it can act on, so it sees that something waits, and never why or what was decided.
 */
const SIGHTS = ['client', 'staff', 'settlement', 'compliance'] as const;
export type Sight = (typeof SIGHTS)[number];

/** Staff can read the log, or report derivatives, without being one of compliance. */
const OF_COMPLIANCE = /^COMPLIANCE\.(?!AUDIT-LOG:|DERIVATIVES:)/;
const OF_SETTLEMENT = /^BUSINESS-CENTRE\.(PAYMENT|DEPOSIT)/;

/** Even among compliance, only these may know that a suspicious matter exists. */
export const MATTER_READERS = ['COMPLIANCE.SUSPICIOUS-MATTER:read'] as const;

export type Reader =
  { readonly kind: Audience; readonly permissions: readonly string[] } | { readonly kind: 'system' };

const known = new WeakMap<readonly string[], Sight>();

export function sightOf(reader: Reader): Sight {
  if (reader.kind === 'system') return 'compliance';
  if (reader.kind === 'client') return 'client';
  const { permissions } = reader;
  // It is asked several times for each row of a list.
  const has = (pattern: RegExp) => permissions.some((permission) => pattern.test(permission));
  const sight =
    known.get(permissions) ??
    (has(OF_COMPLIANCE) ? 'compliance' : has(OF_SETTLEMENT) ? 'settlement' : 'staff');
  known.set(permissions, sight);
  return sight;
}

export const reachesTo = (sight: Sight, needed: Sight) => SIGHTS.indexOf(sight) >= SIGHTS.indexOf(needed);

export const sees = (reader: Reader, needed: Sight) => reachesTo(sightOf(reader), needed);
