// Small invented lists, in their publishers' formats.
import writeXlsxFile from 'write-excel-file/node';

const NONE = '-0- ';
const FAMILIES = [
  'Arkwell',
  'Brontavi',
  'Cazmir',
  'Dovrenko',
  'Eskaroth',
  'Fenlowe',
  'Gharzani',
  'Hollvik',
  'Ixtaban',
  'Jorvalen',
  'Kestrano',
];

export const sdnRow = (id, name, type, remarks) =>
  [
    id,
    `"${name}"`,
    type ? `"${type}"` : NONE,
    '"DEMO] [TEST"',
    ...Array(7).fill(NONE),
    remarks ? `"${remarks}"` : NONE,
  ].join(',');
const csv = (rows) => `${rows.join('\r\n')}\r\n\x1a`;

/** Thirteen entries, less those in `without`, and with `more` as organisations. */
export function ofacFiles({ without = [], more = [], born = '09 Mar 1971' } = {}) {
  const kept = (rows) => rows.filter((row) => !without.includes(parseInt(row)));
  const entries = [
    sdnRow(
      1,
      'MORVATH, Casimir Leon',
      'individual',
      `DOB ${born}; nationality Belarus; Passport MP4417290 (Belarus); a.k.a. 'THE HERON'.`,
    ),
    sdnRow(2, 'SÉLVANE STAR', 'vessel', 'Vessel Registration Identification IMO 9000001.'),
    ...FAMILIES.map((family, at) => sdnRow(10 + at, `${family.toUpperCase()} ORDNANCE, S.A.`)),
    ...more.map((name, at) => sdnRow(100 + at, name)),
  ];
  return {
    'sdn.csv': csv(kept(entries)),
    'alt.csv': csv(
      kept([`1,1,"aka","MORWAT, Kazimierz",${NONE}`, `10,2,"fka","ARKWELL CANNON WORKS",${NONE}`]),
    ),
    'add.csv': csv(kept([`10,1,"1 Quay Road","Colon","Panama",${NONE}`])),
  };
}

export function unXml(generated = '2026-06-01', extra = '') {
  return `<?xml version="1.0" encoding="UTF-8"?>
<CONSOLIDATED_LIST dateGenerated="${generated}T00:00:00Z">
  <INDIVIDUALS><INDIVIDUAL>
    <DATAID>1</DATAID><FIRST_NAME>SAMER</FIRST_NAME><SECOND_NAME>AL-NAWFALI</SECOND_NAME><UN_LIST_TYPE>Demo</UN_LIST_TYPE>
    <REFERENCE_NUMBER>XXi.001</REFERENCE_NUMBER><NAME_ORIGINAL_SCRIPT>سامر النوفلي</NAME_ORIGINAL_SCRIPT>
    <NATIONALITY><VALUE>Syrian Arab Republic</VALUE></NATIONALITY>
    <INDIVIDUAL_ALIAS><QUALITY/><ALIAS_NAME/></INDIVIDUAL_ALIAS>
    <INDIVIDUAL_DATE_OF_BIRTH><FROM_YEAR>1966</FROM_YEAR><TO_YEAR>1968</TO_YEAR></INDIVIDUAL_DATE_OF_BIRTH>
    <INDIVIDUAL_DOCUMENT><NUMBER>0012345678</NUMBER></INDIVIDUAL_DOCUMENT>
  </INDIVIDUAL></INDIVIDUALS>
  <ENTITIES><ENTITY>
    <DATAID>2</DATAID><FIRST_NAME>TALVERN &amp; OSK FREIGHT${extra}</FIRST_NAME><REFERENCE_NUMBER>XXe.001</REFERENCE_NUMBER>
  </ENTITY></ENTITIES>
</CONSOLIDATED_LIST>
`;
}

