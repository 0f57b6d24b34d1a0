import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readStatements } from './read.js';
import { check } from './statement.js';

const read = (content) => readStatements(Buffer.from(content), { currencyCode: 'AUD' });
/** Nests a value in the elements of a path. */
const at = (path, inner = '') =>
  path.split('/').reduceRight((xml, name) => `<${name}>${xml}</${name}>`, inner);
const amount = (value, currency = 'AUD') => `<Amt Ccy="${currency}">${value}</Amt>`;
const signed = (value) => amount(value.replace('-', '')) + at('CdtDbtInd', value < 0 ? 'DBIT' : 'CRDT');
const balance = (code, value) =>
  at('Bal', at('Tp/CdOrPrtry/Cd', code) + signed(value) + at('Dt/Dt', '2026-03-16'));
const entry = (value, ...inner) =>
  at('Ntry', signed(value) + at('BookgDt/Dt', '2026-03-16') + at('AcctSvcrRef', 'B1') + inner.join(''));
const details = (...transfers) => at('NtryDtls', transfers.map((each) => at('TxDtls', each)).join(''));
const ACCOUNT = at('Acct', at('Id/Othr/Id', '55201100') + at('Ccy', 'AUD') + at('Ownr/Nm', 'Harbour FX'));
const file = (inner, path = 'Document/BkToCstmrStmt/Stmt') => at(path, ACCOUNT + inner);
const only = async (...given) => (await read(file(entry(...given))))[0].entries[0];
const code = (subFamily) => at('BkTxCd/Domn/Fmly/SubFmlyCd', subFamily);
const side = (role, name, number?) =>
  at(`${role}/Nm`, name) + (number ? at(`${role}Acct/Id/Othr/Id`, number) : '');
const from = (name, reference) => at('Refs/EndToEndId', reference) + at('RltdPties', side('Dbtr', name));

describe('a report within the day', () => {
  const entries = entry('5', at('Sts', 'BOOK')) + entry('9', at('Sts/Cd', 'PDNG'));
  const report = file(
    balance('OPBD', '10') + balance('ITBD', '15') + entries,
    'Document/BkToCstmrAcctRpt/Rpt',
  );

  test('is interim, leaves pending entries out, and may come in an envelope', async () => {
    const notice = file(entries, 'Envelope/Body/Document/BkToCstmrDbtCdtNtfctn/Ntfctn');
    expect([...(await read(report)), ...(await read(notice))]).toMatchObject([
      { format: 'camt.052', isInterim: true, closingBalance: '15.00', entries: [{ amount: '5.00' }] },
      { format: 'camt.054', isInterim: true, closingBalance: null, entries: [{ amount: '5.00' }] },
    ]);
  });

  test("leaves no gap before the day's statement", async () => {
    const day = (opening, closing) => read(file(balance('OPBD', opening) + balance('CLBD', closing)));
    const statements = [await day('10', '10'), await read(report), await day('10', '15')].flat();
    expect(check(statements).map(({ gap }) => gap)).toEqual([null, null, '0.00']);
    expect(statements[0]).toMatchObject({ closingDate: '2026-03-16', isInterim: undefined, entries: [] });
  });

  test('with a status that we do not know is refused', async () => {
    expect(await read(file(entry('5', at('Sts/Prtry', 'HELD'))))).toContain(
      'entry 1 of statement 1 has the status "HELD"',
    );
  });
});

test('a transfer keeps its payer, the name that it was sent to, and every reference', async () => {
  const address = at('StrtNm', 'Quay St') + at('BldgNb', '4') + at('TwnNm', 'Auckland') + at('Ctry', 'NZ');
  const transfer =
    at('Refs', at('MsgId', 'M-1') + at('PmtInfId', 'P-1') + at('EndToEndId', 'E-1')) +
    at(
      'RltdPties',
      at('Dbtr/Pty', at('Nm', 'Alder') + at('PstlAdr', address)) +
        at('DbtrAcct/Id/Othr/Id', '0012345') +
        at('CdtrAcct/Id/Othr/Id', '900000017'),
    ) +
    at('RltdAgts/DbtrAgt/FinInstnId', at('BICFI', 'ANZBNZ22') + at('Nm', 'ANZ')) +
    at(
      'RmtInf',
      at('Ustrd', 'For the March order, quoting DP-7K3') +
        at('Ustrd', 'M9QXB') +
        at('Strd/CdtrRefInf/Ref', 'RF18'),
    );
  expect(await only('5', details(transfer))).toEqual({
    amount: '5.00',
    entryDate: '2026-03-16',
    valueDate: '2026-03-16',
    reference: 'E-1',
    bankReference: 'B1',
    description: 'For the March order, quoting DP-7K3M9QXB RF18 P-1 M-1',
    structuredReference: 'RF18',
    counterparty: 'Alder',
    party: {
      accountNumber: '0012345',
      bankCode: 'ANZBNZ22',
      bankName: 'ANZ',
      countryCode: 'NZ',
      address: 'Quay St 4 Auckland',
      city: 'Auckland',
    },
    creditedTo: '900000017',
  });
});

test.each([
  [at('Id/Othr/Id', '062-000 55201100'), undefined],
  [at('Id/Othr/Id', '0055201100') + at('Prxy/Id', 'alder@pay.example'), 'alder@pay.example'],
])("the statement's own account is no name to which a credit was sent: %#", async (account, creditedTo) => {
  expect((await only('5', details(at('RltdPties/CdtrAcct', account)))).creditedTo).toBe(creditedTo);
});

