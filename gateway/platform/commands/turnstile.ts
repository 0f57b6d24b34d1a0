import { Semaphore } from 'es-toolkit/promise';

/** Lets only a few pieces of work with the same key run at once. The rest wait, in order of arrival. */
export class Turnstile {
  private readonly lanes = new Map<string, Semaphore>();

  constructor(private readonly atOnce: number) {}

  async pass<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const lane = this.lanes.get(key) ?? new Semaphore(this.atOnce);
    this.lanes.set(key, lane);
    await lane.acquire();
    try {
      return await work();
    } finally {
      lane.release();
      if (lane.available === this.atOnce) this.lanes.delete(key);
    }
  }
}
