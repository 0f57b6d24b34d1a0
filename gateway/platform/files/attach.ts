import { fileRefusals, MAX_UPLOAD_FILES, type Attachment } from '#shared/files/contract';
import type { CommandContext } from '../commands/context.js';
import type { FileContent } from './file.js';
import { storeFile } from './store.js';

/** Stores the files, and gives the record with them added. The caller saves it. */
export async function withAttachments<R extends { readonly attachments: readonly Attachment[] }>(
  context: CommandContext,
  record: R,
  files: readonly FileContent[],
): Promise<R> {
  if (record.attachments.length + files.length > MAX_UPLOAD_FILES)
    throw fileRefusals.tooManyFiles({ limit: MAX_UPLOAD_FILES });
  const attachments = [...record.attachments];
  for (const file of files) attachments.push(await storeFile(context, file));
  return { ...record, attachments };
}