/** A later edition's columns, in another order. */
const DFAT_ROWS = [
  [
    'Reference',
    'Name of Individual or Entity',
    'Type',
    'Name Type',
    'Alias Strength',
    'Citizenship',
    'Date of Birth',
    'IMO Number',
    'Committees',
  ],
  [
    7,
    'Oleg Zhurvanov',
    'individual',
    'Primary name',
    '',
    'Russian',
    'a) 4 May 1960 b) 1961',
    '',
    'Autonomous (Demo)',
  ],
  ['7a', 'Олег Журванов', 'Individual', 'Original Script', '', 'Russian', '', '', 'Autonomous (Demo)'],
  ['7b1', 'Old Crane', 'Individual', 'AKA', 'Weak', 'Russian', '', '', 'Autonomous (Demo)'],
  [8, 'Polar Tarn', 'Vessel', 'Primary Name', '', '', '', 9000002, 'Autonomous (Demo)'],
];

export const dfatXlsx = () =>
  writeXlsxFile(DFAT_ROWS.map((row) => row.map((value) => ({ value })))).toBuffer();

const cellsOf = (rows) => rows.map((row) => row.map((value) => (value === '' ? null : { value })));
const workbookOf = (sheets) =>
  writeXlsxFile(Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: cellsOf(rows) }))).toBuffer();

const rowsOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));

/** A legend, a firm named under First name, a class of assets, a total, and sheets that name nobody. */
export const nzRussiaXlsx = (more = {}) =>
  workbookOf({
    'Russia Sanctions Register': rowsOf(`
      Russia Sanctions Register
      Key|Yes means that the measure applies
      Type|Unique Identifier|First name|Middle name(s)|Last name|Name of Asset|DOB|Alias/Alternate Spellings|Citizenship|Citizenship 2|Passport Number|Sanction Status
      Individual|IND-1|Arkady|Lvovich|Tessarov||04/05/1960|Arkadii Tesarov; Arkadiy Tessaroff|Russia|Cyprus|7201449801|Sanctioned
      Indiividual|IND-2|Vera||Olmetskaya||Unknown||Russia|||Sanctioned
      Individual|IND-3|Gleb||Former||||Russia|||Revoked
      Bank|BAN-1|Severtorg Bank||||||Russia|||Sanctioned
      Asset|AST-1||||Government ships||||||Sanctioned
      Total|5`),
    Ships: rowsOf(`
      Type|Unique Identifier|IMO Number|Name of Ship as of Date of Sanction|Alias/Alternate Names
      Ship|SHP-1|9000003|Boreal Tern|Tern One`),
    'Trade measures': rowsOf('HS code|Description\n7108|Gold'),
    ...more,
  });

export const nzTerroristsXlsx = () =>
  workbookOf({
    Individuals: [
      ['ID', 'LastName', 'Name_1', 'Name_2', 'DOB_1', 'Nationality_1', 'Passport_1'],
      [
        2,
        'HARZANI',
        'Qadir',
        'Nasim',
        '1972',
        'Afghan',
        'Afghanistan OR 801234, issued 12/03/2004; D0009871',
      ],
      [2.01, 'HARZANEE', 'Kader', '', '', '', ''],
    ],
    Organisations: [
      ['ID', 'Name'],
      [2, 'Dunmarrow Relief Trust'],
    ],
    'UNSCR 1373': [
      ['NZ UNSCR 1373 ID CODE', 'Name', 'Acronym', 'Location'],
      [1, 'Ashen Banner Front', '', 'Peru'],
      ['1. 01', 'Frente Bandera Ceniza', '', ''],
      [2, 'Corwin Blayde Tasker, DOB 27 March 1988', '', ''],
    ],
    'UNSCR 1373 Expirations': [
      ['NZ UNSCR 1373 ID CODE', 'Name'],
      [9, 'Lapsed Vanguard League'],
    ],
  });

export const OPEN_SANCTIONS_CSV = `"id","schema","name","aliases","birth_date","countries","addresses","identifiers","sanctions","phones","emails","dataset"
"Q1","Person","Marisol Etxandi","Marisol Echandi;Марисоль Эчанди","1969-02","es;ar","","","","","","Wikidata Politically Exposed Persons"
"Q2","Person","Ruslan Temirgaz","","1958-11-30","kz","","N0441872","Asset freeze - 2024-03-01","","","Wikidata Politically Exposed Persons;EU Financial Sanctions Files"
"Q3","LegalEntity","Ostrava Drift Holding","","","cz","","","","","","World Bank Debarred Providers"
"W1","CryptoWallet","1BoatSLRHtKNngkdXEeobR76b53LETtpyT","","","","","","","","","EU Financial Sanctions Files"
`;
