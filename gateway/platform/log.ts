import { destination, pino, type Logger } from 'pino';

const MOST_UNWRITTEN_BYTES = 1024 * 1024;

/** Standard output may be a file on the disk that has filled. Lines then wait, up to a limit, and fail nothing. */
export function logAt(level: string): Logger {
  const output = destination({ sync: true, maxLength: MOST_UNWRITTEN_BYTES }).on('error', () => undefined);
  return pino({ level }, output);
}
