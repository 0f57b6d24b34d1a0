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

const sdnRow = (id, name, type, remarks) =>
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
