import { parentPort } from 'node:worker_threads';
import { Refusal } from '#shared/contract/refusal';
import { Unreadable } from '#gateway/platform/files/table/table';
import { editionOf } from './edition.js';
import { readList } from './formats/read-list.js';
import type { ReadRequest } from './reader.js';

function causeOf(error: unknown): string {
  if (error instanceof Refusal) return String(error.values.cause);
  return error instanceof Unreadable ? error.message : 'it is damaged';
}

parentPort?.on('message', ({ source, files, previous }: ReadRequest) => {
  // A buffer reaches a thread as plain bytes.
  const asBuffers = files.map(({ name, content: { buffer, byteOffset, length } }) => ({
    name,
    content: Buffer.from(buffer, byteOffset, length),
  }));
  void readList(source, asBuffers)
    .then((list) => editionOf(list, previous))
    .catch(causeOf)
    .then((answer) => parentPort?.postMessage(answer));
});
