import { DateTime } from 'luxon';
import { isCountry } from '#shared/contract/fields';
import type { ListEntry } from '#shared/modules/compliance/screening/match';
import { Unreadable } from '#gateway/platform/files/table/table';
import { birthsIn, countriesIn, entryOf, type ParsedList } from './fields.js';
import { recordsUnder, tableOf, type ListFile } from './tables.js';

const HEADINGS = {
  name: ['Name', 'Full name'],
  type: ['Type', 'Entity type'],
  aliases: ['Aliases', 'Alias', 'Other names'],
  birth: ['Birth date', 'Date of birth', 'DOB'],
  country: ['Country', 'Nationality'],
  idNumber: ['ID number', 'ID', 'Passport'],
  note: ['Note', 'Notes', 'Reason'],
};

const MAX_NAME_LENGTH = 200;

function kindOf(text: string, line: number): ListEntry['kind'] {
  if (/^(person|individual)$/i.test(text)) return 'person';
  if (/^(organi[sz]ation|company|entity|business)$/i.test(text)) return 'organisation';
  throw new Unreadable(`row ${line} has the type "${text}". Write Person or Organisation`);
}

function birthOf(text: string, line: number): string[] {
  if (text === '' || /^(19|20)\d\d$/.test(text)) return [text];
  const [, first = '', second = ''] = /^(\d\d?)[./-](\d\d?)[./-]\d{4}/.exec(text) ?? [];
  const isAmbiguous = first !== '' && Number(first) <= 12 && Number(first) !== Number(second);
  const birth = DateTime.fromFormat(text, 'MMM d, yyyy', { locale: 'en' }).toISODate() ?? birthsIn(text)[0];
  if (isAmbiguous || birth?.length !== 10)
    throw new Unreadable(
      `row ${line} has the birth date "${text}", which is not clear. Write it as YYYY-MM-DD, or as a year`,
    );
  return [birth];
}

function countryOf(text: string, line: number): string[] {
  const codes = isCountry(text.toUpperCase()) ? [text.toUpperCase()] : countriesIn(text);
  if (text !== '' && codes.length === 0)
    throw new Unreadable(`row ${line} has the unknown country "${text}"`);
  return codes.slice(0, 1);
}

/**
 * The tenant's own names, so an odd row is refused for its author to correct. A row has no reference: its name, type
 * and birth date say which entry it is.
 */
export async function readWatchlist(file: ListFile): Promise<ParsedList> {
  const { records } = recordsUnder((await tableOf(file)).sheets, HEADINGS, ['name', 'type']);
  const entries = records.map(({ line, field }) => {
    const [name, idNumber] = [field('name'), field('idNumber')];
    if (!/[\p{L}\p{N}]/u.test(name) || name.length > MAX_NAME_LENGTH)
      throw new Unreadable(`row ${line} needs a name of at most ${MAX_NAME_LENGTH} characters`);
    if (/^\d[.,]\d+E\+?\d+$/i.test(idNumber))
      throw new Unreadable(
        `row ${line} has the ID number ${idNumber}, whose digits a spreadsheet has lost. Format the column as text`,
      );
    return entryOf({
      id: '',
      name,
      kind: kindOf(field('type').normalize('NFKC').replace(/\.$/, ''), line),
      aliases: field('aliases').split(/[;|]/),
      births: birthOf(field('birth'), line),
      countryCodes: countryOf(field('country'), line),
      idNumbers: [idNumber],
      remarks: field('note'),
    });
  });
  return { entries, oddRows: [], publishedOn: null };
}
