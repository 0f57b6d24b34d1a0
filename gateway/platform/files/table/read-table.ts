import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { fileRefusals } from '#shared/files/contract';
import { builtFile } from '../../built-files.js';
import type { FileContent } from '../file.js';
import type { Workbook } from './table.js';

const TIME_LIMIT_MS = 15_000;
const MEMORY_LIMIT_MB = 400;

/** Reads CSV or XLSX in a thread with its own limits, so that no file can stall the rates or exhaust the gateway. */
export async function readTable(
  { name, contentType, content }: FileContent,
  maxRows: number,
): Promise<Workbook> {
  const worker = new Worker(builtFile('gateway/platform/files/table/table-worker.js'), {
    workerData: { bytes: content, isXlsx: contentType !== 'text/csv', maxRows },
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB },
    execArgv: [],
  });
  const [result] = (await once(worker, 'message', { signal: AbortSignal.timeout(TIME_LIMIT_MS) })
    .catch(() => ['it takes too much time or memory'])
    .finally(() => worker.terminate())) as [Workbook | string];
  if (typeof result === 'string') throw fileRefusals.unreadableFile({ name, cause: result });
  return result;
}
