// OpenSanctions' exports: targets.simple.csv, and entities.ftm.json or targets.nested.json, which have one entity a line.
import { z } from 'zod';
import { isCountry } from '#shared/contract/fields';
import { decodeText } from '#gateway/platform/files/decode';
import { Unreadable } from '#gateway/platform/files/table/table';
import type { ParsedList } from './fields.js';
import { Listing } from './listing.js';
import { noteLongRows, recordsUnder, requireLastRow, tableOf, type ListFile } from './tables.js';

const HEADINGS = {
  id: ['id'],
  schema: ['schema'],
  name: ['name'],
  aliases: ['aliases'],
  births: ['birth_date'],
  countries: ['countries'],
  identifiers: ['identifiers'],
  sanctions: ['sanctions'],
  programmes: ['program_ids'],
  datasets: ['dataset', 'datasets'],
  topics: ['topics'],
};

/** They can have names, but nobody pays them. */
const NOT_PARTIES = /^(Address|Article|BankAccount|CryptoWallet|Position|Sanction|Security)$/;
const OFFICE = /^(role\.(pep|rca|pol|judge|civil|diplo)|gov\b)/;
/** Topics that say what someone is, and not that they are a risk. */
const HARMLESS = /^(poi|mil|rel|fin(\.\w+)?|corp\.public|role\.(lawyer|acct|journo|act|lobby))$/;
const SOURCE_OF_OFFICES = /\bpeps?\b|politic|parliament|congress|senat|assembly|legislat|world leaders/i;
const SOURCE_OF_RISKS =
  /\bsanction|wanted|terror|debar|\bsdn\b|designat|freez|notices|criminal|denied|exclu[ds]|\bbans?\b|screening|enforcement|disqualif|restrict|fugitive/i;
/** It only adds details to those whom other sources list. */
const SOURCE_OF_DETAILS = /^wikidata$/i;

const NUMBERS = [
  'passportNumber',
  'idNumber',
  'registrationNumber',
  'taxNumber',
  'innCode',
  'ogrnCode',
  'imoNumber',
  'leiCode',
  'swiftBic',
];

type Listed =
  'aliases' | 'weakAliases' | 'births' | 'countries' | 'identifiers' | 'sanctions' | 'datasets' | 'topics';
interface Target extends Record<Listed, string[]> {
  readonly where: string;
  /** Its sanctions may not have been read. */
  readonly isDamaged: boolean;
  readonly id: string;
  readonly schema: string;
  readonly name: string;
}

async function targetsInCsv(listing: Listing, file: ListFile): Promise<Target[]> {
  const table = await tableOf(file, listing);
  const { records, columns } = recordsUnder(table.sheets, HEADINGS, ['id', 'schema', 'name']);
  requireLastRow(table, columns, file.name);
  noteLongRows(listing, records, file.name);
  return records.map(({ line, field, isTooLong }) => {
    const all = (name: keyof typeof HEADINGS) =>
      field(name)
        .split(';')
        .map((value) => value.replaceAll('"', '').trim())
        .filter(Boolean);
    return {
      where: `Row ${line} of ${file.name}`,
      isDamaged: isTooLong,
      id: field('id'),
      schema: field('schema'),
      name: field('name'),
      aliases: all('aliases'),
      weakAliases: [],
      births: all('births'),
      countries: all('countries'),
      identifiers: all('identifiers'),
      sanctions: [...all('programmes'), ...all('sanctions')],
      datasets: all('datasets'),
      topics: all('topics'),
    };
  });
}

const entity = z.object({
  id: z.string().catch(''),
  schema: z.string().catch(''),
  caption: z.string().catch(''),
  target: z.boolean().catch(true),
  datasets: z.array(z.string()).catch([]),
  properties: z.record(z.string(), z.unknown()).catch({}),
});
type Entity = z.output<typeof entity>;

const valuesOf = ({ properties }: Entity, ...names: string[]) =>
  names.flatMap((name): unknown => properties[name] ?? []);
const textsOf = (of: Entity, ...names: string[]) =>
  valuesOf(of, ...names).filter((value) => typeof value === 'string');

