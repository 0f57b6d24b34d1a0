import type { ListSource } from '#shared/modules/compliance/screening/match';
import { Unreadable } from '#gateway/platform/files/table/table';
import { readDfat } from './dfat.js';
import type { ParsedList } from './fields.js';
import { readNzRussia } from './nz-russia.js';
import { readNzTerrorists } from './nz-terrorists.js';
import { readOfac } from './ofac.js';
import { readOpenSanctions } from './open-sanctions.js';
import type { ListFile } from './tables.js';
import { readUn } from './un.js';
import { readWatchlist } from './watchlist.js';

/** The matcher holds each name in about 4 kB of memory. */
const MAX_NAMES = 100_000;

type Reader<Given> = (given: Given) => ParsedList | Promise<ParsedList>;

function ofOneFile(read: Reader<ListFile>): Reader<readonly ListFile[]> {
  return ([file, another]) => {
    if (!file || another) throw new Unreadable('this list is one file');
    return read(file);
  };
}

const READERS: Record<ListSource, Reader<readonly ListFile[]>> = {
  ofac: readOfac,
  un: ofOneFile(readUn),
  dfat: ofOneFile(readDfat),
  watchlist: ofOneFile(readWatchlist),
  nzRussia: ofOneFile(readNzRussia),
  nzTerrorists: ofOneFile(readNzTerrorists),
  openSanctions: (files) => readOpenSanctions(files, { arePeps: false }),
  peps: (files) => readOpenSanctions(files, { arePeps: true }),
};

/** Throws, with the cause, for anything but a whole list in its publisher's format. */
export async function readList(source: ListSource, files: readonly ListFile[]): Promise<ParsedList> {
  const list = await READERS[source](files);
  if (list.entries.length === 0) throw new Unreadable('it has no entries');
  const names = list.entries.reduce(
    (sum, { aliases, weakAliases }) => sum + 1 + aliases.length + weakAliases.length,
    0,
  );
  if (names > MAX_NAMES) throw new Unreadable(`it has ${names} names, and a list holds at most ${MAX_NAMES}`);
  return list;
}
