import fs from 'node:fs';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { Decimal } from '#shared/money/money';
import { readStatements } from './read.js';
import { check } from './statement.js';

const read = (content, reading = {}) =>
  readStatements(Buffer.from(content), { currencyCode: 'AUD', ...reading });

const MT940 = `{1:F01SBOXAU20AXXX0000000000}{4:
:20:DAY1
:25:062000/55201100
:60F:C251229AUD1000,
:61:2601011230RC204,88NTRFPY-7K3M9QXB-1//B77
:86:/BENM//NAME/Café Ze
phyr/REMI/Beans
:61:250230C10,5NMSCNONREF
:86:Interest at
:12:30
:62F:C260101AUD805,62
-}`;

const BAI2 = `01,BANK,US,260102,0800,1,,,2/
02,US,BANK,1,260101,,JPY,2/
03,777,,010,+5000,,,100,300,1,S,100,100,100/
88,015,5100,,/
16,195,300,V,260105,,B1,INV9,Paid 12/03, with thanks
88,second line
16,890,,,,,A message
16,495,200,D,2,0,100,1,100,B2,,/
49,0,6/
98,0,1,8/
99,0,1,10/`;

const CAMT = `<?xml version="1.0"?><c:Document xmlns:c="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt>
<Acct><Id><Othr><Id>0055201100</Id></Othr></Id></Acct>
<Bal><Tp><CdOrPrtry><Cd>OPBD</Cd></CdOrPrtry></Tp><Amt Ccy="KWD">1</Amt><CdtDbtInd>DBIT</CdtDbtInd></Bal>
<Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="KWD">.234</Amt><CdtDbtInd>CRDT</CdtDbtInd></Bal>
<Ntry><Amt Ccy="KWD">1.234</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><BookgDt><DtTm>2026-01-02T23:00:00+03:00</DtTm></BookgDt>
<NtryDtls><TxDtls><Refs><EndToEndId>NOTPROVIDED</EndToEndId></Refs><RltdPties><Dbtr><Pty><Nm>Café &amp; Co</Nm></Pty></Dbtr></RltdPties><RmtInf><Ustrd>DP-1</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>
<Ntry><Amt Ccy="KWD">9</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>PDNG</Cd></Sts></Ntry>
</Stmt></BkToCstmrStmt></c:Document>`;

const CSV = `Statement for January
Date;Description;Debit;Credit;Balance
15/01/2026;Café fee;6,76;;2.227,80
02/01/2026;DP-1;;1.234,56;2.234,56
01/01/2026;Opening balance;;;1.000,00`;

const SAMPLES = Object.entries({ MT940, BAI2, CAMT, CSV });

test('MT940 reverses RC, takes the entry date back over the new year, and reads 30 February as the 28th', async () => {
  expect(await read(MT940)).toMatchObject([
    {
      account: '062000/55201100',
      entries: [
        {
          amount: '-204.88',
          valueDate: '2026-01-01',
          entryDate: '2025-12-30',
          reference: 'PY-7K3M9QXB-1',
          bankReference: 'B77',
          counterparty: 'Café Zephyr',
        },
        { amount: '10.50', valueDate: '2025-02-28', reference: 'Interest at :12:30' },
      ],
    },
  ]);
});

test("BAI2 follows the currency's decimals and each funds type", async () => {
  expect(await read(BAI2)).toMatchObject([
    {
      currencyCode: 'JPY',
      openingBalance: '5000',
      closingBalance: '5100',
      entries: [
        { amount: '300', valueDate: '2026-01-05', reference: 'INV9' },
        { amount: '-200', bankReference: 'B2' },
      ],
    },
  ]);
});

test('camt.053.001.08 leaves pending entries out', async () => {
  expect(await read(CAMT)).toMatchObject([
    {
      account: '0055201100',
      openingBalance: '-1.000',
      closingBalance: '0.234',
      entries: [{ amount: '1.234', valueDate: '2026-01-02', reference: 'DP-1', counterparty: 'Café & Co' }],
    },
  ]);
});

test('thousands of escaped characters are not mistaken for an entity attack', async () => {
  expect((await read(CAMT.replace('DP-1', '&amp;'.repeat(20_000))))[0].entries[0].reference).toHaveLength(
    20_000,
  );
});

test('a table that runs newest first takes its balances from the right ends', async () => {
  expect(await read(CSV)).toMatchObject([
    {
      openingBalance: '1000.00',
      closingBalance: '2227.80',
      entries: [{ amount: '-6.76' }, { amount: '1234.56', valueDate: '2026-01-02' }],
    },
  ]);
  expect(
    (
      await read(
        'Date,Amount\n2026-01-02,(5.00)\n2026-01-02,5.00-\n2026-01-02,5.00 DR\n2026-01-02,-$5\n2026-01-02,5 CR',
      )
    )[0].entries.map((entry) => entry.amount),
  ).toEqual(['-5.00', '-5.00', '-5.00', '-5.00', '5.00']);
});

test.each([
  ['Date,Type,Amount', 'D,DR,5', 'D,CR,7'],
  ['Date,Kind,Amount', 'D,Debit,5', 'D,Credit,7'],
  ['Date,DR/CR,Amount', 'D,Out,5', 'D,Deposit,7'],
  ['交易日期,借贷标志,金额', 'D,借,5', 'D,贷,7'],
  ['Date,Type,Amount', 'D,Fee,-5', 'D,Debit,7'],
  ['Date,Amount', 'D,–5', 'D,7CR'],
  ['Date,Amount', 'D,5DR', 'D,AUD 7'],
  ['Date,Withdrawal,Deposit', 'D,5,-', 'D,-,7', 'Total,5,7'],
  ['Date,Amount,Status', 'D,9,Pending', 'D,-5,Posted', 'D,7,Posted'],
  [
    'Date,Details,Amount,Balance',
    'D,Opening balance,10,10',
    'D,Total,-5,5',
    'D,Opening balance,7,12',
    'D,Closing balance,12,12',
  ],
])('a table headed %s has 5 out and 7 in: %s', async (header, ...rows) => {
  const [{ entries }] = await read(
    [header, ...rows.map((row) => row.replace(/^D/, '2026-01-02'))].join('\n'),
  );
  expect(entries.map((entry) => entry.amount)).toEqual(['-5.00', '7.00']);
});

