import type { ListSource } from '#shared/modules/compliance/screening/match';
import { readCsv } from '#gateway/platform/files/table/read-csv';
import { readXlsx } from '#gateway/platform/files/table/read-xlsx';
import { Unreadable, type Workbook } from '#gateway/platform/files/table/table';
import { readDfat } from './dfat.js';
import type { ParsedList } from './fields.js';
import { readOfac } from './ofac.js';
import { readUn } from './un.js';
import { readWatchlist } from './watchlist.js';

export interface ListFile {
  readonly name: string;
  readonly content: Uint8Array;
}

async function workbookOf(file: ListFile): Promise<Workbook> {
  const content = Buffer.from(file.content);
  return content.toString('hex', 0, 4) === '504b0304' ? readXlsx(content) : readCsv(content);
}

async function parse(source: ListSource, files: readonly ListFile[]): Promise<ParsedList> {
  if (source === 'ofac') {
    return readOfac(
      await Promise.all(
        files.map(async (file) => ({ name: file.name, rows: (await workbookOf(file)).sheets.flat() })),
      ),
    );
  }
  const [file, another] = files;
  if (!file || another) throw new Unreadable('this list is one file');
  if (source === 'un') return readUn(file.name, Buffer.from(file.content));
  return (source === 'dfat' ? readDfat : readWatchlist)(await workbookOf(file));
}

/** Throws, with the cause, for anything but a whole list in its publisher's format. */
export async function readList(source: ListSource, files: readonly ListFile[]): Promise<ParsedList> {
  const list = await parse(source, files);
  if (list.entries.length === 0) throw new Unreadable('it has no entries');
  return list;
}
