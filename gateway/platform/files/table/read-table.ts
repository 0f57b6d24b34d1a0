import type { FileContent } from '../file.js';
import { readInWorker } from '../in-worker.js';
import type { Workbook } from './table.js';

/** Reads CSV or XLSX. */
export function readTable({ name, contentType, content }: FileContent, maxRows: number): Promise<Workbook> {
  return readInWorker('gateway/platform/files/table/table-worker.js', name, {
    bytes: content,
    isXlsx: contentType !== 'text/csv',
    maxRows,
  });
}