function entityOn(line: string): Entity | undefined {
  try {
    return entity.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function entitiesIn(listing: Listing, { name, content }: ListFile) {
  const lines = decodeText(content).split('\n');
  return lines.flatMap((line, at) => {
    if (line.trim() === '') return [];
    const [where, found] = [`Line ${at + 1} of ${name}`, entityOn(line)];
    if (found) return { ...found, where, isDamaged: false };
    if (at === lines.length - 1) throw new Unreadable(`the last line of ${name} is cut short`);
    const [id, caption] = ['id', 'caption'].map(
      (key) => new RegExp(`"${key}":\\s*"([^"]+)"`).exec(line)?.[1],
    );
    listing.note(
      where,
      'It is not valid JSON',
      caption ? 'Screened by its caption' : 'Left out: no name could be read',
    );
    return caption ? { ...entity.parse({ id, caption, schema: 'LegalEntity' }), where, isDamaged: true } : [];
  });
}

function targetsInJson(listing: Listing, file: ListFile): Target[] {
  const entities = entitiesIn(listing, file);
  // A sanction or a passport is an entity too: within its holder's, or on a line of its own that names the holder.
  const attached = new Map<string, Entity[]>();
  for (const each of entities)
    for (const id of textsOf(each, 'entity', 'holder')) attached.set(id, [...(attached.get(id) ?? []), each]);

  return entities.flatMap((each) => {
    const [names, topics] = [textsOf(each, 'name', 'alias', 'previousName'), textsOf(each, 'topics')];
    if (!each.target && (topics.every((topic) => HARMLESS.test(topic)) || names.length === 0)) return [];
    if (textsOf(each, 'entity', 'holder').length > 0) return [];
    const nested = valuesOf(each, 'sanctions', 'identification').flatMap(
      (value) => entity.safeParse(value).data ?? [],
    );
    const related = [...nested, ...(attached.get(each.id) ?? [])];
    const name = each.caption === each.schema ? '' : each.caption;
    return {
      ...each,
      name: name || (names[0] ?? ''),
      aliases: name ? names : names.slice(1),
      weakAliases: textsOf(each, 'weakAlias'),
      births: textsOf(each, 'birthDate'),
      countries: textsOf(each, 'nationality', 'citizenship', 'country', 'jurisdiction', 'flag'),
      identifiers: [...textsOf(each, ...NUMBERS), ...related.flatMap((paper) => textsOf(paper, 'number'))],
      sanctions: related
        .filter(({ schema }) => schema === 'Sanction')
        .map((sanction) => textsOf(sanction, 'program', 'authority')[0] ?? 'Sanctioned'),
      topics,
    };
  });
}

/** Any sign of a sanction or another risk outweighs public office. The CSV has no topics, so its sources decide. */
function isOnlyPep({ sanctions, topics, datasets, isDamaged }: Target, arePeps: boolean): boolean {
  if (sanctions.length > 0 || isDamaged) return false;
  if (topics.length > 0)
    return (
      topics.some((topic) => OFFICE.test(topic)) &&
      topics.every((topic) => OFFICE.test(topic) || HARMLESS.test(topic))
    );
  const titles = datasets
    .map((title) => title.replaceAll('_', ' '))
    .filter((title) => !SOURCE_OF_DETAILS.test(title));
  if (titles.some((title) => SOURCE_OF_RISKS.test(title))) return false;
  return arePeps || (titles.length > 0 && titles.every((title) => SOURCE_OF_OFFICES.test(title)));
}

function addTarget(listing: Listing, target: Target, arePeps: boolean): void {
  const { where, id, schema, name, topics, sanctions } = target;
  listing.add(where, {
    id,
    kind: schema === 'LegalEntity' ? 'unknown' : listing.kindOf(where, schema),
    name,
    aliases: [...new Set(target.aliases)].filter((alias) => alias !== name),
    weakAliases: target.weakAliases,
    births: listing.birthsOf(where, ...target.births.map((birth) => birth.replace(/^(\d{4})-\d\d$/, '$1'))),
    countryCodes: target.countries.map((code) => code.toUpperCase()).filter(isCountry),
    idNumbers: target.identifiers,
    programme: target.datasets.toSorted().join(', '),
    remarks: [...new Set([...sanctions, ...topics])].sort().join('; '),
    isPep: isOnlyPep(target, arePeps),
  });
}

/** `arePeps` says that the files were given as lists of politically exposed persons. */
export async function readOpenSanctions(
  files: readonly ListFile[],
  { arePeps }: { arePeps: boolean },
): Promise<ParsedList> {
  const listing = new Listing();
  const seen = new Set<string>();
  for (const file of files) {
    const isJson = /^\s*\{/.test(decodeText(file.content.subarray(0, 64)));
    const targets = isJson ? targetsInJson(listing, file) : await targetsInCsv(listing, file);
    for (const target of targets.filter(({ schema }) => !NOT_PARTIES.test(schema))) {
      // Datasets overlap, and each says its own things of a person, so the same id in a later file is no slip.
      const id = seen.has(target.id)
        ? `${target.id} ${target.datasets.toSorted()[0] ?? file.name}`
        : target.id;
      addTarget(listing, { ...target, id }, arePeps);
    }
    for (const { id } of targets) if (id !== '') seen.add(id);
  }
  return listing.finish();
}
