// The fixed parts of a workbook. Its sheets are streamed in xlsx.ts.
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const FIRST_OWN_FORMAT = 164;

export const XLSX_TYPE = `${TYPE}.sheet`;
export const MAX_DECIMALS = 8;

/** Indexes of cell styles. A number's is `number` plus its decimals. */
export const STYLE = { header: 1, text: 2, date: 3, moment: 4, number: 5 };

const FORMATS = [
  '@',
  'yyyy-mm-dd',
  'yyyy-mm-dd hh:mm:ss',
  ...Array.from({ length: MAX_DECIMALS + 1 }, (_, decimals) => `#,##${(0).toFixed(decimals)}`),
];

const each = <Item>(items: readonly Item[], write: (item: Item, index: number) => string) =>
  items.map(write).join('');

const font = (extra: string) => `<font>${extra}<sz val="11"/><name val="Calibri"/></font>`;
const style = (format: number, fontId: number) =>
  `<xf numFmtId="${format}" fontId="${fontId}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;

const STYLES = `<styleSheet xmlns="${MAIN}">
<numFmts count="${FORMATS.length}">${each(FORMATS, (code, index) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + index}" formatCode="${code}"/>`)}</numFmts>
<fonts count="2">${font('')}${font('<b/>')}</fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${FORMATS.length + 2}">${style(0, 0)}${style(0, 1)}${each(FORMATS, (_, index) => style(FIRST_OWN_FORMAT + index, 0))}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

export function sheetStart(columnCount: number): string {
  return `${DECLARATION}<worksheet xmlns="${MAIN}">
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols><col min="1" max="${Math.max(1, columnCount)}" width="21" customWidth="1"/></cols><sheetData>`;
}

export const SUMMARY_START = `${DECLARATION}<worksheet xmlns="${MAIN}">
<cols><col min="1" max="2" width="44" customWidth="1"/><col min="3" max="3" width="21" customWidth="1"/></cols><sheetData>`;

export const SHEET_END = '</sheetData></worksheet>';

/** Every file of the package apart from the sheets, by path. */
export function partsFor(names: readonly string[]): [path: string, xml: string][] {
  const numbers = names.map((_, index) => index + 1);
  const relation = (id: string, kind: string, target: string) =>
    `<Relationship Id="${id}" Type="${RELATIONS}/${kind}" Target="${target}"/>`;
  const relations = (xml: string) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${xml}</Relationships>`;
  const override = (path: string, kind: string) =>
    `<Override PartName="/xl/${path}.xml" ContentType="${TYPE}.${kind}+xml"/>`;

  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${override('workbook', 'sheet.main')}${override('styles', 'styles')}${each(numbers, (n) => override(`worksheets/sheet${n}`, 'worksheet'))}</Types>`,
    '_rels/.rels': relations(relation('book', 'officeDocument', 'xl/workbook.xml')),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${each(numbers, (n) => `<sheet name="${names[n - 1]}" sheetId="${n}" r:id="rId${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(
      each(numbers, (n) => relation(`rId${n}`, 'worksheet', `worksheets/sheet${n}.xml`)) +
        relation('styles', 'styles', 'styles.xml'),
    ),
    'xl/styles.xml': STYLES,
  };
  return Object.entries(parts).map(([path, xml]) => [path, DECLARATION + xml]);
}
