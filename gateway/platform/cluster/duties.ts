import type { Platform, Service } from '../module.js';
import type { Office } from './election.js';

/** What only the leader runs. Each term gets new services, so that none starts from what it knew in the last. */
export class Duties implements Office {
  private running: Service[] = [];

  constructor(
    private readonly duties: readonly (() => Service)[],
    private readonly platform: Pick<Platform, 'leadership' | 'jobs' | 'clockGuard'>,
    private readonly onTaken: () => void,
  ) {}

  get isFit(): boolean {
    return !this.platform.clockGuard.doubt;
  }

  async take(): Promise<void> {
    for (const duty of this.duties) {
      const service = duty();
      this.running.push(service);
      await service.start();
    }
    this.platform.leadership.isLeading = true;
    await this.platform.jobs.setLeading(true);
    this.onTaken();
  }

  async leave(): Promise<void> {
    this.platform.leadership.isLeading = false;
    await this.platform.jobs.setLeading(false);
    for (const service of this.running.splice(0).toReversed()) await service.stop();
  }

  async idle(): Promise<void> {
    for (const service of this.running) await service.idle?.();
  }
}
