import { describe, expect, test } from 'vitest';
import {
  nzRussiaXlsx,
  nzTerroristsXlsx,
  ofacFiles,
  OPEN_SANCTIONS_CSV,
  sdnRow,
  unXml,
} from '../support/lists';
import { ListMatcher } from '#gateway/modules/compliance/screening/matcher/list-matcher';
import { readList } from '#gateway/modules/compliance/screening/formats/read-list';

const read = (source, files) =>
  readList(
    source,
    Object.entries(files).map(([name, content]) => ({ name, content: Buffer.from(content) })),
  );
const problemsOf = ({ oddRows }) => oddRows.map(({ where, problem }) => `${where}: ${problem}`);
const finds = ({ entries }, subject) => new ListMatcher(entries).screen(subject).length > 0;

const DFAT =
  'Reference,Name of Individual or Entity,Type,Name Type,Date of Birth\n1,Oleg Zhurvanov,Individual,Primary Name,1960\n';
const dfatWith = (rows) => ['dfat', { 'list.csv': `${DFAT}${rows}\n9,Polar Tarn,Vessel,Primary Name,\n` }];
const ofacWith = (file, row) => [
  'ofac',
  { ...ofacFiles(), [file]: ofacFiles()[file].replace('\r\n', `\r\n${row}\r\n`) },
];
const unWith = (inner) => [
  'un',
  { 'un.xml': unXml().replace('</INDIVIDUALS>', `<INDIVIDUAL>${inner}</INDIVIDUAL></INDIVIDUALS>`) },
];
const NAME = 'Orla Maeve Venmark';
const [NEAR, YOUNG] = [{ name: 'Orla Venmarc' }, { name: 'Orla Venmarc', birthDate: '1999-01-01' }];

describe('an odd row is reported, and still alerts', () => {
  test.each([
    ['no type', dfatWith(`2,${NAME},,Primary Name,`), /Row 3: It has no type/, NEAR],
    [
      'no type, on a firm',
      dfatWith('2,Venmark Trading,,Primary Name,'),
      /no type/,
      { name: 'VENMARK TRDG LLC' },
    ],
    ['an unknown type', dfatWith(`2,${NAME},Indvidual,Primary Name,`), /"Indvidual", is not known/, NEAR],
    ['an alias with no type', dfatWith(`1a,${NAME},,Alias,`), /has no type/, NEAR],
    [
      'an alias of another type',
      dfatWith('1a,Venmark Trading,Entity,Alias,'),
      /unlike its entry/,
      { name: 'Venmark Trdg' },
    ],
    ['an alias with no entry', dfatWith(`5a,${NAME},Individual,Alias,`), /no primary name/, NEAR],
    [
      'a date that does not exist',
      dfatWith(`2,${NAME},Individual,Primary Name,31/02/1961`),
      /not clear/,
      YOUNG,
    ],
    ['a date in words', dfatWith(`2,${NAME},Individual,Primary Name,about forty`), /not clear/, YOUNG],
    [
      'a blank name',
      dfatWith(`2,,Individual,Primary Name,\n2a,${NAME},Individual,Alias,`),
      /no primary name/,
      NEAR,
    ],
    [
      'a repeated reference',
      dfatWith(`1,${NAME},Individual,Primary Name,1999`),
      /repeats the reference 1/,
      YOUNG,
    ],
    ['no reference', dfatWith(`,${NAME},Individual,Alias,`), /no reference/, NEAR],
    [
      'a comma that is not quoted',
      dfatWith('2,VENMARK, Orla,Individual,Primary Name,1970'),
      /not known/,
      NEAR,
    ],
    [
      'a stray quotation mark',
      dfatWith(`2,"${NAME},Individual,Primary Name,`),
      /stray quotation/,
      { name: NAME },
    ],
    ['an unknown type at OFAC', ofacWith('sdn.csv', sdnRow(5, NAME, 'trust')), /"trust", is not known/, NEAR],
    ['a person with no type', ofacWith('sdn.csv', sdnRow(5, NAME, '', 'DOB 1970.')), /no type/, NEAR],
    ['a repeated number', ofacWith('sdn.csv', sdnRow(1, NAME, 'individual')), /repeats/, NEAR],
    ['a column too many', ofacWith('sdn.csv', `${sdnRow(5, NAME, 'individual')},new`), /13 columns/, NEAR],
    ['columns too few', ofacWith('sdn.csv', `5,"${NAME}"`), /2 columns/, NEAR],
    [
      'a quotation mark in a name',
      ofacWith('sdn.csv', sdnRow(5, 'VENMARK, Orla "Red" Maeve', 'individual')),
      /stray/,
      NEAR,
    ],
    [
      'an orphan alias',
      ofacWith('alt.csv', `999,9,"aka","${NAME}",-0-`),
      /entry 999, which SDN.CSV lacks/,
      NEAR,
    ],
    [
      'no name but a number',
      ofacWith('sdn.csv', sdnRow(5, '', 'individual', 'Passport XK771204.')),
      /no primary name/,
      { name: 'Anyone', idNumber: 'XK771204' },
    ],
    [
      'a bare & at the UN',
      unWith('<DATAID>8</DATAID><FIRST_NAME>Venmark & Orla</FIRST_NAME>'),
      /Line 10: It has a "&"/,
      { name: 'Venmark and Orla' },
    ],
    [
      'a bare < at the UN',
      unWith(`<DATAID>8</DATAID><FIRST_NAME>${NAME}</FIRST_NAME><COMMENTS1>Height < 170</COMMENTS1>`),
      /"<" that is not escaped/,
      NEAR,
    ],
    ['no reference at the UN', unWith(`<FIRST_NAME>${NAME}</FIRST_NAME>`), /no reference/, NEAR],
    [
      'only an alias at the UN',
      unWith(`<DATAID>8</DATAID><INDIVIDUAL_ALIAS><ALIAS_NAME>${NAME}</ALIAS_NAME></INDIVIDUAL_ALIAS>`),
      /no primary name/,
      NEAR,
    ],
    [
      'a broken line of JSON',
      [
        'openSanctions',
        {
          'e.json': `{"id": "a", "caption": "${NAME}", "sch\n{"id":"b","schema":"Vessel","caption":"Tern"}\n`,
        },
      ],
      /not valid JSON/,
      NEAR,
    ],
  ])('%s', async (_, [source, files], problem, subject) => {
    const list = await read(source, files);
    expect(problemsOf(list).join('\n')).toMatch(problem);
    expect(finds(list, subject)).toBe(true);
  });
});

