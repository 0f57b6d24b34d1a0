import { parentPort } from 'node:worker_threads';
import { Unreadable } from '#gateway/platform/files/table/table';
import { schemaIn, validate, type Schema } from './xsd.js';

/** The bytes are a report to validate against `files`, or else the first file of a schema to read. */
type Request = { bytes: Uint8Array } & (
  Pick<Schema, 'files'> | { root: string; name: string; others: Parameters<typeof schemaIn>[0] }
);

async function answer(request: Request): Promise<void> {
  const work =
    'files' in request
      ? validate(Buffer.from(request.bytes).toString(), request.files)
      : schemaIn([{ name: request.name, content: request.bytes }, ...request.others], request.root);
  parentPort?.postMessage(
    await work.catch((error: unknown) => {
      if (error instanceof Unreadable) return error.message;
      throw error;
    }),
  );
}

parentPort?.on('message', (request: Request) => void answer(request));
