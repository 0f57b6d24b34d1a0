import Papa from 'papaparse';
import type { PreviewRow } from '#shared/batches/contract';
import { BATCH_COLUMNS, BATCH_FIELDS } from '#shared/batches/fields';

const HEADER = BATCH_FIELDS.map((field) => BATCH_COLUMNS[field][0]);

// The byte order mark makes Excel read it as UTF-8.
const csvFile = (rows: string[][], name: string, delimiter: string) =>
  new File(['\uFEFF', Papa.unparse(rows, { delimiter })], name, { type: 'text/csv' });

/**
 * The rows as edited, for the server to read again like any upload. Each keeps its line, and tabs say nothing about
 * the decimal mark, so an amount that was doubtful stays doubtful.
 */
export function fileOf(rows: readonly Pick<PreviewRow, 'line' | 'values'>[], name: string): File {
  const lines: string[][] = [HEADER];
  for (const { line, values } of rows) {
    while (lines.length < line - 1) lines.push([]);
    lines.push(BATCH_FIELDS.map((field) => values[field]));
  }
  return csvFile(lines, name.replace(/\.\w+$/, '.csv'), '\t');
}

export function downloadTemplate(): void {
  const example = [
    'Example Supplies Pty Ltd',
    'AU',
    'AUD',
    '1250.00',
    '12345678',
    '062-000',
    '',
    'Goods',
    'Invoice 1001',
    'Company',
    '1 Example Street',
    'Sydney',
    '2000',
    'SHA',
    'INV1001',
  ];
  const file = csvFile([HEADER, example], 'payment-batch.csv', ',');
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
