import { parentPort } from 'node:worker_threads';
import { Refusal } from '#shared/contract/refusal';
import { readPain002, type ReportedStatus } from './pain-002.js';

function read(bytes: Uint8Array): ReportedStatus[] | string {
  try {
    return readPain002({ name: '', contentType: 'application/xml', content: Buffer.from(bytes) });
  } catch (error) {
    return error instanceof Refusal ? String(error.values.cause) : 'it is damaged';
  }
}

parentPort?.on('message', ({ bytes }: { bytes: Uint8Array }) => parentPort?.postMessage(read(bytes)));
