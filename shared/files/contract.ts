import { z } from 'zod';
import { defineRefusals } from '../contract/refusal.js';

export const MAX_UPLOAD_BYTES = 9 * 1024 * 1024;
export const MAX_UPLOAD_FILES = 10;

export const DOCUMENT_TYPES = ['pdf', 'png', 'jpg'] as const;

export const fileRefusals = defineRefusals({
  noFile: {
    status: 400,
    text: ['Attach a file in the multipart field "files".', '请选择要上传的文件。'],
    field: 'files',
  },
  fileEmpty: { status: 400, text: ['{{name}} is empty.', '{{name}} 是空文件。'], field: 'files' },
  wrongFileType: {
    status: 400,
    text: ['The content of {{name}} is not one of: {{types}}.', '{{name}} 的内容不属于以下格式：{{types}}。'],
    field: 'files',
  },
  unreadableFile: {
    status: 400,
    text: ['{{name}} cannot be read: {{cause}}.', '无法读取 {{name}}：{{cause}}。'],
    field: 'files',
  },
  fileTooLarge: {
    status: 413,
    text: ['Each file must be under {{megabytes}} MB.', '每个文件须小于 {{megabytes}} MB。'],
    field: 'files',
  },
  tooManyUploads: {
    status: 503,
    text: [
      'Too many files are waiting to be read. Nothing was saved, so send this one again in a minute.',
      '等待读取的文件过多。未保存任何内容，请一分钟后重新上传。',
    ],
  },
  tooManyFiles: {
    status: 422,
    text: ['At most {{limit}} files can be attached.', '最多可上传 {{limit}} 个文件。'],
    field: 'files',
  },
});

export const attachment = z.object({ id: z.string(), name: z.string(), sizeBytes: z.number() });
export type Attachment = z.output<typeof attachment>;
