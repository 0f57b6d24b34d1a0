import { beforeAll, expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { readMoveFile } from '#gateway/modules/services/moving-in/read-file';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { csvOf } from '../../support/spreadsheets';
import { upload } from '../../support/uploads';

const desk = useDesk();
let admin;
beforeAll(async () => ({ admin } = await newClient(desk)));

const rowsOf = async (file) => (await upload(admin, 'payment/batches/preview', file)).data.rows;
const OTHER = expect.stringMatching(/Amount.*other than the row's/);
const amountsOf = (rows) => rows.map((row) => row.amount ?? row.errors.find((each) => /Amount/.test(each)));

test('a sign beside an amount must be one that its currency goes by', async () => {
  const agreeing = {
    AUD: ['$500', 'A$500', 'AU$ 500', '500 $', '$500 AUD'],
    NZD: ['$500', 'NZ$500'],
    SGD: ['S$500'],
    EUR: ['€500', '500 €'],
    CNY: ['¥500', '￥500', 'CN¥500', 'RMB 500'],
  };
  const disagreeing = {
    AUD: ['US$500', '€500', 'NZ$20', '£20', '500 €', '¥500', '₿1', 'US$500 AUD', 'AUD 500 USD', 'ＵＳＤ 500'],
    USD: ['A$500', 'HK$500', 'S$500'],
    EUR: ['$500'],
    JPY: ['CN¥500'],
  };
  const read = async (cases) =>
    amountsOf(
      await rowsOf(
        csvOf([
          ['Payee', 'Currency', 'Amount'],
          ...Object.entries(cases).flatMap(([code, amounts]) => amounts.map((each) => ['Acme', code, each])),
        ]),
      ),
    );
  expect(await read(agreeing)).toEqual(Array(14).fill('500.00'));
  expect(await read({ JPY: ['¥500'] })).toEqual(['500']);
  expect(await read(disagreeing)).toEqual(Array(15).fill(OTHER));
});

test.each([
  ['Amount (US$)', OTHER],
  ['Amount €', OTHER],
  ['Amount (usd)', OTHER],
  ['Amount ($)', '500.00'],
  ['Amount (incl GST)', '500.00'],
])('so must one in the heading %s', async (heading, expected) => {
  expect(amountsOf(await rowsOf(`Payee,Currency,${heading}\nAcme,AUD,$500\n`))).toEqual([expected]);
});

test("and one that a workbook's format shows", async () => {
  const formats = [
    ['[$USD] #,##0.00', OTHER],
    ['[$€-407]#,##0.00', OTHER],
    ['"US$"#,##0', OTHER],
    ['#,##0.00\\ "kr"', OTHER],
    ['_-[$£-809]* #,##0.00_-;\\-[$£-809]* #,##0.00_-;_-[$£-809]* "-"??_-;_-@_-', OTHER],
    ['[$$-C09]#,##0.00', '500.00'],
    ['"$"#,##0.00;[Red]\\-"$"#,##0.00', '500.00'],
    ['[$AUD]\\ #,##0.00', '500.00'],
    ['[$-407]#,##0.00', '500.00'],
  ];
  const rows = await rowsOf(
    await writeXlsx([
      ['Payee', 'Currency', 'Amount'],
      ...formats.map(([format]) => ['Acme', 'AUD', { value: 500, format, type: Number }]),
    ]).toBuffer(),
  );
  expect(amountsOf(rows)).toEqual(formats.map(([, expected]) => expected));
  // Saving the row as its editor shows it does not lose the sign.
  expect(rows[1].values.amount).toBe('€ 500');
});

const SPLIT = expect.stringMatching(/comma/);

test.each([
  ['Reference', '12,500', SPLIT],
  ['Reference', '12,500.00 AUD', SPLIT],
  ['Reference', '$12,500 aud', SPLIT],
  ['Reference', '99,50', SPLIT],
  ['Reference', '1 250,5', SPLIT],
  ['Reference,Invoice number', '1,25,000', SPLIT],
  ['Notes', '12,500.00', SPLIT],
  ['Reference', '12.00,500', '12.00'],
  ['Reference', '12,5001', '12.00'],
  ['Reference', '12,15 MAY', '12.00'],
  ['Bank code', '12,004', '12.00'],
])('before %s, a row that ends in %s is never read as a smaller amount', async (after, end, expected) => {
  expect(amountsOf(await rowsOf(`Payee,Currency,Amount,${after}\nAcme,AUD,${end}\n`))).toEqual([expected]);
});

test('opening balances are read with the same care', async () => {
  const ends = ['US$500,', '12,500', '$500,Checked', '12.00,500'];
  const content = Buffer.from(
    ['Client,Currency,Balance,Notes', ...ends.map((end) => `C1,AUD,${end}`)].join('\n'),
  );
  const { rows } = await readMoveFile(
    [{ name: 'a.csv', contentType: 'text/csv', content }],
    'balances',
    undefined,
  );
  expect(rows.map(({ problems }) => problems.get('amount'))).toEqual([
    expect.stringMatching(/other than the row's/),
    SPLIT,
    undefined,
    undefined,
  ]);
});
