import type { FileContent } from '../file.js';
import { readInWorker } from '../in-worker.js';
import type { Workbook } from './table.js';

/** Reads CSV or XLSX. */
export function readTable(file: FileContent, maxRows: number): Promise<Workbook> {
  const isXlsx = file.contentType !== 'text/csv';
  return readInWorker('gateway/platform/files/table/table-worker.js', file, { isXlsx, maxRows });
}
