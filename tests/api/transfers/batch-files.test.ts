import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { beforeAll, expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { csvOf, HEADER, suppliers } from '../../support/spreadsheets';
import { upload } from '../../support/uploads';

const desk = useDesk();
let admin;
beforeAll(async () => ({ admin } = await newClient(desk)));

const ROWS = [
  [
    'Müller, O’Neil & Söhne',
    'DE',
    'EUR',
    '1234.56',
    'DE89370400440532013000',
    'COBADEFF',
    '2026-07-03',
    'Goods',
    '=1+1',
  ],
  ['Southern Freight', 'AU', 'AUD', '20.00', '00123456', '062000', '2026-07-21', 'Services', 'Bill "7"'],
];
const CLEAN = [HEADER, ...ROWS];
const READ = ROWS.map(
  ([beneficiaryName, , currencyCode, amount, accountNumber, , paymentDate, , reference]) => ({
    beneficiaryName,
    accountNumber,
    currencyCode,
    amount,
    paymentDate,
    reference,
    errors: [],
  }),
);

const withColumn = (name, values) => [
  HEADER,
  ...ROWS.map((row, index) => row.with(HEADER.indexOf(name), values[index])),
];
const preview = (content, query = '') => upload(admin, `payment/batches/preview${query}`, content);
const xlsxOf = (rows) =>
  writeXlsx(
    rows.map((cells) =>
      cells.map((value) => (value instanceof Date ? { value, format: 'dd/mm/yyyy' } : value)),
    ),
  ).toBuffer();

test.each([
  ['a clean file', () => csvOf(CLEAN)],
  ['semicolons and decimal commas', () => csvOf(withColumn('Amount', ['1.234,56', '20']), ';')],
  ['grouped amounts with signs', () => csvOf(withColumn('Amount', ['EUR 1,234.56', '$ 20']))],
  ['a byte order mark and CRLF', () => `\uFEFF${csvOf(CLEAN, ',', '\r\n')}`],
  ['UTF-16 with tabs', () => iconv.encode(csvOf(CLEAN, '\t'), 'utf16le', { addBOM: true })],
  ['Windows-1252', () => iconv.encode(csvOf(CLEAN), 'windows-1252')],
  [
    'a title, empty rows and a delimiter hint',
    () => `sep=;\n${csvOf([['June run, final'], [], HEADER, ['', '', ''], ROWS[0], [], ROWS[1]], ';')}`,
  ],
  [
    'other headings, order and letter case',
    () =>
      csvOf([
        ['REF', 'purpose', 'Date', 'BSB', 'account_no', ' AMOUNT ', 'ccy', 'Country', 'Payee'],
        ...withColumn('Currency', ['eur', 'Aud'])
          .slice(1)
          .map((row) => row.toReversed()),
      ]),
  ],
  ['country names', () => csvOf(withColumn('Country', ['germany', '澳大利亚']))],
  [
    'day-first dates that prove their order',
    () => csvOf(withColumn('Payment date', ['3/7/2026', '21/07/26'])),
  ],
  [
    'month-first dates that prove their order',
    () => csvOf(withColumn('Payment date', ['07/03/2026', '7/21/2026 0:00'])),
  ],
  ['dates in words', () => csvOf(withColumn('Payment date', ['3-Jul-26', 'Tuesday, July 21st, 2026']))],
  [
    'a workbook with its own numbers and dates',
    () =>
      xlsxOf([
        ['June run'],
        HEADER,
        ...ROWS.map((row) => row.with(3, Number(row[3])).with(6, new Date(row[6]))),
      ]),
  ],
])('%s reads the same', async (_, contentOf) => {
  expect((await preview(await contentOf())).data.rows).toMatchObject(READ);
});

test.each([
  ['Account number', '4.12644E+17', /scientific notation/],
  ['Bank code', '62000', /leading zeros/],
  ['Amount', '-20', /not a positive amount/],
  ['Amount', '20.005', /at most 2 decimals/],
  ['Amount', 'USD 20', /other than the row's/],
  ['Payment date', '2026-02-30', /not a date/],
  ['Payment date', '2026-06-15', /from today/],
  ['Country', 'Atlantis', /two-letter code/],
])(
  '%s "%s" is refused with its row and cause, and the row still shows what was read',
  async (column, value, cause) => {
    const { rows, totals } = (
      await preview(csvOf(withColumn(column, [ROWS[0][HEADER.indexOf(column)], value])))
    ).data;
    expect(rows[1]).toMatchObject({
      beneficiaryName: 'Southern Freight',
      errors: [expect.stringMatching(cause)],
    });
    expect(rows[1].errors[0]).toContain(`Row 3, ${column}`);
    expect(totals.map((total) => total.currencyCode)).toEqual(['EUR']);
  },
);

test('dates that could be read two ways are asked about, and the answer is stated', async () => {
  const file = csvOf(withColumn('Payment date', ['03/04/2027', '05/04/2027']));
  expect((await preview(file)).data).toMatchObject({ datesAmbiguous: true, dateOrder: null, totals: [] });
  expect((await preview(file, '?dateOrder=monthFirst')).data).toMatchObject({
    dateOrder: 'monthFirst',
    rows: [{ paymentDate: '2027-03-04', errors: [] }, { paymentDate: '2027-05-04' }],
  });
});

test('1,234 is read by what the other amounts show, and refused when they show nothing', async () => {
  const first = async (amounts) => (await preview(csvOf(withColumn('Amount', amounts), ';'))).data.rows[0];
  expect(await first(['1,234', '20.50'])).toMatchObject({ amount: '1234.00', errors: [] });
  expect(await first(['1.234', '20,50'])).toMatchObject({ amount: '1234.00', errors: [] });
  expect(await first(['1,234', '20'])).toMatchObject({
    amount: null,
    errors: [expect.stringMatching(/thousands or decimals/)],
  });
});

test('an unquoted comma in an amount is not read as a smaller amount', async () => {
  const file = `${csvOf([HEADER])}Southern Freight,AU,AUD,1,234.56,12345678,062000,,Goods,Bill\n`;
  expect((await preview(file)).data.rows[0].errors.join()).toMatch(/more cells than the header/);
});

test('a file with no header loses no row, and is read once its columns are chosen', async () => {
  const columns = [
    'beneficiaryName',
    'country',
    'currencyCode',
    'amount',
    'accountNumber',
    'bankCode',
    'paymentDate',
    'reason',
    'reference',
  ];
  expect((await preview(csvOf(ROWS))).data.rows.map((row) => row.errors.length > 0)).toEqual([true, true]);
  expect(
    (await preview(csvOf(ROWS), `?columns=${columns.map((field, index) => `${field}:${index}`)}`)).data.rows,
  ).toMatchObject(READ);
});

test('files that cannot be used each get a refusal that says why', async () => {
  const workbook = await xlsxOf(CLEAN);
  const bomb = zipSync({
    '[Content_Types].xml': Buffer.from(
      '<Types><Override ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>',
    ),
    'xl/a.xml': new Uint8Array(50e6),
  });
  expect((await preview(bomb)).detail).toMatch(/unpacks to more than/);
  expect((await preview(workbook.subarray(0, workbook.length - 40))).status).toBe(400);
  expect((await preview('%PDF-1.4\n')).code).toBe('wrongFileType');
  expect((await preview(csvOf([HEADER]))).code).toBe('noPaymentRows');
  expect((await preview(`${csvOf(CLEAN)}"Unclosed,AU\n`)).detail).toMatch(/row 4/);
  expect((await preview(csvOf([HEADER, ...suppliers(10_001)]))).code).toBe('tooManyRows');
  expect(await desk.query('select from batches')).toEqual([]);
});
