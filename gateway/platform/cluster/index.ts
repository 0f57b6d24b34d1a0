import type { Redis } from 'ioredis';
import type { Module, Platform } from '../module.js';
import { connectRedis, redisAt } from './redis.js';
import { TickRelay, type SharedSource } from './tick-relay.js';

export type { SharedSource } from './tick-relay.js';

/** What gateways share through Redis. Keys begin with a name drawn from the database, so installations can share a server. */
export function sharedThroughRedis(
  { vault, clock, log }: Platform,
  url: string,
  sources: readonly SharedSource[],
): Module & { redis: Redis } {
  const prefix = `crossrate:${vault.digest('redis', 'prefix').slice(0, 12)}:`;
  const redis = redisAt(url, prefix, log);
  return {
    redis,
    services: [
      { start: () => connectRedis(redis), stop: () => redis.disconnect() },
      new TickRelay(redis, redisAt(url, prefix, log), sources, clock, log),
    ],
  };
}
