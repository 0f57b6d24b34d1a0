import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { refusals } from '#shared/contract/refusal';

/** 100 requests a second, in bursts of 1,000, for each user or each anonymous address. */
export class RateLimit {
  private readonly limiter: RateLimiterMemory;

  constructor(requestsPerTenSeconds = 1000) {
    this.limiter = new RateLimiterMemory({ points: requestsPerTenSeconds, duration: 10 });
  }

  async consume(caller: string): Promise<void> {
    try {
      await this.limiter.consume(caller);
    } catch (error) {
      throw error instanceof RateLimiterRes
        ? refusals.tooFast({ seconds: Math.ceil(error.msBeforeNext / 1000) })
        : error;
    }
  }
}
