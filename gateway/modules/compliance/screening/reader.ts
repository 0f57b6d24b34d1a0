import { LIST_NAMES, type ListSource } from '#shared/modules/compliance/screening/match';
import { readInWorker } from '#gateway/platform/files/in-worker';
import type { Edition } from './edition.js';
import type { ListFile } from './formats/tables.js';

export interface ReadRequest {
  readonly source: ListSource;
  readonly files: readonly ListFile[];
  readonly previous?: Uint8Array;
}

const SCRIPT = 'gateway/modules/compliance/screening/reader-worker.js';
const LIMITS = { timeMs: 120_000, memoryMb: 1000 };

export function readEdition(request: ReadRequest): Promise<Edition> {
  const { source, files } = request;
  const name = source === 'watchlist' ? 'The watchlist file' : `The ${LIST_NAMES[source]} list`;
  // The largest file decides whether the thread is kept afterwards.
  const [content = Buffer.alloc(0)] = files
    .map((file) => file.content)
    .sort((one, other) => other.length - one.length);
  return readInWorker(SCRIPT, { name, content }, request, LIMITS);
}
