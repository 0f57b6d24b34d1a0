import { RETRY_WAITS, waitMsAfter } from '#gateway/platform/retry';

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
  const backOffMs = waitMsAfter(RETRY_WAITS.outage, failures);
  return new Date(now.getTime() + Math.max(backOffMs, error instanceof Outage ? error.retryAfterMs : 0));
}
