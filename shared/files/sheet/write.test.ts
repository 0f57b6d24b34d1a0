import { buffer } from 'node:stream/consumers';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import readXlsxFile from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { writeSheet } from './write';
import { xlsxChunks } from './xlsx';

const COLUMNS = [
  { header: 'Amount', kind: 'number' },
  { header: 'Reference', kind: 'text' },
  { header: 'Account', kind: 'text' },
  { header: 'Day', kind: 'date' },
  { header: 'Time', kind: 'moment' },
];
const ROW = ['-20', '=1+1', '00123456789012345678', '2026-06-16', '2026-06-16 23:30:00'];

const written = (format, ...pages) => buffer(writeSheet('Rows', format, COLUMNS, pages).chunks);

test('in XLSX an amount is a number, a formula is inert text, and an account number keeps every digit', async () => {
  const file = await written('xlsx', [ROW]);
  expect((await readXlsxFile(file))[0].data).toEqual([
    COLUMNS.map((column) => column.header),
    [-20, '=1+1', '00123456789012345678', new Date('2026-06-16'), new Date('2026-06-16T23:30Z')],
  ]);
  expect(strFromU8(unzipSync(file)['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
});

test('an amount with more digits than Excel keeps is written as text, and markup stays text', async () => {
  const [{ data }] = await readXlsxFile(
    await written('xlsx', [['999999999999999.99', '</t>&"深圳"\u0007', null, null, null]]),
  );
  expect(data[1].slice(0, 2)).toEqual(['999999999999999.99', '</t>&"深圳"']);
});

test('rows beyond a sheet continue on the next, under the same headings', async () => {
  const rows = ['1', '2', '3', '4', '5'].map((amount) => [amount]);
  const sheets = await readXlsxFile(
    await buffer(xlsxChunks(COLUMNS.slice(0, 1), [rows.slice(0, 3), rows.slice(3)], { rowsPerSheet: 3 })),
  );
  expect(sheets.map(({ data }) => data.flat())).toEqual([
    ['Amount', 1, 2],
    ['Amount', 3, 4],
    ['Amount', 5],
  ]);
});

test('in CSV a negative amount stays a number, and text that starts like a formula is made inert', async () => {
  const texts = ['=1+1', '+1', '-2+3', '@SUM(A1)', ' =1', 'a,"b"\nc'];
  const file = (
    await written(
      'csv',
      [],
      texts.map((text) => ['-20', text]),
      [],
    )
  ).toString();
  expect(file).toMatch(/^\uFEFFAmount,Reference/);
  expect(Papa.parse(file.trim()).data.slice(1)).toEqual(
    ["'=1+1", "'+1", "'-2+3", "'@SUM(A1)", "' =1", 'a,"b"\nc'].map((text) => ['-20', text]),
  );
});

test.each(['csv', 'xlsx'])('%s with no rows still has its headings', async (format) => {
  const file = await written(format);
  const rows =
    format === 'csv' ? Papa.parse(file.toString().trim()).data : (await readXlsxFile(file))[0].data;
  expect(rows).toEqual([COLUMNS.map((column) => column.header)]);
});
