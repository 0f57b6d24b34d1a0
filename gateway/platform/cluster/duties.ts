import type { Service } from '../module.js';
import type { JobQueue } from '../jobs/job-queue.js';
import type { Office } from './election.js';
import type { Leadership } from './leadership.js';

/** What only the leader runs. Each term gets new services, so that none starts from what it knew in the last. */
export class Duties implements Office {
  private running: Service[] = [];

  constructor(
    private readonly duties: readonly (() => Service)[],
    private readonly leadership: Leadership,
    private readonly jobs: JobQueue,
    private readonly onTaken: () => void,
  ) {}

  async take(): Promise<void> {
    for (const duty of this.duties) {
      const service = duty();
      this.running.push(service);
      await service.start();
    }
    this.leadership.isLeading = true;
    await this.jobs.setLeading(true);
    this.onTaken();
  }

  async leave(): Promise<void> {
    this.leadership.isLeading = false;
    await this.jobs.setLeading(false);
    for (const service of this.running.splice(0).toReversed()) await service.stop();
  }

  async idle(): Promise<void> {
    for (const service of this.running) await service.idle?.();
  }
}