test.each(['Date,Amount (USD)\n2026-01-02,5', 'Date,Amount\n2026-01-02,-5 USD'])(
  "a table that names its currency is not read in the account's: %#",
  async (content) => expect(await read(content)).toMatchObject([{ currencyCode: 'USD' }]),
);

test.each(SAMPLES)('%s reads the same however it was saved', async (_, text) => {
  const saved = [
    `\uFEFF${text}`,
    text.replaceAll('\n', '\r\n'),
    iconv.encode(text, 'utf16le', { addBOM: true }),
    iconv.encode(text, 'windows-1252'),
    `\n${text}\n\n`,
  ];
  for (const content of saved) expect(await read(content)).toEqual(await read(text));
});

test.each([
  [MT940.replace('RC204,88', 'X204,88'), 'line 5 is not an entry'],
  [MT940.replace(/:62F.*/, ''), 'line 4 opens a statement that has no closing balance'],
  [BAI2.replace(/49,[^]*/, ''), 'line 3 opens an account that has no trailer'],
  [CAMT.replace('1.234', '1,234'), 'entry 1 of statement 1 has no readable amount'],
  [CAMT.replace('<c:Doc', '<!DOCTYPE a [<!ENTITY b "c">]><c:Doc'), 'document type'],
  [CSV.replace('15/01', '03/01'), 'line 3 has a date that could be day first or month first'],
  ['Dear customer, hello', 'it is not camt.053, MT940 or BAI2'],
  ['Date,Amount', 'has no rows under columns headed Date'],
  [' \n', 'it is empty'],
  ['Date,Amount\n2026-01-02,1-2', 'line 2 has an unreadable amount: 1-2'],
  ['Date,Type,Amount\n2026-01-02,DR,5\n2026-01-02,Fee,1', 'line 3 is marked "Fee"'],
  ['Date,Amount,Currency\n2026-01-02,USD 5,AUD', 'line 2 names both AUD and USD'],
  ['Date,Amount,Currency\n2026-01-02,US$5,AUD', 'line 2 has an amount that is marked as another currency'],
  ['Date,Credit €,Debit €,Currency\n2026-01-02,5,,AUD', 'marked as another currency than AUD'],
  ['Date,Spent,Credit,Balance\n2026-01-02,5,,10\n2026-01-02,,7,17', 'no column is headed as the debits'],
  ['Date,Details,Amount\n2026-01-02,Closing balance,5', 'line 2 looks like a balance'],
])('what cannot be read is refused with its place and cause: %#', async (content, cause) => {
  expect(await read(content)).toContain(cause);
});

test('a statement that does not add up, or does not follow the last, says by how much', async () => {
  const statements = await read(`${MT940}\n${MT940.replace('805,62', '805,60')}`);
  expect(check(statements).map(({ difference, gap }) => [difference, gap])).toEqual([
    ['0.00', null],
    ['-0.02', '194.38'],
  ]);
});

test.each(SAMPLES)('a damaged %s file is read or refused, and never crashes', async (_, text) => {
  const edit = fc.tuple(
    fc.nat(text.length),
    fc.nat(12),
    fc.oneof(
      fc.string({ maxLength: 4 }),
      fc.constantFrom('\n', ',', '/', '9'.repeat(30), ':61:', '\n88,', '<', '-', '\0'),
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
      const result = await read(
        edits.reduce(
          (damaged, [at, length, inserted]) => damaged.slice(0, at) + inserted + damaged.slice(at + length),
          text,
        ),
      );
      if (typeof result === 'string')
        return void expect(result).toMatch(/line \d|statement|XML|type|camt|row|text|entries|empty/);
      for (const { amount, valueDate } of check(result).flatMap((each) => each.entries))
        expect(`${amount} ${valueDate}`).toMatch(/^-?\d+(\.\d+)? \d{4}-\d\d-\d\d$/);
    }),
    { seed: 7, numRuns: 400 },
  );
});

const folder = `${process.env.REFERENCE_DATA}/banking/statements`;

describe.skipIf(!process.env.REFERENCE_DATA)("banks' own files", () => {
  test('give the balances, counts and sums that were counted independently', async () => {
    const sum = (entries, sign) =>
      entries
        .reduce(
          (total, { amount }) => (Math.sign(Number(amount)) === sign ? total.plus(amount) : total),
          Decimal(0),
        )
        .abs()
        .toFixed(2);
    for (const [name, expected] of Object.entries(
      JSON.parse(fs.readFileSync(`${folder}/expected.json`, 'utf8')),
    )) {
      const found = (await read(fs.readFileSync(`${folder}/${name}`))).map(
        ({ account, currencyCode, openingBalance, closingBalance, entries }) => ({
          account,
          currency: currencyCode,
          opening_balance: openingBalance,
          closing_balance: closingBalance,
          entry_count: entries.length,
          sum_credits: sum(entries, 1),
          sum_debits: sum(entries, -1),
        }),
      );
      expect(found, name).toEqual(expected);
    }
  });
});
