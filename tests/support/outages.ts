import { afterAll, beforeAll, vi } from 'vitest';

/** Adapters' time limits pass only when the test calls the function that this returns, so no test waits or races. */
export function useManualTimeouts() {
  const running = [];
  let spy;
  beforeAll(() => {
    spy = vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => {
      running.push(new AbortController());
      return running.at(-1).signal;
    });
  });
  afterAll(() => spy.mockRestore());
  return () =>
    running.splice(0).forEach((limit) => limit.abort(new DOMException('Timed out', 'TimeoutError')));
}

/**
 * Runs the schedules until the stand-in calls the function given to `arm`, and restarts the gateway there. The old
 * one loses its database before it hears anything, so it records no more than a killed process would.
 */
export async function restartMidCall(desk, arm, hangUp) {
  const reached = new Promise((resolve) => arm(resolve));
  desk.clock.advance(1000);
  const interrupted = desk.gateway.runSchedules().then(
    () => 'finished',
    () => 'failed',
  );
  if (await Promise.race([reached, interrupted])) throw new Error('The call to interrupt was never made');
  await desk.stop();
  hangUp();
  await interrupted;
  await desk.open();
}
