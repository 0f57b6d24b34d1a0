import { strFromU8, strToU8, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { unzip } from '../unzip.js';
import { hiddenLinesOf, sheetsOf, struckStylesOf } from './hidden-rows.js';
import { NumberFormats } from './number-formats.js';
import { tidyRows, type Cell, type Workbook } from './table.js';

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  if (typeof value === 'string' || typeof value === 'boolean') return String(value);
  return (value as Cell | null) ?? '';
}

const SHEET = /sheet[^/]*\.xml$/i;
const EMPTY_SHEET = '<worksheet><sheetData/></worksheet>';

/** A sheet that unpacks to more than `maxSheetBytes` is read as empty. */
export async function readXlsx(content: Buffer, maxSheetBytes = Infinity): Promise<Workbook> {
  const skipped: string[] = [];
  const parts = unzip(
    content,
    (name) => /\.(xml|rels)$/.test(name),
    (name, bytes) => bytes > maxSheetBytes && SHEET.test(name) && skipped.push(name) > 0,
  );
  for (const name of skipped) parts[name] = strToU8(EMPTY_SHEET);
  const xmlOf = (name = '') => strFromU8(parts[name] ?? new Uint8Array());
  const styles = xmlOf(Object.keys(parts).find((name) => /styles\d*\.xml$/i.test(name)));
  const [formats, struck] = [new NumberFormats(styles), struckStylesOf(styles)];
  for (const [name, part] of Object.entries(parts).filter(([each]) => SHEET.test(each))) {
    // An error such as #REF! is kept as text, since the reader would make an empty cell of it.
    const xml = strFromU8(part).replace(/(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']/g, '$1"str"');
    parts[name] = strToU8(formats.matter ? formats.mark(xml) : xml);
  }
  const sheets = await readXlsxFile(Buffer.from(zipSync(parts, { level: 0 })), {
    parseNumber: (marked) => formats.cellOf(marked),
  });
  const listed = sheetsOf(xmlOf('xl/workbook.xml'), xmlOf('xl/_rels/workbook.xml.rels'));
  return {
    tabs: sheets.map(({ sheet: name }) => ({
      name,
      isSkipped: skipped.includes(listed.get(name)?.part ?? ''),
    })),
    sheets: sheets.map(({ sheet: name, data }) => {
      const sheet = listed.get(name);
      const hidden = hiddenLinesOf(xmlOf(sheet?.part), struck);
      return tidyRows(data.map((cells) => cells.map(cellOf))).map((row) =>
        sheet?.isHidden || hidden.has(row.line) ? { ...row, isHidden: true } : row,
      );
    }),
  };
}