test.each([
  [
    'mostly odd rows',
    dfatWith(Array.from({ length: 60 }, (_, at) => `${at + 10},Name ${at},x,Primary Name,`).join('\n')),
    /60 odd rows/,
  ],
  ['a last row that is cut', ['dfat', { 'list.csv': `${DFAT}2,Orla Ven` }], /cut short/],
  ['a cut inside quotation marks', ['dfat', { 'list.csv': `${DFAT}2,"Orla Ven` }], /not closed/],
  [
    'many aliases after its last entry',
    ofacWith('alt.csv', [1, 2, 3, 4, 5].map((at) => `90${at},9,"aka","Name",-0-`).join('\r\n')),
    /cut short or from another day/,
  ],
  [
    'a last line of JSON that is cut',
    ['peps', { 'e.json': '{"id":"b","schema":"Person","caption":"A B"}\n{"id":' }],
    /cut short/,
  ],
  [
    'aliases that stop early',
    [
      'ofac',
      { ...ofacFiles({ more: Array(60).fill('A FIRM') }), 'alt.csv': ofacFiles()['alt.csv'].slice(0, -1) },
    ],
    /ALT.CSV stops at entry 10/,
  ],
  ['the columns of another list', ['nzRussia', { 'list.csv': DFAT }], /Unique Identifier/],
])('a file with %s is refused', async (_, [source, files], cause) => {
  await expect(read(source, files)).rejects.toThrow(cause);
});

const ADVANCED = `<?xml version="1.0"?><Sanctions><DistinctParties><DistinctParty FixedRef="1"><Profile><Identity>
  <Alias LowQuality="false">${[
    ['MORVATH', 'Casimir'],
    ['МОРВАТ', 'Казимир'],
  ]
    .map((parts) =>
      parts
        .map((part) => `<DocumentedNamePart><NamePartValue>${part}</NamePartValue></DocumentedNamePart>`)
        .join(''),
    )
    .map((parts) => `<DocumentedName>${parts}</DocumentedName>`)
    .join('')}</Alias>
  </Identity></Profile></DistinctParty></DistinctParties></Sanctions>`;

test("OFAC's comments continue a remark in the middle of a word, and its XML adds names in other scripts", async () => {
  const remarks = `${'Linked To: A FIRM; '.repeat(52)}Passport QZ88231904; a.k.a. 'THE WREN'.`;
  const [, files] = ofacWith('sdn.csv', sdnRow(5, NAME, 'individual', remarks.slice(0, 1000)));
  const list = await read('ofac', { ...files, 'c.csv': `5,"${remarks.slice(1000)}"\r\n`, 'a.xml': ADVANCED });
  expect(list.oddRows).toEqual([]);
  expect(list.entries.slice(0, 2)).toMatchObject([
    { aliases: ['MORWAT, Kazimierz', 'МОРВАТ Казимир'] },
    { remarks, idNumbers: ['QZ88231904'], weakAliases: ['THE WREN'] },
  ]);
  await expect(read('ofac', { ...files, 'a.xml': ADVANCED.slice(0, -20) })).rejects.toThrow('cut short');
});

