import { beforeAll, expect, test } from 'vitest';
import { receiveCreditNotice } from '#gateway/modules/transfers/reconciliation/index';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { transferIn } from '../../support/money-in';
import { importStatement, openAccount } from '../../support/reconciliation';

const desk = useDesk();
const IBAN = 'DE89370400440532013000';
let officer, client;
let cents = 50_000;

beforeAll(async () => {
  [officer, client] = [await desk.as('compliance'), await newClient(desk)];
});

const tag = (path, content) =>
  path.split('/').reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content);
const agent = (role, bic) => tag(`RltdAgts/${role}/FinInstnId/BICFI`, bic);
const payer = (more = '') => tag('RltdPties', tag('Dbtr/Pty', tag('Nm', 'Alder Tools') + more));

function camt(details, code = 'OTHR') {
  return (amount, { accountNumber }, text) => {
    const entry = [
      `<Amt Ccy="AUD">${amount}</Amt>${tag('CdtDbtInd', 'CRDT')}${tag('Sts/Cd', 'BOOK')}${tag('BookgDt/Dt', '2026-06-16')}`,
      tag('BkTxCd/Domn/Fmly/SubFmlyCd', code),
      tag('NtryDtls/TxDtls', details + tag('RmtInf/Ustrd', text)),
    ];
    const account = tag('Acct', tag('Id/Othr/Id', accountNumber) + tag('Ccy', 'AUD'));
    const notice = tag('BkToCstmrDbtCdtNtfctn/Ntfctn', account + tag('Ntry', entry.join('')));
    return `<?xml version="1.0"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.08">${notice}</Document>`;
  };
}
const mt940 =
  (narrative) =>
  (amount, { accountNumber }, text) => {
    const sum = amount.replace('.', ',');
    return `:20:1\n:25:${accountNumber}\n:28C:1\n:60F:C260616AUD0,\n:61:260616C${sum}NTRF${text}\n:86:${narrative}\n:62F:C260616AUD${sum}\n-`;
  };
const bai2 =
  (code, words) =>
  (amount, { accountNumber }, text) =>
    `01,B,D,260616,2300,1,,,2/\n02,D,B,1,260616,,AUD,2/\n03,${accountNumber},AUD/\n16,${code},${amount.replace('.', '')},Z,1,,${text} ${words}\n49,0,3/\n98,0,1,5/\n99,0,1,7/`;
const csv = (headings, cells) => (amount, _, text) =>
  `Date,Amount,Reference,${headings}\n2026-06-16,${amount},${text},${cells}`;
const viaBsb = (heading, cell) => csv(`Payer BSB,Payer account,${heading}`, `062000,12345678,${cell}`);

/** Imports one credit for the client, and gives its row and the countries on its ticket. */
async function credited(write) {
  const [account, amount] = [await openAccount(desk), (++cents / 100).toFixed(2)];
  await importStatement(desk, account, write(amount, account, client.referenceNo));
  await desk.advance(0);
  const transfer = (await officer.get('compliance/ifti/transfers')).find((each) => each.amount === amount);
  const [{ firings = [] } = {}] = await desk.query(
    `select firings from alerts where subject_id = '${transfer.sourceId}' and queue = 'realTime'`,
  );
  const risky = firings.flatMap(({ inputs }) => inputs).find(({ label }) => label === 'Country')?.value;
  const { status, originUnknown } = transfer;
  return {
    ...transfer,
    risky,
    verdict: originUnknown ? 'unknown' : { due: 'abroad', excluded: 'domestic' }[status],
  };
}

const BSB =
  tag('RltdPties/DbtrAcct/Id/Othr/Id', '12345678') +
  tag('RltdAgts/DbtrAgt/FinInstnId/ClrSysMmbId/MmbId', '062000');

