import { csvChunks } from './csv.js';
import type { SheetColumn, SheetFormat, SheetPages, SheetSummary } from './sheet.js';
import { XLSX_TYPE } from './xlsx-parts.js';
import { xlsxChunks } from './xlsx.js';

/** `title` becomes the file's name, without the characters that a file system refuses. */
export function writeSheet(
  title: string,
  format: SheetFormat,
  columns: readonly SheetColumn[],
  pages: SheetPages,
  { summary, inCsv = true }: { summary?: SheetSummary; inCsv?: boolean } = {},
) {
  const name = `${title.replace(/[\\/:*?"<>|]+/g, ' ').trim()}.${format}`;
  return format === 'csv'
    ? {
        name,
        contentType: 'text/csv; charset=utf-8',
        chunks: csvChunks(columns, pages, inCsv ? summary : undefined),
      }
    : { name, contentType: XLSX_TYPE, chunks: xlsxChunks(columns, pages, { summary }) };
}
