import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { fileRefusals } from '#shared/files/contract';
import { builtFile } from '../built-files.js';
import type { FileContent } from './file.js';
import { inSendersTurn } from './reading-turns.js';

const LIMITS = { timeMs: 15_000, memoryMb: 400 };
type Limits = typeof LIMITS;

const KEPT_FOR_MS = 30_000;
/** A thread that has read more than this would keep much memory while it waited. */
const KEPT_UP_TO_BYTES = 1024 * 1024;

/** Starting a thread takes far longer than reading a usual file, so each script's last one is kept for a while. */
const spare = new Map<string, { worker: Worker; timer: NodeJS.Timeout }>();

function takeSpare(script: string): Worker | undefined {
  const { worker, timer } = spare.get(script) ?? {};
  clearTimeout(timer);
  spare.delete(script);
  worker?.ref();
  return worker;
}

function keep(script: string, worker: Worker): void {
  const dismiss = () => void takeSpare(script)?.terminate();
  dismiss();
  spare.set(script, { worker, timer: setTimeout(dismiss, KEPT_FOR_MS).unref() });
  worker.unref();
}

function start(script: string, { memoryMb }: Limits): Worker {
  const worker = new Worker(builtFile(script), {
    resourceLimits: { maxOldGenerationSizeMb: memoryMb },
    execArgv: [],
  });
  return worker.on('error', () => spare.get(script)?.worker === worker && takeSpare(script));
}

async function ask(
  script: string,
  bytes: Buffer,
  options: object,
  limits: Limits,
): Promise<unknown[] | undefined> {
  const worker = takeSpare(script) ?? start(script, limits);
  worker.postMessage({ ...options, bytes });
  const answer = await once(worker, 'message', { signal: AbortSignal.timeout(limits.timeMs) }).catch(
    () => undefined,
  );
  if (answer && bytes.length <= KEPT_UP_TO_BYTES) keep(script, worker);
  else await worker.terminate();
  return answer;
}

/**
 * Reads a file in a thread with its own limits, so that no file can stall the rates or exhaust the gateway. The script
 * gets `bytes` and the options, and answers with its result, or as a string why the file cannot be read.
 */
export async function readInWorker<Result extends object>(
  script: string,
  { name, content }: Pick<FileContent, 'name' | 'content'>,
  options: object = {},
  limits = LIMITS,
): Promise<Result> {
  const answer = await inSendersTurn(content, () => ask(script, content, options, limits));
  const [result = 'it takes too much time or memory'] = (answer ?? []) as [(Result | string)?];
  if (typeof result === 'string') throw fileRefusals.unreadableFile({ name, cause: result });
  return result;
}