test("New Zealand's Russia register gives its people, banks and ships, past a huge sheet", async () => {
  const padding = Array.from({ length: 4500 }, () => Array(200).fill(1234567));
  const list = await read('nzRussia', { 'r.xlsx': await nzRussiaXlsx({ Padded: padding }) });
  expect(list.entries).toMatchObject([
    {
      id: 'IND-1',
      kind: 'person',
      name: 'Arkady Lvovich Tessarov',
      aliases: ['Arkadii Tesarov', 'Arkadiy Tessaroff'],
      births: ['1960-05-04'],
      countryCodes: ['RU', 'CY'],
      idNumbers: ['7201449801'],
    },
    { id: 'IND-2', kind: 'unknown', births: [] },
    { kind: 'organisation', name: 'Severtorg Bank' },
    { kind: 'vessel', name: 'Boreal Tern', idNumbers: ['9000003'] },
  ]);
  expect(problemsOf(list)).toEqual([
    expect.stringContaining('"Indiividual"'),
    'Sheet Padded: It is over 20 MB',
  ]);
});

test("New Zealand's terrorist designations are read from each sheet but the expired", async () => {
  expect(await read('nzTerrorists', { 'd.xlsx': await nzTerroristsXlsx() })).toMatchObject({
    oddRows: [],
    entries: [
      {
        id: 'IND-2',
        name: 'Qadir Nasim HARZANI',
        aliases: ['Kader HARZANEE'],
        births: ['1972'],
        countryCodes: ['AF'],
        idNumbers: ['OR 801234', 'D0009871'],
      },
      { id: 'ORG-2', name: 'Dunmarrow Relief Trust' },
      { name: 'Ashen Banner Front', aliases: ['Frente Bandera Ceniza'] },
      { kind: 'person', name: 'Corwin Blayde Tasker', births: ['1988-03-27'] },
    ],
  });
});

test.each(['openSanctions', 'peps'])(
  'in %s, a sanction or another risk outweighs public office',
  async (source) => {
    const exposed = ({ entries }) => entries.map(({ id, isPep = false }) => `${id} ${isPep}`);
    const csv = await read(source, { 'targets.simple.csv': OPEN_SANCTIONS_CSV });
    expect(exposed(csv)).toEqual(['Q1 true', 'Q2 false', 'Q3 false']);
    expect(csv).toMatchObject({
      oddRows: [],
      entries: { 0: { births: ['1969'], countryCodes: ['ES', 'AR'] } },
    });

    const person = (id, properties, target = true) => ({
      id,
      caption: `Name ${id}`,
      schema: 'Person',
      target,
      properties: { name: [`Name ${id}`], ...properties },
    });
    const lines = [
      person('minister', { topics: ['role.pep'] }),
      person('spouse', { topics: ['role.rca'] }, false),
      person('bystander', {}, false),
      person('banker', { topics: ['fin.bank', 'corp.public'] }, false),
      person('wanted', { topics: ['role.pep', 'wanted'] }),
      person('nested', {
        topics: ['role.pep'],
        sanctions: [{ schema: 'Sanction', properties: { program: ['Demo'] } }],
      }),
      person('linked', { topics: ['role.pep'] }),
      { id: 's', schema: 'Sanction', target: false, properties: { entity: ['linked'] } },
      {
        id: 'p',
        schema: 'Passport',
        target: false,
        properties: { holder: ['minister'], number: ['PA1234567'] },
      },
    ];
    const json = await read(source, {
      'entities.ftm.json': lines.map((line) => JSON.stringify(line)).join('\n'),
    });
    expect(exposed(json)).toEqual([
      'minister true',
      'spouse true',
      'wanted false',
      'nested false',
      'linked false',
    ]);
    expect(json).toMatchObject({ oddRows: [], entries: { 0: { idNumbers: ['PA1234567'] } } });
  },
);

test.each([
  ['openSanctions', 'Wikidata Politically Exposed Persons;Wikidata', true],
  ['openSanctions', 'Wikidata Politically Exposed Persons;Ransomwhere', undefined],
  ['peps', 'Members of the Regional Council', true],
  ['peps', 'Every Politician;US BIS Denied Persons List', undefined],
  ['peps', 'Every Politician;EU Consolidated Travel Bans', undefined],
])('in %s, someone from "%s" is only politically exposed: %s', async (source, titles, isPep) => {
  const { entries } = await read(source, {
    'a.csv': `id,schema,name,dataset\nQ1,Person,${NAME},"${titles}"\n`,
  });
  expect(entries[0].isPep).toBe(isPep);
});

test('a damaged row among politically exposed persons may hide a sanction, so it alerts as one', async () => {
  const csv = 'id,schema,name,sanctions\nQ1,Person,Orla Venmark,,Asset freeze\n';
  const json = '{"id": "a", "caption": "Orla Venmark", "prop\n';
  const { entries, oddRows } = await read('peps', { 'a.csv': csv, 'b.json': json });
  expect([entries.map(({ isPep }) => isPep), oddRows.length]).toEqual([[undefined, undefined], 2]);
});
