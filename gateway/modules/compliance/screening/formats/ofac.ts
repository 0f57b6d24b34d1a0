import type { ListEntry } from '#shared/modules/compliance/screening/match';
import { textOf, Unreadable, type TableRow } from '#gateway/platform/files/table/table';
import { birthsIn, countriesIn, entryOf, idNumbersIn, type ParsedList } from './fields.js';
import type { NamedTable } from './tables.js';

type Part = 'entries' | 'aliases' | 'addresses';

const COLUMNS: Record<Part, number> = { entries: 12, aliases: 5, addresses: 6 };
const FILE_NAMES: Record<Part, string> = { entries: 'SDN.CSV', aliases: 'ALT.CSV', addresses: 'ADD.CSV' };
const KINDS = new Map<string, ListEntry['kind']>([
  ['', 'organisation'],
  ['entity', 'organisation'],
  ['individual', 'person'],
  ['vessel', 'vessel'],
  ['aircraft', 'aircraft'],
]);

const cellsOf = (row: TableRow) => row.cells.map((cell) => textOf(cell).replace(/^-0-$/, ''));
const isRecord = (row: TableRow) => /^\d+$/.test(textOf(row.cells[0]));

/** The files have no header, and people rename them, so each is known by its shape. */
function partOf({ name, rows }: NamedTable): Part {
  const [, second = '', third = '', ...rest] = rows.find(isRecord)?.cells.map(textOf) ?? [];
  if (/^[afn]ka$/i.test(third)) return 'aliases';
  if (rest.length + 3 >= COLUMNS.entries) return 'entries';
  if (/^\d+$/.test(second)) return 'addresses';
  throw new Unreadable(`${name} is not OFAC's SDN.CSV, ALT.CSV or ADD.CSV`);
}

function recordsOf(table: NamedTable, part: Part) {
  // A title or a header that someone added comes before the first record.
  return table.rows
    .slice(table.rows.findIndex((row) => isRecord(row) || row.cells.includes('-0-')))
    .map((row) => {
      const where = `row ${row.line} of ${table.name}`;
      if (!isRecord(row)) throw new Unreadable(`${where} does not start with an entry number`);
      if (row.cells.length < COLUMNS[part])
        throw new Unreadable(
          `${where} has ${row.cells.length} of ${COLUMNS[part]} columns, so the file may be cut short`,
        );
      return { where, cells: cellsOf(row) };
    });
}

function entryFrom(
  [id = '', name = '', type = '', programme = '', title = '', ...rest]: string[],
  where: string,
): ListEntry {
  const kind = KINDS.get(type.toLowerCase());
  if (!kind) throw new Unreadable(`${where} has the unknown type "${type}"`);
  if (name === '') throw new Unreadable(`${where} has no name`);
  const [flag = '', remarks = ''] = [rest[4], rest[6]];
  const after = (label: RegExp) =>
    remarks
      .split(';')
      .filter((part) => label.test(part))
      .join(';');
  return entryOf({
    id,
    kind,
    name,
    weakAliases: [...remarks.matchAll(/[afn]\.k\.a\. '(.+?)'(?=[;.]|$)/g)].map(([, alias = '']) => alias),
    births: birthsIn(after(/\bDOB\b/)),
    countryCodes: countriesIn(`${after(/nationality|citizen/i)} ${flag}`),
    idNumbers: idNumbersIn(remarks),
    programme: programme.split('] [').join(', '),
    remarks: remarks.includes(title) ? remarks : `${title}. ${remarks}`,
  });
}

/** SDN.CSV with ALT.CSV, and optionally ADD.CSV for countries. The first column joins them. */
export function readOfac(tables: readonly NamedTable[]): ParsedList {
  function records(part: Part) {
    const [table, another] = tables.filter((each) => partOf(each) === part);
    if (another) throw new Unreadable(`two of the files are ${FILE_NAMES[part]}`);
    if (!table && part !== 'addresses')
      throw new Unreadable(`${FILE_NAMES[part]} is missing. Give SDN.CSV and ALT.CSV together`);
    return table ? recordsOf(table, part) : [];
  }

  const entries = new Map<string, ListEntry>();
  for (const { cells, where } of records('entries')) {
    const entry = entryFrom(cells, where);
    if (entries.has(entry.id)) throw new Unreadable(`${where} repeats entry ${entry.id}`);
    entries.set(entry.id, entry);
  }
  function ownerOf(id: string | undefined, where: string): ListEntry {
    const entry = entries.get(id ?? '');
    if (!entry)
      throw new Unreadable(
        `${where} belongs to entry ${id}, which SDN.CSV lacks, so that file is cut short or from another day`,
      );
    return entry;
  }
  for (const { cells, where } of records('aliases')) ownerOf(cells[0], where).aliases.push(cells[3] ?? '');
  for (const { cells, where } of records('addresses'))
    ownerOf(cells[0], where).countryCodes.push(...countriesIn(cells[4] ?? ''));
  return { entries: [...entries.values()].map(entryOf), publishedOn: null };
}
