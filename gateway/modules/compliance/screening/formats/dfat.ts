import type { ListEntry } from '#shared/modules/compliance/screening/match';
import { Unreadable, type Workbook } from '#gateway/platform/files/table/table';
import { birthsIn, countriesIn, entryOf, idNumbersIn, type ParsedList } from './fields.js';
import { recordsUnder } from './tables.js';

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

const KINDS = new Map<string, ListEntry['kind']>([
  ['individual', 'person'],
  ['entity', 'organisation'],
  ['vessel', 'vessel'],
]);

/** One row for each name. The rows of one entry share a number: 2, 2a, 2b1. Editions add columns, so headings decide. */
export function readDfat(workbook: Workbook): ParsedList {
  const entries = new Map<string, ListEntry>();
  for (const { line, field } of recordsUnder(workbook, HEADINGS, ['reference', 'name', 'type', 'nameType'])) {
    const name = field('name');
    if (name === '' && field('type') === '') continue;
    const id = /^\d+/.exec(field('reference'))?.[0];
    const kind = KINDS.get(field('type').toLowerCase());
    if (!id || !name) throw new Unreadable(`row ${line} has no ${id ? 'name' : 'reference number'}`);
    if (!kind) throw new Unreadable(`row ${line} has the unknown type "${field('type')}"`);

    const entry = entries.get(id) ?? entryOf({ id, kind, name: '' });
    entries.set(id, entry);
    entry.births.push(...birthsIn(field('birth')));
    if (/^primary/i.test(field('nameType')) && entry.name === '') {
      Object.assign(entry, {
        kind,
        name,
        countryCodes: countriesIn(`${field('citizenship')}; ${field('address')}`),
        idNumbers: [...idNumbersIn(field('information')), field('imo')],
        programme: field('committees'),
        remarks: field('information'),
      });
    } else (/^weak/i.test(field('strength')) ? entry.weakAliases : entry.aliases).push(name);
  }
  // An entry whose primary row is absent is still listed under its other names.
  const named = (entry: ListEntry) =>
    entryOf({ ...entry, name: entry.name || (entry.aliases.shift() ?? entry.weakAliases.shift() ?? '') });
  return { entries: [...entries.values()].map(named), publishedOn: null };
}
