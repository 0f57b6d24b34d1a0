import { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { OperatorError } from '../operator-error.js';

const RECONNECT_AFTER_MS = 250;
const ANSWER_WITHIN_MS = 3000;

/** Redis holds nothing that must last, so while it is away commands fail at once, and none is queued or repeated. */
export function redisAt(url: string, keyPrefix: string, log: Logger): Redis {
  const redis = new Redis(url, {
    keyPrefix,
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    socketTimeout: ANSWER_WITHIN_MS,
    retryStrategy: () => RECONNECT_AFTER_MS,
  });
  let isKnownDown = true;
  redis.on('ready', () => (isKnownDown = false));
  return redis.on('error', ({ message }: Error) => {
    if (!isKnownDown) log.warn({ cause: message }, 'Redis cannot be reached');
    isKnownDown = true;
  });
}

export async function connectRedis(redis: Redis): Promise<void> {
  let cause = '';
  redis.once('error', (error: Error) => (cause = error.message));
  try {
    await redis.connect();
  } catch {
    redis.disconnect();
    throw new OperatorError(`Cannot connect to REDIS_URL: ${cause || 'no answer'}`);
  }
}
