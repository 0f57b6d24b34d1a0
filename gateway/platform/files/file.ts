import { createHash } from 'node:crypto';

export interface FileContent {
  readonly name: string;
  readonly contentType: string;
  readonly content: Buffer;
}

export interface FileStream {
  readonly name: string;
  readonly contentType: string;
  readonly chunks: AsyncGenerator<Uint8Array>;
}

export function fingerprintOf({ name, content }: FileContent): string {
  return createHash('sha256').update(name).update(content).digest('hex');
}
