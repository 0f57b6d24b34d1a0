import { unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { tidyRows, Unreadable, type Cell, type Workbook } from './table.js';

const MAX_UNPACKED_BYTES = 40 * 1024 * 1024;

/** Unpacking stops at each part's declared size, so the declared sizes bound the work even when they lie. */
function repackWithinBounds(content: Buffer): Buffer {
  let unpacked = 0;
  const parts = unzipSync(content, {
    filter({ name, originalSize }) {
      unpacked += originalSize;
      if (unpacked > MAX_UNPACKED_BYTES) throw new Unreadable('it unpacks to more than 40 MB');
      return /\.(xml|rels)$/.test(name);
    },
  });
  return Buffer.from(zipSync(parts, { level: 0 }));
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  if (typeof value === 'string' || typeof value === 'boolean') return String(value);
  if (typeof value !== 'number') return '';
  // A spreadsheet keeps 15 digits. Beyond them is float noise or, in a long number, digits that it has already lost.
  return {
    number:
      Math.abs(value) >= 1e15 ? value.toExponential(5).toUpperCase() : String(Number(value.toPrecision(15))),
  };
}

export async function readXlsx(content: Buffer): Promise<Workbook> {
  const sheets = await readXlsxFile(repackWithinBounds(content));
  return { sheets: sheets.map((sheet) => tidyRows(sheet.data.map((cells) => cells.map(cellOf)))) };
}
