import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { csvOf, HEADER, suppliers } from '../../support/spreadsheets';
import { upload } from '../../support/uploads';

const desk = useDesk();
let admin;
beforeAll(async () => ({ admin } = await newClient(desk, { AUD: '50000' })));

const send = (path, file, { edits = {}, ...lines } = {}) =>
  upload(admin, `payment/batches${path}`, file, 'run.csv', { edits: JSON.stringify(edits), ...lines });
const rowsOf = async (file, changes?) => (await send('/preview', file, changes)).data.rows;
const [FIRST, SECOND, THIRD] = suppliers(3);

test('fixing one row leaves the error of another, whose split amount is never paid', async () => {
  const file = `Payee,Country,Currency,BSB,Account number,Amount\nAcme,AU,AUD,062000,12345678,12,500.00\nBirch,AU,AUD,62000,22345678,80.00\n`;
  const edits = { 3: { bankCode: '062000' } };
  expect(await rowsOf(file, { edits })).toMatchObject([
    {
      amount: null,
      values: { amount: '' },
      misaligned: 'Acme,AU,AUD,062000,12345678,12,500.00',
      errors: [expect.stringMatching(/more cells/)],
    },
    { amount: '80.00', errors: [] },
  ]);
  expect((await send('', file, { edits })).code).toBe('batchHasErrors');
  expect((await send('', file, { edits: { ...edits, 2: { beneficiaryName: 'Acme Ltd' } } })).code).toBe(
    'batchHasErrors',
  );

  const restated = {
    beneficiaryName: 'Acme',
    country: 'AU',
    currencyCode: 'AUD',
    bankCode: '062000',
    accountNumber: '12345678',
    amount: '12,500.00',
  };
  expect((await send('', file, { edits: { ...edits, 2: restated } })).data.totals).toMatchObject([
    { amount: '12580.00' },
  ]);
});

test.each(['12,500.00,', '12,500.00', '12,500,', '1.250,50,'])(
  'an empty last cell does not hide that %s was split',
  async (end) => {
    const file = `Payee,Country,Currency,BSB,Account number,Amount,Reference\nAcme,AU,AUD,062000,12345678,${end}\n`;
    expect(await rowsOf(file)).toMatchObject([{ amount: null, invalidFields: ['amount'] }]);
  },
);

test("no edit, and no row left out, changes the file's way of writing numbers and dates", async () => {
  const file = csvOf(
    [
      HEADER,
      FIRST.with(3, '1.250').with(6, '07/08/2026'),
      SECOND.with(3, '20,50').with(6, '07/21/2026'),
      THIRD.with(3, '10'),
    ],
    ';',
  );
  const asUploaded = { amount: '1250.00', paymentDate: '2026-07-08', cells: { amount: '1.250' }, errors: [] };
  for (const changes of [
    {},
    { leaveOut: '3' },
    { edits: { 3: { amount: '20.50', paymentDate: '2026-07-21' } } },
    { edits: { 4: { paymentDate: '21/07/2026' } } },
  ])
    expect((await rowsOf(file, changes))[0]).toMatchObject(asUploaded);
});

test('nor does an edit settle what the file left in doubt', async () => {
  const file = csvOf([HEADER, FIRST.with(3, '1,250').with(6, '07/08/2026'), SECOND.with(3, 'ten')], ';');
  const [first] = await rowsOf(file, { edits: { 3: { amount: '10.50', paymentDate: '21/07/2026' } } });
  expect(first).toMatchObject({ amount: null, invalidFields: ['amount', 'paymentDate'] });
});

test('edits that cannot be applied are refused by name', async () => {
  const file = csvOf([HEADER, FIRST]);
  expect((await send('/preview', file, { edits: { 9: { amount: '1' } } })).code).toBe('noSuchRow');
  expect((await send('/preview', file, { edits: { 2: { amont: '1' } } })).status).toBe(400);
  expect((await upload(admin, 'payment/batches/preview', file, 'run.csv', { edits: '{' })).errors).toEqual({
    edits: ['This is not JSON'],
  });
});

test("a workbook's identifiers are read as it shows them, and its amounts as it holds them", async () => {
  const shown = (value, format) => ({ value, format, type: Number });
  const file = await writeXlsx([
    [...HEADER, 'Postcode', 'Invoice number'],
    [
      ...FIRST.with(3, shown(1250.75, '0'))
        .with(4, shown(1234567, '000000000'))
        .with(5, shown(62000, '000-000')),
      shown(870, '0000'),
      shown(42, '"INV-"0000'),
    ],
    [
      ...SECOND.with(3, shown(20, '000000'))
        .with(4, shown(12345678, '#,##0.00'))
        .with(5, shown(12003, '000\\ 000')),
      '',
      shown(123456789012, '0.00E+00'),
    ],
  ]).toBuffer();
  expect(
    (await rowsOf(file)).map(({ values, errors }) => [
      values.amount,
      values.accountNumber,
      values.bankCode,
      values.postcode,
      values.invoiceNumber,
      errors,
    ]),
  ).toEqual([
    ['1250.75', '001234567', '062000', '0870', 'INV-0042', []],
    ['20.00', '12345678', '012003', '', '123456789012', []],
  ]);
});

