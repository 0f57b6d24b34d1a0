import type { Request, Response } from 'express';
import { fileTypeFromBuffer } from 'file-type';
import multer from 'multer';
import { optionalText } from '#shared/contract/fields';
import { refusals } from '#shared/contract/refusal';
import { fileRefusals, MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES } from '#shared/files/contract';
import type { FileContent } from './file.js';

const MAX_NAME_LENGTH = 120;

const MEGABYTE = 1024 * 1024;
const USUAL_LIMITS = { megabytes: MAX_UPLOAD_BYTES / MEGABYTE, files: MAX_UPLOAD_FILES };

function refusalOf(error: unknown, { megabytes, files }: typeof USUAL_LIMITS): Error {
  const code = error instanceof multer.MulterError ? error.code : undefined;
  if (code === 'LIMIT_FILE_SIZE') return fileRefusals.fileTooLarge({ megabytes });
  if (code === 'LIMIT_FILE_COUNT') return fileRefusals.tooManyFiles({ limit: files });
  if (code === 'LIMIT_UNEXPECTED_FILE') return fileRefusals.noFile();
  return refusals.unreadableRequest({
    cause: error instanceof Error ? error.message : 'broken multipart body',
  });
}

/** Files are judged by their content. The name is only a label, and gets the extension of what the file really is. */
async function check(file: Express.Multer.File, types: readonly string[]): Promise<FileContent> {
  const name = optionalText(MAX_NAME_LENGTH).parse(file.originalname.slice(-MAX_NAME_LENGTH)) || 'file';
  if (file.size === 0) throw fileRefusals.fileEmpty({ name });
  const found = await fileTypeFromBuffer(file.buffer).catch(() => undefined);
  // Text has no signature of its own, and its byte order mark or first letters can pass for one.
  const mayBeText =
    !found || /^(fffe|feff)/.test(file.buffer.toString('hex', 0, 2)) || ['bmp', 'exe'].includes(found.ext);
  if (types.includes('csv') && mayBeText) return { name, contentType: 'text/csv', content: file.buffer };
  if (!found || !types.includes(found.ext))
    throw fileRefusals.wrongFileType({ name, types: types.join(', ').toUpperCase() });
  const isNamedRight = name
    .toLowerCase()
    .replace(/\.jpeg$/, '.jpg')
    .endsWith(`.${found.ext}`);
  return {
    name: isNamedRight ? name : `${name}.${found.ext}`,
    contentType: found.mime,
    content: file.buffer,
  };
}

export async function receiveUploads(
  request: Request,
  response: Response,
  types: readonly string[],
  limits = USUAL_LIMITS,
): Promise<FileContent[]> {
  const receive = multer({
    defParamCharset: 'utf8',
    limits: { fileSize: limits.megabytes * MEGABYTE, files: limits.files, fields: 20 },
  }).array('files');
  await new Promise(
    (resolve, reject) =>
      void receive(request, response, (error: unknown) =>
        error ? reject(refusalOf(error, limits)) : resolve(null),
      ),
  );
  if (!Array.isArray(request.files) || request.files.length === 0) throw fileRefusals.noFile();
  return Promise.all(request.files.map((file) => check(file, types)));
}
