import { parentPort } from 'node:worker_threads';
import { Refusal } from '#shared/contract/refusal';
import type { FileContent } from './file.js';

/** The whole of a script for `readInWorker` that reads one kind of XML message. */
export function answerXmlReads(reader: (file: FileContent) => object): void {
  function read(bytes: Uint8Array): object | string {
    try {
      return reader({ name: '', contentType: 'application/xml', content: Buffer.from(bytes) });
    } catch (error) {
      return error instanceof Refusal ? String(error.values.cause) : 'it is damaged';
    }
  }
  parentPort?.on('message', ({ bytes }: { bytes: Uint8Array }) => parentPort?.postMessage(read(bytes)));
}
