const FIRST_RETRY_MS = 30_000;
const LONGEST_RETRY_MS = 15 * 60_000;

/** An outside system gave no usable answer, so what it did is unknown. */
export class Outage extends Error {
  constructor(
    message: string,
    /** How long it asked to be left alone. */
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

/** When to try again after this many failures in a row, the first being 0. */
export function retryTime(now: Date, failures: number, error: unknown): Date {
  const backOffMs = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
  return new Date(now.getTime() + Math.max(backOffMs, error instanceof Outage ? error.retryAfterMs : 0));
}