test.each([
  ['an IBAN, whatever the code', camt(tag('RltdPties/DbtrAcct/Id/IBAN', IBAN), 'DMCT'), 'abroad', 'DE'],
  ['a BIC with no account', camt(payer() + agent('DbtrAgt', 'COBADEFF')), 'abroad', 'DE'],
  [
    'a clearing system',
    camt(tag('RltdAgts/DbtrAgt/FinInstnId/ClrSysMmbId/ClrSysId/Cd', 'GBDSC')),
    'abroad',
    'GB',
  ],
  [
    'an address in lines',
    camt(payer(tag('PstlAdr/AdrLine', '4 Quay St, Auckland, New Zealand'))),
    'abroad',
    'NZ',
  ],
  ['an intermediary', camt(payer() + agent('IntrmyAgt1', 'CHASUS33')), 'abroad', ''],
  [
    'another currency',
    camt('<AmtDtls><InstdAmt><Amt Ccy="EUR">300</Amt></InstdAmt></AmtDtls>'),
    'abroad',
    '',
  ],
  ['a cross-border code', camt(payer(), 'XBCT'), 'abroad', ''],
  ['an ordering bank', mt940('/ORDP//NAME/Alder/ORDB/COBADEFF/REMI/Tools'), 'abroad', 'DE'],
  ['an original amount', mt940('ALDER TOOLS /OCMT/EUR300,00/'), 'abroad', ''],
  ['an IBAN in the text', bai2(195, 'DE89 3704 0044 0532 0130 00 ALDER TOOLS'), 'abroad', 'DE'],
  ["a country's name", csv('Payer,Payer country', 'Alder,Germany'), 'abroad', 'DE'],
  ['a domestic code', camt(payer(), 'DMCT'), 'domestic', ''],
  ['a BSB and account', camt(BSB), 'domestic', ''],
  ['a local BIC', csv('Payer,Payer BIC', 'Alder,CTBAAU2S'), 'domestic', 'AU'],
  ['a name alone', csv('Payer', 'Alder'), 'unknown', ''],
  ["a word in a BIC's shape", bai2(195, 'SWIFT DEPOSITS'), 'unknown', ''],
  ['a local address alone', camt(payer(tag('PstlAdr/AdrLine', '1 King St Adelaide SA'))), 'unknown', ''],
  ['a local rail and a foreign payer', camt(payer(tag('PstlAdr/Ctry', 'DE')), 'DMCT'), 'unknown', 'DE'],
  ['a country that is not known', viaBsb('Payer country', 'Deutschland'), 'unknown', ''],
  ['no country', viaBsb('Payer country', 'N/A'), 'domestic', ''],
  ['a country before a postcode', viaBsb('Payer address', '1 High St London UK EC1A 1BB'), 'unknown', 'GB'],
  ['a country or a state', viaBsb('Payer address', 'Hafenweg 12 Bremen DE'), 'unknown', ''],
  ['a kind of street', viaBsb('Payer address', '12 GEORGE ST'), 'domestic', ''],
])('a credit in AUD is judged by %s', async (_, write, verdict, payerCountry) => {
  expect(await credited(write)).toMatchObject({ verdict, details: { payerCountry }, risky: undefined });
});

test.each([
  ['its bank', camt(payer(tag('PstlAdr/Ctry', 'DE')) + agent('DbtrAgt', 'MELIIRTH'))],
  ['a bank in between', camt(tag('RltdPties/DbtrAcct/Id/IBAN', IBAN) + agent('IntrmyAgt1', 'MELIIRTH'))],
  ['its address', mt940('/ORDP//NAME/Alder/ADDR/Tehran, Iran/REMI/Tools')],
  ["its address's code", viaBsb('Payer address', '5 Azadi St Tehran IR')],
  ['its long code', viaBsb('Payer country', 'IRN')],
  ['its residence', camt(payer(tag('PstlAdr/Ctry', 'AU') + tag('CtryOfRes', 'IR')), 'DMCT')],
  ['whom it paid for', camt(tag('RltdPties/UltmtDbtr/Pty/PstlAdr/Ctry', 'IR'), 'DMCT')],
  ['its text', bai2(195, 'ALDER BIC: MELIIRTH')],
])('the rule on high-risk countries sees a payer by %s', async (_, write) => {
  expect(await credited(write)).toMatchObject({ risky: 'Iran', status: 'due' });
});

