import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { fileRefusals } from '#shared/files/contract';
import { builtFile } from '../built-files.js';

const TIME_LIMIT_MS = 15_000;
const MEMORY_LIMIT_MB = 400;

/**
 * Reads a file in a thread with its own limits, so that no file can stall the rates or exhaust the gateway. The script
 * posts its result, or as a string why the file cannot be read.
 */
export async function readInWorker<Result extends object>(
  script: string,
  name: string,
  workerData: object,
): Promise<Result> {
  const worker = new Worker(builtFile(script), {
    workerData,
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB },
    execArgv: [],
  });
  const [result] = (await once(worker, 'message', { signal: AbortSignal.timeout(TIME_LIMIT_MS) })
    .catch(() => ['it takes too much time or memory'])
    .finally(() => worker.terminate())) as [Result | string];
  if (typeof result === 'string') throw fileRefusals.unreadableFile({ name, cause: result });
  return result;
}
