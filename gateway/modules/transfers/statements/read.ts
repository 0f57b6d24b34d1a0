import { Refusal } from '#shared/contract/refusal';
import { decodeText } from '#gateway/platform/files/decode';
import { readCsv } from '#gateway/platform/files/table/read-csv';
import { readXlsx } from '#gateway/platform/files/table/read-xlsx';
import { Unreadable } from '#gateway/platform/files/table/table';
import { readXml } from '#gateway/platform/files/xml';
import { looksLikeBai2, readBai2 } from './formats/bai2.js';
import { readCamt053 } from './formats/camt-053.js';
import { looksLikeMt940, readMt940 } from './formats/mt940.js';
import type { TableReading } from './formats/table-layout.js';
import { readTableStatements } from './formats/table.js';
import type { Statement } from './statement.js';

const MAX_TABLE_ROWS = 200_000;

function asDamage(error: unknown): never {
  throw error instanceof Unreadable ? error : new Unreadable('it is damaged');
}

async function read(content: Buffer, reading: TableReading): Promise<Statement[]> {
  const isWorkbook = content.toString('latin1', 0, 2) === 'PK';
  const text = isWorkbook ? '' : decodeText(content).replaceAll('\x1a', '');
  if (!isWorkbook && text.trim() === '') throw new Unreadable('it is empty');
  if (text.trimStart().startsWith('<'))
    return readCamt053(readXml({ name: '', contentType: 'application/xml', content }));
  if (looksLikeBai2(text)) return readBai2(text);
  if (looksLikeMt940(text)) return readMt940(text);
  const workbook = isWorkbook ? await readXlsx(content).catch(asDamage) : readCsv(content);
  if (workbook.sheets.some((sheet) => sheet.length >= MAX_TABLE_ROWS))
    throw new Unreadable(`it has ${MAX_TABLE_ROWS} rows or more`);
  return readTableStatements(workbook, reading);
}

/** A file's statements, in whichever format its content shows, or why it cannot be read. */
export async function readStatements(content: Buffer, reading: TableReading): Promise<Statement[] | string> {
  try {
    return await read(content, reading);
  } catch (error) {
    if (error instanceof Unreadable) return error.message;
    if (error instanceof Refusal) return String(error.values.cause);
    throw error;
  }
}
