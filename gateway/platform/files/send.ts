import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import type { FileContent, FileStream } from './file.js';

const isHangUp = (error: unknown) =>
  error instanceof Error && 'code' in error && error.code === 'ERR_STREAM_PREMATURE_CLOSE';

/** A stream that fails at once is answered as a problem. One that fails later is cut off, so it cannot pass for whole. */
export async function sendFile(response: Response, file: FileContent | FileStream): Promise<void> {
  if ('content' in file) return void response.attachment(file.name).type(file.contentType).send(file.content);
  const first = await file.chunks.next();
  response.attachment(file.name).type(file.contentType);
  if (!first.done) response.write(first.value);
  await pipeline(file.chunks, response).catch((error: unknown) => {
    if (!isHangUp(error)) throw error;
  });
}