test.each(['a notice', 'a spreadsheet'])(
  'a statement that follows %s adds the origin that it lacked',
  async (first) => {
    const rowNow = async (amount) =>
      (await officer.get('compliance/ifti/transfers')).filter((each) => each.amount === amount);
    const [account, amount] = [await openAccount(desk), (++cents / 100).toFixed(2)];
    const credit = {
      bankReference: `N${cents}`,
      amount: { currency: 'AUD', minor: BigInt(cents) },
      accountId: account.id,
    };
    if (first === 'a notice')
      await desk.run((context) =>
        receiveCreditNotice(context, {
          ...credit,
          payerName: client.name,
          paymentReference: client.referenceNo,
        }),
      );
    else await importStatement(desk, account, csv('Payer', client.name)(amount, account, client.referenceNo));
    await desk.advance(0);
    const [{ sourceId, originUnknown }] = await rowNow(amount);
    expect(originUnknown).toBe(true);

    await importStatement(
      desk,
      account,
      camt(agent('DbtrAgt', 'MELIIRTH'))(amount, account, client.referenceNo),
    );
    await desk.advance(0);
    expect(await rowNow(amount)).toMatchObject([
      { status: 'due', originUnknown: false, details: { payerBankCountry: 'IR' } },
    ]);
    expect(
      await desk.query(`select status, firings from alerts where subject_id = '${sourceId}'`),
    ).toMatchObject([{ status: 'open', firings: [{ ruleName: 'High-risk country' }] }]);
  },
);

test('an officer decides unknown origins together, and until then they go into no report', async () => {
  const ids = [];
  for (const amount of ['71', '72', '73']) {
    await transferIn(desk, amount, { reference: client.referenceNo, payerName: client.name });
    await desk.advance(0);
    ids.push((await officer.get('compliance/ifti/transfers?origin=unknown'))[0].id);
  }
  const decide = (body) =>
    officer.send('POST', 'compliance/ifti/transfers/origins', { reason: 'Asked the bank', ...body });
  const rowOf = async (id) => (await officer.get(`compliance/ifti/transfers?id=${id}`))[0];
  expect((await officer.send('POST', 'compliance/ifti/reports', { ids })).code).toBe('originUndecided');
  expect((await decide({ ids, origin: 'abroad', countryCode: 'AU' })).code).toBe('originIsHome');

  expect((await decide({ ids: ids.slice(1), origin: 'domestic' })).data).toEqual({ count: 2 });
  expect(await rowOf(ids[2])).toMatchObject({
    status: 'excluded',
    exclusion: 'Domestic: Asked the bank',
    crossBorder: false,
  });
  expect((await decide({ ids, origin: 'abroad' })).code).toBe('wrongStatus');
  expect((await rowOf(ids[0])).originUnknown).toBe(true);
  await decide({ ids: ids.slice(0, 1), origin: 'abroad', countryCode: 'FJ' });
  expect(await rowOf(ids[0])).toMatchObject({
    status: 'due',
    originUnknown: false,
    details: { payerCountry: 'FJ' },
  });
});

test('money from abroad in suspense gains its payee when it is allocated', async () => {
  const from = { bankCode: 'COBADEFF', accountNumber: IBAN };
  await transferIn(desk, '88', { from, payerName: client.name });
  await desk.advance(0);
  const [first, second] = [await desk.as('settlement'), await desk.as('settlement2')];
  const [line] = await first.get('payment/suspense');
  await first.put(`payment/suspense/allocate/${line.id}`, {
    companyId: client.id,
    reason: 'Rang',
    separateMoney: true,
  });
  await second.put(`payment/suspense/approve/${line.id}`, {});
  await desk.settle();
  expect(await officer.get(`compliance/ifti/transfers?search=${line.referenceNo}`)).toMatchObject([
    { status: 'due', originUnknown: false, details: { payeeName: client.name, availableOn: '2026-06-16' } },
  ]);
});
