// Whether the machine's time can be believed. docs/operations.md gives these rules in words.
import { DAY_MS, MINUTE_MS } from '#shared/calendar/date';
import type { DoubtReason } from '#shared/modules/services/operations/contract';

/** Time services correct by less than this. */
export const JUMP_MS = 15 * MINUTE_MS;
/** Twice this is less than the grace before a day can be closed. */
export const SKEW_MS = 2 * MINUTE_MS;
/** How long after a leap that nothing could check the clock may go back again, unasked. */
export const PROBATION_MS = 60 * MINUTE_MS;

/** Easter, from Thursday evening to Tuesday morning, is four and a half days. */
const LONGEST_STOP_MS = 5 * DAY_MS;
const LONGEST_DEMO_STOP_MS = 90 * DAY_MS;
/** Uptime does not count while a virtual machine is paused. */
const LONGEST_PAUSE_MS = DAY_MS;

export interface Reading {
  readonly wallMs: number;
  readonly uptimeMs: number;
  readonly bootId: string | null;
}

export interface Evidence {
  readonly now: Reading;
  /** This process's latest reading that was believed. */
  readonly anchor: Reading | undefined;
  /** The latest that any gateway stored. */
  readonly heartbeat: Reading | undefined;
  readonly databaseAheadMs: number | null;
  /** Where a jump took the clock, if no time has been believed since. */
  readonly jumpedToMs: number | undefined;
  /** Where the clock was before its latest unchecked leap, while that is on probation. */
  readonly leaptFromMs: number | undefined;
  readonly isDemo: boolean;
}

export interface Doubt {
  readonly reason: DoubtReason;
  /** How far the clock is ahead of the evidence against it. */
  readonly aheadMs: number;
}

/** `leapt` is believed for want of evidence. `corrected` takes such a leap back. */
export type Verdict = Doubt | 'steady' | 'leapt' | 'corrected';

/** How much further the clock has gone than the time that has passed. */
export const gainSince = (earlier: Reading, now: Reading) =>
  now.wallMs - earlier.wallMs - (now.uptimeMs - earlier.uptimeMs);

function gainOverStop({ now, heartbeat }: Evidence): number | undefined {
  const isSameBoot = now.bootId !== null && heartbeat?.bootId === now.bootId;
  return isSameBoot && now.uptimeMs >= heartbeat.uptimeMs ? gainSince(heartbeat, now) : undefined;
}

function backwards({ now, leaptFromMs }: Evidence, doubt: Doubt): Verdict {
  return leaptFromMs !== undefined && now.wallMs >= leaptFromMs - JUMP_MS ? 'corrected' : doubt;
}

function whileRunning(evidence: Evidence, anchor: Reading): Verdict {
  const aheadMs = gainSince(anchor, evidence.now);
  if (Math.abs(aheadMs) <= JUMP_MS) return 'steady';
  return aheadMs > 0 ? { reason: 'jumped', aheadMs } : backwards(evidence, { reason: 'jumped', aheadMs });
}

function afterStop(evidence: Evidence): Verdict {
  const { now, heartbeat, jumpedToMs, isDemo } = evidence;
  if (!heartbeat) return 'leapt';
  const [gapMs, gainMs] = [now.wallMs - heartbeat.wallMs, gainOverStop(evidence)];
  if (gapMs < -JUMP_MS) return backwards(evidence, { reason: 'behind', aheadMs: gapMs });
  if (gapMs <= JUMP_MS || (gainMs !== undefined && Math.abs(gainMs) <= JUMP_MS)) return 'steady';

  if (!isDemo && gainMs !== undefined && gainMs > LONGEST_PAUSE_MS)
    return { reason: 'jumped', aheadMs: gainMs };
  if (gapMs > (isDemo ? LONGEST_DEMO_STOP_MS : LONGEST_STOP_MS))
    return { reason: 'longStop', aheadMs: gapMs };
  // A restart must not turn a jump into a weekend.
  if (
    jumpedToMs !== undefined &&
    jumpedToMs > heartbeat.wallMs + JUMP_MS &&
    now.wallMs >= jumpedToMs - JUMP_MS
  )
    return { reason: 'jumped', aheadMs: jumpedToMs - heartbeat.wallMs };
  return 'leapt';
}

/** When our clock has kept step with itself or with another gateway's, it is the database's that is wrong. */
function hasKeptStep(evidence: Evidence): boolean {
  const { now, anchor, heartbeat } = evidence;
  const differences = anchor
    ? [gainSince(anchor, now)]
    : [gainOverStop(evidence), heartbeat && now.wallMs - heartbeat.wallMs];
  return differences.some((ms) => ms !== undefined && Math.abs(ms) <= SKEW_MS);
}

/** The database's agreement proves nothing, since it may run on the same machine. */
export function judge(evidence: Evidence): Verdict {
  const { anchor, databaseAheadMs } = evidence;
  const verdict = anchor ? whileRunning(evidence, anchor) : afterStop(evidence);
  if (typeof verdict !== 'string' || databaseAheadMs === null) return verdict;
  return Math.abs(databaseAheadMs) > SKEW_MS && !hasKeptStep(evidence)
    ? { reason: 'database', aheadMs: -databaseAheadMs }
    : verdict;
}
