import type { ListEntry } from '#shared/modules/compliance/screening/match';
import { countriesIn, idNumbersIn, type ParsedList } from './fields.js';
import { kindNamed, Listing, quoted } from './listing.js';
import { noteLongRows, recordsUnder, requireLastRow, tableOf, type ListFile } from './tables.js';

const HEADINGS = {
  reference: ['Reference'],
  name: ['Name of Individual or Entity'],
  type: ['Type'],
  nameType: ['Name Type'],
  strength: ['Alias Strength'],
  birth: ['Date of Birth'],
  citizenship: ['Citizenship'],
  address: ['Address'],
  information: ['Additional Information'],
  imo: ['IMO Number'],
  committees: ['Committees'],
};

interface Row {
  readonly line: number;
  readonly field: (name: keyof typeof HEADINGS) => string;
  readonly isTooLong: boolean;
}

const isPrimary = ({ field }: Row) => /^primary/i.test(field('nameType'));

/** A comma in a name that is not quoted moves the rest of the name into the next column. */
const nameOn = ({ field, isTooLong }: Row) =>
  isTooLong && !kindNamed(field('type')) ? `${field('name')}, ${field('type')}` : field('name');

function addEntry(listing: Listing, id: string, row: Row): ListEntry {
  const { line, field } = row;
  return listing.add(`Row ${line}`, {
    id,
    kind: listing.kindOf(`Row ${line}`, field('type')),
    name: isPrimary(row) || id === '' ? nameOn(row) : '',
    countryCodes: countriesIn(`${field('citizenship')}; ${field('address')}`),
    idNumbers: [...idNumbersIn(field('information')), field('imo')],
    programme: field('committees'),
    remarks: field('information'),
  });
}

function addAlias(listing: Listing, entry: ListEntry, row: Row): void {
  const [where, name, type] = [`Row ${row.line}`, nameOn(row), row.field('type')];
  listing.addAlias(where, entry, name, /^weak/i.test(row.field('strength')));
  if (name === '' || entry.kind === 'unknown' || kindNamed(type) === entry.kind) return;
  const alias = `The alias ${quoted(name)}`;
  if (type === '')
    return listing.note(where, `${alias} has no type`, `Screened as a name of entry ${entry.id}`);
  entry.kind = 'unknown';
  listing.note(
    where,
    `${alias} has the type ${quoted(type)}, unlike its entry`,
    `Entry ${entry.id} is screened both as a person and as an organisation`,
  );
}

/** One row for each name. The rows of one entry share a number: 2, 2a, 2b1. Editions add columns, so headings decide. */
export async function readDfat(file: ListFile): Promise<ParsedList> {
  const listing = new Listing();
  const table = await tableOf(file, listing);
  const { records, columns } = recordsUnder(table.sheets, HEADINGS, [
    'reference',
    'name',
    'type',
    'nameType',
  ]);
  requireLastRow(table, columns);
  noteLongRows(listing, records, file.name);
  const rows = records
    .filter(({ field }) => field('name') + field('type') + field('nameType') !== '')
    .map((row) => ({ ...row, id: /^\d+/.exec(row.field('reference'))?.[0] ?? row.field('reference') }));

  // In a sorted copy, an alias can come before its entry.
  const own = new Map<Row, ListEntry>();
  for (const row of rows.filter((each) => isPrimary(each) || each.id === '')) {
    const reference = row.field('reference');
    if (reference === row.id || !listing.get(row.id)) own.set(row, addEntry(listing, row.id, row));
    else
      listing.note(
        `Row ${row.line}`,
        `${reference} is a second primary name`,
        `Screened as a name of entry ${row.id}`,
      );
  }
  const latest = new Map<string, ListEntry>();
  for (const row of rows) {
    const entry = own.get(row) ?? latest.get(row.id) ?? listing.get(row.id) ?? addEntry(listing, row.id, row);
    latest.set(row.id, entry);
    if (!own.has(row)) addAlias(listing, entry, row);
    entry.births.push(...listing.birthsOf(`Row ${row.line}`, row.field('birth')));
  }
  return listing.finish();
}
