import { parentPort, workerData } from 'node:worker_threads';
import { Refusal } from '#shared/contract/refusal';
import { Unreadable } from '#gateway/platform/files/table/table';
import { editionOf } from './edition.js';
import { readList } from './formats/read-list.js';
import type { ReadRequest } from './reader.js';

const { source, files, previous } = workerData as ReadRequest;

function causeOf(error: unknown): string {
  if (error instanceof Refusal) return String(error.values.cause);
  return error instanceof Unreadable ? error.message : 'it is damaged';
}

parentPort?.postMessage(
  await readList(source, files)
    .then(({ entries, publishedOn }) => editionOf(entries, previous, publishedOn))
    .catch((error: unknown) => causeOf(error)),
);
