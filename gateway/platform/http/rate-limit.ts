import type { Redis } from 'ioredis';
import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { refusals } from '#shared/contract/refusal';

/**
 * 100 requests a second, in bursts of 1,000, for each user or each anonymous address. With Redis the gateways keep
 * one count, and each keeps its own while Redis is away.
 */
export class RateLimit {
  private readonly limiter: RateLimiterMemory | RateLimiterRedis;

  constructor(requestsPerTenSeconds = 1000, redis?: Redis) {
    const rule = { points: requestsPerTenSeconds, duration: 10 };
    const own = new RateLimiterMemory(rule);
    this.limiter = redis
      ? new RateLimiterRedis({
          ...rule,
          storeClient: redis,
          keyPrefix: 'requests',
          insuranceLimiter: own,
          rejectIfRedisNotReady: true,
        })
      : own;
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