test('a failed formula is an error, and never an empty date or a name', async () => {
  const parts = unzipSync(await writeXlsx([HEADER, FIRST.with(6, 111), SECOND.with(0, 111)]).toBuffer());
  const sheet = 'xl/worksheets/sheet1.xml';
  parts[sheet] = strToU8(
    strFromU8(parts[sheet]).replace(/<c (r="\w+")[^>]*><v>111</g, '<c $1 t="e"><v>#REF!<'),
  );
  expect((await rowsOf(zipSync(parts))).map((row) => row.errors)).toEqual([
    [expect.stringMatching(/Payment date "#REF!": A formula/)],
    [expect.stringMatching(/Beneficiary name "#REF!": A formula/)],
  ]);
});

const BANKS = ['BSB', 'Account number', 'SWIFT', 'IBAN', 'Sort code'];
const [GERMAN, BRITISH] = ['DE89370400440532013000', 'GB29NWBK60161331926819'];

test.each([
  ['AU AUD', ['062-000', '12345678', '', '', ''], '062000 12345678'],
  ['AU AUD', ['062-000', '12345678', 'CTBAAU2S', 'N/A', '-'], '062000 12345678'],
  ['AU AUD', ['62-000', '12345678', 'CTBAAU2S', '', ''], ['bankCode']],
  ['DE EUR', ['', '', 'COBADEFFXXX', GERMAN, ''], `COBADEFFXXX ${GERMAN}`],
  ['DE EUR', ['', '532013000', 'COBADEFFXXX', GERMAN, ''], `COBADEFFXXX ${GERMAN}`],
  ['DE EUR', ['', '99887766', 'COBADEFFXXX', GERMAN, ''], ['accountNumber']],
  ['GB GBP', ['', '31926819', 'NWBKGB2L', BRITISH, '60-16-13'], '601613 31926819'],
  ['GB USD', ['', '31926819', 'NWBKGB2L', BRITISH, '60-16-13'], `NWBKGB2L ${BRITISH}`],
  ['US USD', ['', '400918273', 'WLMTUS66', '', ''], 'WLMTUS66 400918273'],
])('for %s, local and overseas columns %j give %j, in either order', async (place, cells, expected) => {
  const table = [
    ['Supplier', 'Country', 'Currency', 'Amount', ...BANKS],
    ['Acme', ...place.split(' '), '10.00', ...cells],
  ];
  for (const file of [table, table.map((row) => row.toReversed())]) {
    const [{ values, invalidFields }] = await rowsOf(csvOf(file));
    expect(invalidFields.length > 0 ? invalidFields : `${values.bankCode} ${values.accountNumber}`).toEqual(
      expected,
    );
  }
});

test("a local sheet needs no country, and its amounts' heading gives or checks the currency", async () => {
  const header = ['Supplier name', 'BSB', 'Account no.', 'Amount (AUD)'];
  const row = ['Acme', '062-000', '12345678', '$1,250.00'];
  expect(await rowsOf(csvOf([header, row]))).toMatchObject([
    { currencyCode: 'AUD', values: { country: 'AU' }, errors: [] },
  ]);
  expect(
    (
      await rowsOf(
        csvOf([
          [...header, 'Currency'],
          [...row, 'USD'],
        ]),
      )
    )[0].invalidFields,
  ).toContain('amount');
});

test.each([
  ['INV-1001', []],
  ['2027/001', []],
  ['A.1_b 2', []],
  ['#1001', []],
  ['PO:4500', []],
  ['1001(a)', []],
  ['1001, 1002 & 1003', []],
  ['1001–1004', []],
  ['发票（2027）№12', []],
  ['=1+1', ['invoiceNumber']],
  ['--', ['invoiceNumber']],
])('the invoice number %s is wrong in %j, in a batch as in a payment', async (invoiceNumber, wrong) => {
  const [row] = await rowsOf(
    csvOf([
      [...HEADER, 'Invoice #'],
      [...FIRST, invoiceNumber],
    ]),
  );
  const single = await admin.send(
    'GET',
    `payment/payments/preview?${new URLSearchParams({ currencyCode: 'AUD', amount: '1', invoiceNumber })}`,
  );
  expect([row.invalidFields, Object.keys(single.errors ?? {})]).toEqual([wrong, wrong]);
});