describe('a batched entry', () => {
  const charge = (value, included = 'true') => at('Chrgs/Rcrd', amount(value) + at('ChrgInclInd', included));

  test.each([
    ['amounts', '30', [amount('10'), at('AmtDtls/TxAmt', amount('20'))], ['10.00', '20.00']],
    ['debits', '-30', [amount('10'), amount('20')], ['-10.00', '-20.00']],
    ['both directions', '6', [signed('10'), signed('-4')], ['10.00', '-4.00']],
    ['a charge taken from one', '28.5', [amount('10') + charge('1.5'), amount('20')], ['8.50', '20.00']],
    ['a charge added to one', '-31.5', [amount('10') + charge('1.5'), amount('20')], ['-11.50', '-20.00']],
    ['a charge already taken', '30', [amount('10') + charge('1.5'), amount('20')], ['10.00', '20.00']],
    [
      'a conversion',
      '25',
      [amount('10', 'USD') + at('AmtDtls/CntrValAmt', amount('15')), amount('10')],
      ['15.00', '10.00'],
    ],
  ])('with %s has parts', async (_, total, transfers, amounts) => {
    expect((await only(total, details(...transfers))).parts.map((part) => part.amount)).toEqual(amounts);
  });

  test.each([
    ['a charge on the whole', '29', amount('10'), amount('20')],
    ['a charge that is billed apart', '29', amount('10') + charge('1', 'false'), amount('20')],
    ['another currency', '30', amount('10', 'USD'), amount('20')],
    ['a missing amount', '30', '', amount('30')],
    ['fractions of a cent', '30', amount('10.005'), amount('19.995')],
  ])('with %s has a count, and no payer or reference of one part', async (_, total, first, second) => {
    expect(
      await only(total, details(first + from('Alder', 'DP-1'), second + from('Cedar', 'DP-2'))),
    ).toMatchObject({
      itemCount: 2,
      parts: undefined,
      reference: 'B1',
      counterparty: '',
      description: 'Alder DP-1 ; Cedar DP-2',
    });
  });

  test('that lists one of its three transfers does not speak for that payer', async () => {
    const group = at('Btch/NbOfTxs', '3') + at('TxDtls', amount('30') + from('Alder', 'DP-1'));
    expect(await only('30', at('NtryDtls', group))).toMatchObject({
      itemCount: 3,
      parts: undefined,
      reference: 'B1',
      counterparty: '',
    });
  });

  test('gives a part only a bank reference of its own, and takes the file that all of them name', async () => {
    const part = (reference) =>
      amount('1') + at('Refs', at('AcctSvcrRef', reference) + at('PmtInfId', 'BF-1'));
    const { parts, reference } = await only('-4', details(...['B1', 'T1', 'T2', 'T2'].map(part)));
    expect([reference, parts.map(({ bankReference }) => bankReference)]).toEqual([
      'BF-1',
      ['', 'T1', '', ''],
    ]);
  });
});

test.each([
  ['interest', '5', code('INTR')],
  ['charge', '-5', code('CHRG')],
  ['charge', '-5', details(code('FEES'))],
  ['charge', '-5', at('BkTxCd/Prtry/Cd', 'NCHG+808')],
  ['charge', '5', code('COMM') + at('RvslInd', 'true')],
  ['return', '5', code('RRTN') + details(code('ESCT'))],
  ['return', '-5', at('RvslInd', 'true')],
  [undefined, '5', code('CHRG') + details(from('Alder', 'DP-1'))],
  [undefined, '5', code('ESCT') + at('Chrgs/Rcrd', amount('1')) + at('RvslInd', 'false')],
  [undefined, '5', details(at('RtrInf') + at('Purp/Cd', 'INTE') + at('RmtInf/Ustrd', 'INTR return AC04'))],
])("only the bank's code gives an entry its nature: %s %#", async (nature, value, inner) => {
  expect((await only(value, inner)).nature).toBe(nature);
});

test.each([
  ['keeps the roles', side('Dbtr', 'Harbour', '55201100') + side('Cdtr', 'Birch', '4455667')],
  ['swaps them', side('Dbtr', 'Birch', '4455667') + side('Cdtr', 'Harbour', '55201100')],
  ['swaps them and gives no accounts', side('Dbtr', 'Birch') + side('Cdtr', 'HARBOUR FX')],
])('a return names the original payee and its reason, when the bank %s', async (_, parties) => {
  const reason = at('RtrInf', at('Rsn/Cd', 'AC04') + at('AddtlInf', 'Since May'));
  expect(await only('5', details(at('RltdPties', parties) + reason))).toMatchObject({
    nature: 'return',
    counterparty: 'Birch',
    creditedTo: undefined,
    returnReason: 'The account is closed (AC04). Since May',
  });
});

test.skipIf(!process.env.REFERENCE_DATA)(
  "banks' own files give their batches, charges and returns",
  async () => {
    const entriesOf = async (name) =>
      (await read(fs.readFileSync(`${process.env.REFERENCE_DATA}/banking/statements/camt053-${name}.xml`)))[0]
        .entries;
    const abnAmro = await entriesOf('v02-abnamro');
    expect(
      abnAmro.filter((each) => each.itemCount).map((each) => [each.itemCount, each.parts?.length]),
    ).toEqual([
      [10, 10],
      [2, 2],
      [2, undefined],
      [7, 7],
      [7, undefined],
    ]);
    expect(abnAmro.at(-1)).toMatchObject({
      counterparty: 'Debtor',
      returnReason: 'The bank gave no reason (MS03)',
    });
    const postFinance = await entriesOf('v04-postfinance');
    expect(postFinance.slice(0, 6).map(({ nature }) => nature)).toEqual(Array(6).fill('charge'));
    expect(postFinance[6].parts[1]).toMatchObject({
      amount: '50.00',
      counterparty: 'Rutschmann Pia',
      structuredReference: '000000000002016030002820804',
      party: { bankCode: 'POFICHBEXXX', countryCode: 'CH' },
    });
  },
);
