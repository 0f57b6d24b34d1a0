// A backup on disk: JSON lines, gzipped, and encrypted in the age format. Version 0.1.0 left the last step out.
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { Decrypter, Encrypter, identityToRecipient } from 'age-encryption';

const AGE_MAGIC = 'age-encryption.org/v1';

/** A key that Crossrate made is an age identity. One of the operator's own choosing serves as a passphrase. */
export const isIdentity = (key: string) => /^AGE-SECRET-KEY-1[A-Z\d]{58}$/.test(key);

export class NoKeyOpensIt extends Error {}

/** The file gets its name only once it is whole. */
export async function writeLines(file: string, key: string, values: AsyncIterable<unknown>): Promise<void> {
  const encrypter = new Encrypter();
  if (isIdentity(key)) encrypter.addRecipient(await identityToRecipient(key));
  else encrypter.setPassphrase(key);

  const partial = `${file}.partial`;
  try {
    await pipeline(
      async function* () {
        for await (const value of values) yield `${JSON.stringify(value)}\n`;
      },
      createGzip(),
      async function* (zipped: AsyncIterable<Uint8Array>) {
        yield* await encrypter.encrypt(ReadableStream.from(zipped));
      },
      fs.createWriteStream(partial, { mode: 0o600, flush: true }),
    );
    fs.renameSync(partial, file);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}

async function* zippedBytesOf(file: string, keys: readonly string[]): AsyncGenerator<Uint8Array> {
  const head = await fs.createReadStream(file, { end: AGE_MAGIC.length - 1, encoding: 'latin1' }).toArray();
  if (head.join('') !== AGE_MAGIC) {
    yield* fs.createReadStream(file);
    return;
  }

  const decrypter = new Decrypter();
  for (const key of keys) {
    if (isIdentity(key)) decrypter.addIdentity(key);
    else decrypter.addPassphrase(key);
  }
  yield* await decrypter
    .decrypt(ReadableStream.from<Uint8Array>(fs.createReadStream(file)))
    .catch((error: Error) => {
      throw error.message.includes('no identity matched') ? new NoKeyOpensIt() : error;
    });
}

export async function* readLines(file: string, keys: readonly string[]): AsyncGenerator<unknown> {
  const text = createGunzip();
  Readable.from(zippedBytesOf(file, keys))
    .on('error', (error) => text.destroy(error))
    .pipe(text);
  for await (const line of createInterface({ input: text })) yield JSON.parse(line);
}
