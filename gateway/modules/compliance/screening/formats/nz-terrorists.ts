import { textOf, Unreadable, type TableRow } from '#gateway/platform/files/table/table';
import { countriesIn, passportsIn, type ParsedList } from './fields.js';
import { Listing } from './listing.js';
import { requireLastRow, tableOf, type ListFile } from './tables.js';

/** A field can have several numbered columns. */
const HEADINGS = {
  given: /^(name ?\d|(first|middle|given) ?names?)/,
  family: /^(last ?name|surname)/,
  aliases: /alias|acronym|abbrev|known as|\baka\b/,
  birth: /\bdob|date ?of ?birth|birth ?date/,
  country: /nationality|citizen|^country|^location/,
  number: /passport|national ?id/,
  reference: /permanent reference/,
};

const ENDED = /revo[ck]|expir/i;

const headingsOf = ({ cells }: TableRow) =>
  cells.map((cell) => textOf(cell).toLowerCase().replaceAll('_', ' '));

function isHeader(row: TableRow): boolean {
  const [first = '', second = ''] = headingsOf(row);
  return first === 'id' ? second.includes('name') : /1373 id\b/.test(first);
}

/** A whole number in the first column is a designation, and 3.01 is another name of number 3. */
function addSheet(listing: Listing, sheet: string, header: TableRow, rows: readonly TableRow[]): void {
  const headings = headingsOf(header);
  const isOfPeople = headings.some((heading) => HEADINGS.family.test(heading));
  const isOwn = headings[0] !== 'id';
  const [prefix, kind] = isOwn
    ? (['1373', 'unknown'] as const)
    : isOfPeople
      ? (['IND', 'person'] as const)
      : (['ORG', 'organisation'] as const);

  for (const { line, cells } of rows) {
    const where = `Row ${line} of ${sheet}`;
    const under = (field: keyof typeof HEADINGS) =>
      headings.flatMap((heading, at) => (HEADINGS[field].test(heading) && textOf(cells[at])) || []);
    const written = isOfPeople ? [...under('given'), ...under('family')].join(' ') : textOf(cells[1]);
    const [name = '', born] = written.split(/,? DOB:? /);
    const number = Number(textOf(cells[0]).replace(/\s/g, '').replace(',', '.') || NaN);
    // A note has no number and no name.
    if (name === '' && Number.isNaN(number)) continue;
    const id = Number.isNaN(number) ? '' : `${prefix}-${Math.floor(number)}`;
    const isAlias = id !== '' && !Number.isInteger(number);
    const entry =
      (isAlias && listing.get(id)) ||
      listing.add(where, {
        id,
        kind: born ? 'person' : kind,
        name: isAlias ? '' : name,
        programme: isOwn ? 'Resolution 1373' : 'Resolutions 1267 and 1988',
        remarks: under('reference').join(', '),
      });
    if (isAlias) listing.addAlias(where, entry, name);
    entry.aliases.push(...under('aliases').flatMap((aliases) => aliases.split(';')));
    entry.births.push(...listing.birthsOf(where, ...under('birth'), born ?? ''));
    entry.countryCodes.push(...countriesIn(under('country').join('; ')));
    entry.idNumbers.push(...under('number').flatMap(passportsIn));
  }
}

/** New Zealand Police's workbook: the UN's individuals and organisations, and New Zealand's own under resolution 1373. */
export async function readNzTerrorists(file: ListFile): Promise<ParsedList> {
  const listing = new Listing();
  const table = await tableOf(file, listing);
  let hasOwn = false;
  for (const [at, rows] of table.sheets.entries()) {
    const name = table.tabs?.[at]?.name ?? file.name;
    const header = rows.find(isHeader);
    if (rows.length === 0 || (table.tabs && ENDED.test(name))) continue;
    if (!header) {
      listing.note(`Sheet ${name}`, 'It has no column of IDs and names', 'Not read');
      continue;
    }
    hasOwn ||= headingsOf(header)[0] !== 'id';
    requireLastRow(table, header.cells.length);
    addSheet(listing, name, header, rows.slice(rows.indexOf(header) + 1));
  }
  if (!hasOwn) throw new Unreadable('it needs a sheet whose first column is headed "NZ UNSCR 1373 ID CODE"');
  return listing.finish();
}
