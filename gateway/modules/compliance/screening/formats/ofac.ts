import { countBy, maxBy, partition } from 'es-toolkit/array';
import type { ListEntry } from '#shared/modules/compliance/screening/match';
import { textOf, Unreadable, type TableRow } from '#gateway/platform/files/table/table';
import { countriesIn, idNumbersIn, type ParsedList } from './fields.js';
import { kindNamed, Listing } from './listing.js';
import { isXml, namesInOtherScripts } from './ofac-scripts.js';
import { requireLastRow, tableOf, type ListFile, type Table } from './tables.js';

const PARTS = {
  entries: { file: 'SDN.CSV', columns: 12 },
  aliases: { file: 'ALT.CSV', columns: 5 },
  addresses: { file: 'ADD.CSV', columns: 6 },
  comments: { file: 'SDN_COMMENTS.CSV', columns: 2 },
};
type Part = keyof typeof PARTS;

/** SDN.CSV gives this much of an entry's remarks, and SDN_COMMENTS.CSV the rest. */
const REMARKS_LENGTH = 1000;
const END_MARK = 0x1a;
const ROWS_SAMPLED = 25;
/** More aliases than this without their entries are no slip. New entries have the highest numbers, and come last. */
const MOST_ORPHANS = { inAll: 50, pastTheEnd: 4 };

interface Row {
  readonly where: string;
  readonly id: string;
  readonly cells: readonly string[];
}

const isRecord = (row: TableRow) => /^\d+$/.test(textOf(row.cells[0]));

function shapeOf({ cells }: TableRow): Part | 'other' {
  const [, second = '', third = ''] = cells.map(textOf);
  if (/^[afn]\.?k\.?a\.?$/i.test(third)) return 'aliases';
  if (/^\d+$/.test(second)) return cells.length === PARTS.aliases.columns ? 'aliases' : 'addresses';
  if (cells.length >= PARTS.entries.columns) return 'entries';
  return cells.filter((cell) => cell !== '').length === PARTS.comments.columns ? 'comments' : 'other';
}

/** The files have no header, and people rename them, so each is known by the shape of most of its rows. */
function partOf(name: string, rows: readonly TableRow[]): Part {
  if (rows.length === 0) return 'comments';
  const shapes = rows.filter(isRecord).slice(0, ROWS_SAMPLED).map(shapeOf);
  const counts = countBy(shapes, (shape) => shape);
  const part = maxBy(
    shapes.filter((shape) => shape !== 'other'),
    (shape) => counts[shape],
  );
  if (!part) throw new Unreadable(`${name} is not OFAC's SDN.CSV, ALT.CSV, ADD.CSV or SDN_COMMENTS.CSV`);
  return part;
}

function rowsOf(listing: Listing, name: string, table: Table, part: Part): Row[] {
  const { columns } = PARTS[part];
  requireLastRow(table, columns, name);
  const all = table.sheets.flat();
  // A title or a header that someone added comes before the first record.
  return all.slice(all.findIndex((row) => isRecord(row) || row.cells.includes('-0-'))).map((row) => {
    const where = `Row ${row.line} of ${name}`;
    const cells = row.cells.map((cell) => textOf(cell).replace(/(^|,)-0-$/, ''));
    if (cells.length < columns || cells.slice(columns).some(Boolean))
      listing.note(where, `It has ${cells.length} columns instead of ${columns}`, 'Read as it stands');
    return { where, id: isRecord(row) ? (cells[0] ?? '') : '', cells };
  });
}

function addEntry(listing: Listing, { where, id, cells }: Row, overflow = ''): void {
  // A comma in a name that is not quoted moves every later cell along.
  const isShifted = cells.length > PARTS.entries.columns && cells[2] && !kindNamed(cells[2]);
  const names = cells.slice(1, isShifted ? 3 : 2);
  const [type = '', programme = '', title = '', ...rest] = cells.slice(1 + names.length);
  const [flag = '', start = ''] = [rest[4], rest.slice(6).filter(Boolean).join('; ')];
  // The cut can fall inside a word, or at a space that reading has trimmed.
  const remarks = start + (start.length + 1 === REMARKS_LENGTH || /[;,]$/.test(start) ? ' ' : '') + overflow;
  const labelled = (label: RegExp) => remarks.split(';').filter((part) => label.test(part));
  const births = labelled(/\bDOB\b/);
  // OFAC leaves an organisation's type empty, and only a person is born.
  const isUntyped = type === '' && births.length === 0 && cells.length >= PARTS.entries.columns;
  listing.add(where, {
    id,
    kind: isUntyped ? 'organisation' : listing.kindOf(where, type),
    name: names.join(', '),
    weakAliases: [...remarks.matchAll(/[afn]\.k\.a\. '(.+?)'(?=[;.]|$)/g)].map(([, alias = '']) => alias),
    births: listing.birthsOf(where, ...births),
    countryCodes: countriesIn(`${labelled(/nationality|citizen/i).join(';')} ${flag}`),
    idNumbers: idNumbersIn(remarks),
    programme: programme.split('] [').join(', '),
    remarks: remarks.includes(title) ? remarks : `${title}. ${remarks}`,
  });
}

