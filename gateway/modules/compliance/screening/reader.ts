import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { fileRefusals } from '#shared/files/contract';
import { LIST_NAMES, type ListSource } from '#shared/modules/compliance/screening/match';
import { builtFile } from '#gateway/platform/built-files';
import { inSendersTurn } from '#gateway/platform/files/reading-turns';
import type { Edition } from './edition.js';
import type { ListFile } from './formats/read-list.js';

export interface ReadRequest {
  readonly source: ListSource;
  readonly files: readonly ListFile[];
  readonly previous?: Uint8Array;
}

const TIME_LIMIT_MS = 25_000;
const MEMORY_LIMIT_MB = 800;

/** Reads a list in a thread of its own, so that no file can stall the gateway or the matcher. */
export const readEdition = (request: ReadRequest) =>
  inSendersTurn(request.files[0]?.content, () => read(request));

async function read(request: ReadRequest): Promise<Edition> {
  const worker = new Worker(builtFile('gateway/modules/compliance/screening/reader-worker.js'), {
    workerData: request,
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB },
    execArgv: [],
  });
  const [result] = (await once(worker, 'message', { signal: AbortSignal.timeout(TIME_LIMIT_MS) })
    .catch(() => ['it takes too much time or memory'])
    .finally(() => worker.terminate())) as [Edition | string];
  if (typeof result !== 'string') return result;
  const name =
    request.source === 'watchlist' ? 'The watchlist file' : `The ${LIST_NAMES[request.source]} list`;
  throw fileRefusals.unreadableFile({ name, cause: result });
}
