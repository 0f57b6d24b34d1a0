import { randomUUID } from 'node:crypto';
import { refusals } from '#shared/contract/refusal';
import type { Attachment } from '#shared/files/contract';
import type { CommandContext, ReadContext } from '../commands/context.js';
import type { TableOf } from '../db/tables.js';
import type { FileContent } from './file.js';

declare module '../db/tables.js' {
  interface Tables {
    files: TableOf<FileContent & { id: string; createdAt: Date }>;
  }
}

/** Files live in the database, so that they commit with their record and every gateway can serve them. */
export async function storeFile({ tx, now }: CommandContext, file: FileContent): Promise<Attachment> {
  const id = randomUUID();
  await tx
    .insertInto('files')
    .values({ ...file, id, createdAt: now })
    .execute();
  return { id, name: file.name, sizeBytes: file.content.length };
}

/** A file is reached only through the attachments of a record that the caller may read. */
export function readAttachment(
  { tx }: ReadContext,
  attachments: readonly Attachment[],
  id: string,
): Promise<FileContent> {
  if (!attachments.some((attachment) => attachment.id === id)) throw refusals.notFound();
  return tx
    .selectFrom('files')
    .select(['name', 'contentType', 'content'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
}