/** A few rows without their entries are slips. Many, or several after the last entry, show that SDN.CSV is not whole. */
function requireEntries(
  { entries = [], aliases = [], addresses = [] }: Partial<Record<Part, Row[]>>,
  lacksEndMark: boolean,
): void {
  const known = new Set(entries.map(({ id }) => id));
  const named = new Set([...aliases, ...addresses].map(({ id }) => id));
  const orphans = [...named].filter((id) => id !== '' && !known.has(id));
  const last = entries.reduce((highest, { id }) => Math.max(highest, Number(id)), 0);
  const pastTheEnd = orphans.filter((id) => Number(id) > last);
  if (
    orphans.length > MOST_ORPHANS.inAll ||
    pastTheEnd.length > MOST_ORPHANS.pastTheEnd ||
    (lacksEndMark && pastTheEnd.length > 0)
  )
    throw new Unreadable(
      `the other files name entry ${pastTheEnd[0] ?? orphans[0]}, which SDN.CSV lacks, so that file is cut short or from another day`,
    );
}

/** A spreadsheet also drops the end mark, but leaves the aliases of the latest entries. */
function requireLastAliases(entries: readonly Row[], aliases: readonly Row[]): void {
  const last = aliases.reduce((highest, { id }) => Math.max(highest, Number(id)), 0);
  if (entries.filter(({ id }) => Number(id) > last).length > MOST_ORPHANS.inAll)
    throw new Unreadable(`ALT.CSV stops at entry ${last} with no end mark, so it is cut short`);
}

function ownerOf(listing: Listing, where: string, id: string, name: string): ListEntry | undefined {
  const entry = listing.get(id);
  if (entry) return entry;
  if (id !== '')
    listing.note(
      where,
      `It belongs to entry ${id}, which SDN.CSV lacks`,
      'Screened as an entry of its own, both as a person and as an organisation',
    );
  listing.add(where, { id, kind: 'unknown', name });
  return undefined;
}

/** SDN.CSV with ALT.CSV, and any of ADD.CSV, SDN_COMMENTS.CSV and SDN_ADVANCED.XML. An entry's number joins them. */
export async function readOfac(files: readonly ListFile[]): Promise<ParsedList> {
  const listing = new Listing();
  const [advanced, tables] = partition(files, isXml);
  const rows: Partial<Record<Part, Row[]>> = {};
  // OFAC ends each file with a control character, which a spreadsheet drops.
  const hasEndMark: Partial<Record<Part, boolean>> = {};
  for (const file of tables) {
    const table = await tableOf(file, listing);
    const part = partOf(file.name, table.sheets.flat());
    if (rows[part]) throw new Unreadable(`two of the files are ${PARTS[part].file}`);
    rows[part] = rowsOf(listing, file.name, table, part);
    hasEndMark[part] = file.content.subarray(-3).includes(END_MARK);
  }
  const { entries, aliases, addresses = [], comments = [] } = rows;
  if (!entries || !aliases)
    throw new Unreadable(
      `${PARTS[entries ? 'aliases' : 'entries'].file} is missing. Give SDN.CSV and ALT.CSV together`,
    );
  requireEntries(rows, hasEndMark.aliases === true && !hasEndMark.entries);
  if (hasEndMark.entries && !hasEndMark.aliases) requireLastAliases(entries, aliases);

  const overflow = new Map<string, string>();
  for (const { id, cells } of comments) overflow.set(id, (overflow.get(id) ?? '') + (cells[1] ?? ''));
  for (const row of entries) addEntry(listing, row, overflow.get(row.id));
  const otherNames = [
    ...aliases.map(({ where, id, cells }) => ({ where, id, name: cells[3] ?? '', isWeak: false })),
    ...advanced.flatMap(namesInOtherScripts),
  ];
  for (const { where, id, name, isWeak } of otherNames) {
    const entry = ownerOf(listing, where, id, name);
    if (entry) listing.addAlias(where, entry, name, isWeak);
  }
  for (const { id, cells } of addresses) listing.get(id)?.countryCodes.push(...countriesIn(cells[4] ?? ''));
  for (const { where, id } of [...addresses, ...comments].filter((row) => !listing.get(row.id)))
    listing.note(
      where,
      id ? `It belongs to entry ${id}, which SDN.CSV lacks` : 'It has no reference',
      'Left out: it has no name to screen',
    );
  return listing.finish();
}
