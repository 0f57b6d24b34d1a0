import { findLayout } from '#gateway/platform/files/table/columns';
import { Unreadable } from '#gateway/platform/files/table/table';
import { countriesIn, passportsIn, type ParsedList } from './fields.js';
import { Listing, quoted } from './listing.js';
import { noteLongRows, recordsUnder, requireLastRow, tableOf, type ListFile } from './tables.js';

const HEADINGS = {
  id: ['Unique Identifier'],
  type: ['Type'],
  first: ['First name'],
  middle: ['Middle name(s)', 'Middle names'],
  last: ['Last name'],
  asset: ['Name of Asset'],
  ship: ['Name of Ship as of Date of Sanction', 'Name of Ship'],
  imo: ['IMO Number'],
  aliases: ['Alias/Alternate Spellings', 'Alias/Alternate Names'],
  birth: ['DOB', 'Date of Birth'],
  citizenship: ['Citizenship'],
  citizenship2: ['Citizenship 2'],
  citizenship3: ['Citizenship 3'],
  address: ['Address'],
  passport: ['Passport Number'],
  title: ['Title'],
  status: ['Sanction Status'],
  deleted: ['Record Deleted Flag'],
  rationale: ['General Rationale for Sanction'],
};
type Field = (name: keyof typeof HEADINGS) => string;

/** The workbook's sheet of trade measures is padded to about 180 MB, and names nobody. */
const MAX_SHEET_BYTES = 20 * 1024 * 1024;
const ENDED = /^(revoked|delisted|removed|expired)$/i;

function addRow(listing: Listing, where: string, field: Field): void {
  const [type, status] = [field('type'), field('status')];
  const name =
    [field('first'), field('middle'), field('last')].join(' ').trim() || field('ship') || field('asset');
  // An asset is a class of property, such as all ships of a government.
  if (/^(asset|total)$/i.test(type) && !field('ship')) return;
  if (name + field('id') === '' || ENDED.test(status) || /^yes$/i.test(field('deleted'))) return;
  if (!/^(sanctioned)?$/i.test(status))
    listing.note(where, `Its status, ${quoted(status)}, is not known`, 'Screened as sanctioned');
  const kind = field('ship') || field('imo') ? 'vessel' : listing.kindOf(where, type);
  const aliases = field('aliases').split(';');
  // Some cells part their names with commas, which a name can also contain.
  const betweenCommas = aliases.flatMap((alias) => {
    const parts = alias.split(',');
    return parts.length > 1 && parts.every((part) => /\S\s+\S/.test(part)) ? parts : [];
  });
  listing.add(where, {
    id: field('id'),
    kind,
    name,
    aliases: [...aliases, ...betweenCommas],
    births: kind === 'organisation' ? [] : listing.birthsOf(where, field('birth')),
    countryCodes: countriesIn(
      [field('citizenship'), field('citizenship2'), field('citizenship3'), field('address')].join('; '),
    ),
    idNumbers: [...passportsIn(field('passport')), field('imo')],
    programme: 'Russia Sanctions Act 2022',
    remarks: [field('title'), field('rationale')].filter(Boolean).join('. '),
  });
}

/** The Ministry of Foreign Affairs and Trade's register: people, firms and banks on one sheet, and ships on another. */
export async function readNzRussia(file: ListFile): Promise<ParsedList> {
  const listing = new Listing();
  const table = await tableOf(file, listing, MAX_SHEET_BYTES);
  let hasRegister = false;
  for (const [at, sheet] of table.sheets.entries()) {
    const { name = file.name, isSkipped = false } = table.tabs?.[at] ?? {};
    if (isSkipped)
      listing.note(`Sheet ${name}`, 'It is over 20 MB', 'Not read. The sheet of trade measures names nobody');
    const { id, first, last, ship } = findLayout([sheet], HEADINGS).mapping;
    const isRegister = first !== undefined && last !== undefined;
    if (id === undefined || !(isRegister || ship !== undefined) || /exempt/i.test(name)) continue;
    hasRegister ||= isRegister;
    const { records, columns } = recordsUnder([sheet], HEADINGS, []);
    requireLastRow(table, columns);
    noteLongRows(listing, records, name);
    for (const { line, field } of records) addRow(listing, `Row ${line} of ${name}`, field);
  }
  if (!hasRegister)
    throw new Unreadable(
      'it needs rows under columns headed "Unique Identifier", "First name" and "Last name"',
    );
  return listing.finish();
}
