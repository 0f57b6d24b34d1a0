import { unzipSync } from 'fflate';
import { Unreadable } from './table/table.js';

const MAX_UNPACKED_BYTES = 40 * 1024 * 1024;

/** Unpacking stops at each part's declared size, so the declared sizes bound the work even when they lie. */
export function unzip(
  content: Buffer,
  isWanted: (name: string) => boolean,
  isSkipped?: (name: string, bytes: number) => boolean,
): Record<string, Uint8Array> {
  let unpacked = 0;
  return unzipSync(content, {
    filter({ name, originalSize }) {
      if (isSkipped?.(name, originalSize)) return false;
      unpacked += originalSize;
      if (unpacked > MAX_UNPACKED_BYTES) throw new Unreadable('it unpacks to more than 40 MB');
      return isWanted(name);
    },
  });
}
