import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { hiddenLinesOf, sheetsOf, struckStylesOf } from './hidden-rows.js';
import { NumberFormats } from './number-formats.js';
import { tidyRows, Unreadable, type Cell, type Workbook } from './table.js';

const MAX_UNPACKED_BYTES = 40 * 1024 * 1024;

/** Unpacking stops at each part's declared size, so the declared sizes bound the work even when they lie. */
function unpackWithinBounds(content: Buffer) {
  let unpacked = 0;
  return unzipSync(content, {
    filter({ name, originalSize }) {
      unpacked += originalSize;
      if (unpacked > MAX_UNPACKED_BYTES) throw new Unreadable('it unpacks to more than 40 MB');
      return /\.(xml|rels)$/.test(name);
    },
  });
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  if (typeof value === 'string' || typeof value === 'boolean') return String(value);
  return (value as Cell | null) ?? '';
}

export async function readXlsx(content: Buffer): Promise<Workbook> {
  const parts = unpackWithinBounds(content);
  const xmlOf = (name = '') => strFromU8(parts[name] ?? new Uint8Array());
  const styles = xmlOf(Object.keys(parts).find((name) => /styles\d*\.xml$/i.test(name)));
  const [formats, struck] = [new NumberFormats(styles), struckStylesOf(styles)];
  for (const [name, part] of Object.entries(parts).filter(([each]) => /sheet[^/]*\.xml$/i.test(each))) {
    // An error such as #REF! is kept as text, since the reader would make an empty cell of it.
    const xml = strFromU8(part).replace(/(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']/g, '$1"str"');
    parts[name] = strToU8(formats.matter ? formats.mark(xml) : xml);
  }
  const sheets = await readXlsxFile(Buffer.from(zipSync(parts, { level: 0 })), {
    parseNumber: (marked) => formats.cellOf(marked),
  });
  const listed = sheetsOf(xmlOf('xl/workbook.xml'), xmlOf('xl/_rels/workbook.xml.rels'));
  return {
    sheets: sheets.map(({ sheet: name, data }) => {
      const sheet = listed.get(name);
      const hidden = hiddenLinesOf(xmlOf(sheet?.part), struck);
      return tidyRows(data.map((cells) => cells.map(cellOf))).map((row) =>
        sheet?.isHidden || hidden.has(row.line) ? { ...row, isHidden: true } : row,
      );
    }),
  };
}
