import writeXlsxFile from 'write-excel-file/node';
import { describe, expect, test } from 'vitest';
import { expectBridged, profitOf } from '../../support/books';
import { newUser } from '../../support/business';
import { useDesk } from '../../support/desk';
import { expectStatementToTie } from '../../support/reports';
import { csvOf } from '../../support/spreadsheets';
import { upload } from '../../support/uploads';

const desk = useDesk();

const CLIENTS = [
  ['Customer ID', 'Legal name', 'Type', 'Country', 'E-mail', 'Notes'],
  ['007', 'Larkspur Cycle Imports', 'Company', 'Australia', 'accounts@larkspur.example', 'Call first'],
  ['a-2', 'Odette Farrant', 'Individual', 'NZ', '', ''],
];
const BALANCES = [
  ['Client ID', 'Currency', 'Balance'],
  ['007', 'aud', '120.000,50'],
  ['007', 'JPY', '0'],
  ['A-2', 'KWD', '1,234'],
];
const FORWARD_HEADER = [
  'Client ID',
  'Deal reference',
  'Sell currency',
  'Sell amount',
  'Buy currency',
  'Buy amount',
  'Rate',
  'Trade date',
  'Value date',
  'Initial margin',
  'Cost rate',
  'Covered with',
];
const FORWARD = [
  '007',
  'FW-1',
  'AUD',
  '100000.00',
  'USD',
  '66000.00',
  '0.66',
  '13/03/2026',
  '01/07/2026',
  '5000',
  '0.663',
  '',
];

const send = async (kind, content, path = '', name = 'old.csv') =>
  upload(
    await desk.as('treasury'),
    `company/moves${path}?kind=${kind}`,
    Array.isArray(content) ? csvOf(content) : content,
    name,
  );
const errorsIn = async (kind, rows) =>
  (await send(kind, rows, '/preview')).data.rows.flatMap((row) => row.errors);
const approve = async (move, username = 'admin') =>
  (await desk.as(username)).send('PUT', `company/moves/approve/${move.id}`);
const companyNamed = async (name) =>
  (await (await desk.as('admin')).get(`company/companies?search=${name}`))[0];
const walletOf = async ({ id }) =>
  Object.fromEntries(
    (await (await desk.as('admin')).get(`account/accounts/balances?companyId=${id}`)).map((row) => [
      row.currencyCode,
      [row.available, row.margin],
    ]),
  );

test('a preview stores nothing, and says which columns it leaves out', async () => {
  const { data } = await send('clients', CLIENTS, '/preview');
  expect(data).toMatchObject({
    unusedColumns: ['Notes'],
    rows: [{ line: 2, values: { client: '007' }, errors: [] }, { errors: [] }],
  });
  expect(await (await desk.as('treasury')).get('company/moves')).toEqual([]);
  expect(await send('balances', CLIENTS, '/preview')).toMatchObject({
    status: 400,
    detail: expect.stringContaining('Currency, Balance'),
  });
});

test('clients come in once compliance approves, are screened, and their Admins are invited', async () => {
  const { data: move } = await send('clients', CLIENTS);
  expect(await companyNamed('Larkspur')).toBeUndefined();
  expect(await approve(move, 'treasury')).toMatchObject({ code: 'uploadedByYou' });
  expect(await approve(move, 'compliance')).toMatchObject({ data: { status: 'completed' } });
  expect(await approve(move)).toMatchObject({ code: 'wrongStatus' });
  await desk.settle();
  expect(await companyNamed('Odette')).toMatchObject({
    status: 'active',
    category: 'individual',
    countryCode: 'NZ',
  });
  expect(
    await desk.query(`select status from invitations where email = 'accounts@larkspur.example'`),
  ).toEqual([{ status: 'pending' }]);
  expect(await errorsIn('clients', CLIENTS.slice(0, 2))).toEqual([
    `Row 2, Client ID "007": This has already been brought in, by ${move.referenceNo}.`,
  ]);

  await approve(
    (await send('clients', [CLIENTS[0], ['9', 'Tomas Verano', 'Individual', 'AU', '', '']])).data,
    'compliance',
  );
  await desk.settle();
  expect(await desk.query(`select from alerts where client_name = 'Tomas Verano'`)).toHaveLength(1);
});

test('each bad row is named with its cause, and stops the whole file', async () => {
  const rows = [
    BALANCES[0],
    ['007', 'AUD', '10.00'],
    ['007', 'AUD', '20.00'],
    ['8', 'AUD', '1.00'],
    ['007', 'JPY', '1.50'],
    ['007', 'USD', '-5.00'],
    ['007', 'EUR', '4.12644E+17'],
    ['007', 'GBP', 'n/a'],
    ['007', 'NZD', ''],
  ];
  expect(await errorsIn('balances', rows)).toEqual([
    'Row 3, Client ID "007": This repeats row 2.',
    'Row 4, Client ID "8": No client has this ID. Bring the clients in first.',
    'Row 5, Balance "1.50": This currency has no decimals.',
    'Row 6, Balance "-5.00": This is not a positive number.',
    expect.stringMatching(/^Row 7, Balance .* scientific notation/),
    'Row 8, Balance "n/a": This is not a positive number.',
    'Row 9, Balance: This is needed.',
  ]);
  const numbered = ['53 004 085 616', '5300408561', '53004085616.0'].map((abn, at) => [
    `N${at}`,
    'Wren',
    'Company',
    'AU',
    abn,
  ]);
  expect(await errorsIn('clients', [['Client ID', 'Name', 'Type', 'Country', 'ABN'], ...numbered])).toEqual([
    expect.stringMatching(/^Row 3, .* The ABN has 11 digits/),
    expect.stringMatching(/^Row 4, Business number/),
  ]);
  expect(await send('balances', rows)).toMatchObject({ status: 422, code: 'moveHasErrors' });
});

test('balances need a second person in finance, and two files of the same ones credit them once', async () => {
  const moves = [
    (await send('balances', csvOf(BALANCES, ';'))).data,
    (await send('balances', csvOf(BALANCES, ';'))).data,
  ];
  expect(moves[0].totals).toContainEqual({ currencyCode: 'AUD', amount: '120000.50' });
  expect(await approve(moves[0], 'compliance')).toMatchObject({ status: 403 });
  const replies = await Promise.all(moves.map((move) => approve(move)));
  expect(replies.map((reply) => reply.code).sort()).toEqual(['moveHasErrors', undefined]);

  const company = await companyNamed('Larkspur');
  expect(await walletOf(company)).toEqual({ AUD: ['120000.50', '0.00'] });
  expect(await walletOf(await companyNamed('Odette'))).toEqual({ KWD: ['1.234', '0.000'] });
  expect((await expectStatementToTie(desk, company.id, '2026-06-01', '2026-06-30'))[1].Type).toBe(
    'Balance brought forward',
  );

  const left = moves[replies.findIndex((reply) => reply.code)];
  expect(
    await (await desk.as('treasury')).put(`company/moves/reject/${left.id}`, { reason: 'Sent twice' }),
  ).toMatchObject({ status: 'rejected' });
});

test('beneficiaries come from XLSX with their leading zeros, under the usual rules', async () => {
  const header = ['Client ID', 'Beneficiary name', 'Country', 'Currency', 'Account number', 'BSB'];
  const row = ['007', 'Southern Supplies', 'AU', 'AUD', '00123456', '062-000'];
  expect(await errorsIn('beneficiaries', [header, row.with(5, '12')])).toEqual([
    expect.stringMatching(/^Row 2, Bank code "12"/),
  ]);
  const file = await writeXlsxFile(
    [header, row].map((cells) => cells.map((value) => ({ value }))),
  ).toBuffer();
  await approve((await send('beneficiaries', file, '', 'payees.xlsx')).data);
  expect(
    await desk.query(`select account_number, bank_code from beneficiaries where name = 'Southern Supplies'`),
  ).toEqual([{ accountNumber: '00123456', bankCode: '062000' }]);
});

test.each([
  [FORWARD.with(5, '66100.00'), 'do not agree with the rate'],
  [FORWARD.with(6, '1.515151'), 'Give it as AUDUSD'],
  [FORWARD.with(8, '13/02/2026'), 'before the trade date'],
  [FORWARD.with(7, '03/04/2026'), 'day first or month first'],
  [FORWARD.with(9, '130000'), 'only 120,000.50 AUD left'],
  [FORWARD.with(11, 'Nobody'), 'no liquidity provider'],
])('a forward is refused when wrong: %#', async (row, cause) => {
  expect((await errorsIn('forwards', [FORWARD_HEADER, row])).join()).toContain(cause);
});

test('a forward with a connected provider is accepted, and one on a closed day has a warning', async () => {
  await desk.advance(0);
  const rows = [FORWARD_HEADER, FORWARD.with(8, '25/12/2026').with(11, 'Sandbox Liquidity')];
  expect((await send('forwards', rows, '/preview')).data.rows).toMatchObject([
    { errors: [], warning: expect.stringContaining('Row 2: AUDUSD does not settle on 2026-12-25') },
  ]);
});

test('an open forward keeps its terms and its margin, and settles on its date with its spread', async () => {
  const [provider] = await desk.query(`select name from providers where tenant_id = 'harbour'`);
  await approve(
    (await send('forwards', [FORWARD_HEADER, FORWARD.with(11, provider.name.toUpperCase())])).data,
  );
  const company = await companyNamed('Larkspur');
  const dealOf = async () =>
    (await (await desk.as('admin')).get(`trade/conversions?companyId=${company.id}`))[0];
  const deal = await dealOf();
  expect(deal).toMatchObject({
    status: 'processing',
    type: 'forward',
    tradeDate: '2026-03-13',
    settlementDate: '2026-07-01',
    buyAmount: '66000.00',
    spread: '300.00',
    comment: 'FW-1',
  });
  expect(await walletOf(company)).toEqual({ AUD: ['115000.50', '5000.00'] });
  expect(await desk.query(`select origin, status from covers where deal_id = '${deal.id}'`)).toEqual([
    { origin: 'recorded', status: 'filled' },
  ]);

  await desk.advanceTo('2026-07-01T01:00:00Z');
  await desk.advance(0);
  expect(await dealOf()).toMatchObject({ status: 'completed' });
  expect(await walletOf(company)).toEqual({ AUD: ['20000.50', '0.00'], USD: ['66000.00', '0.00'] });
});

describe('the relationship', () => {
  // It is now 1 July 2026.
  const get = async (path) => (await desk.as('admin')).get(path);
  const rowsOf = async (kind, rows) => (await send(kind, rows, '/preview')).data.rows;
  async function bringIn(kind, rows, approver = 'admin') {
    const sent = await send(kind, rows);
    expect(sent.detail).toBeUndefined();
    expect(await approve(sent.data, approver)).toMatchObject({ data: { status: 'completed' } });
    await desk.settle();
  }
  const reviewsOf = async (path) =>
    Object.fromEntries(
      (await get(path)).map((row) => [row.companyName, [row.riskRating, row.nextReviewDate]]),
    );

  test('a rating comes with its review date, never later than its period allows, and with neither the review is due', async () => {
    await bringIn(
      'clients',
      [
        ['Client ID', 'Name', 'Type', 'Country', 'Risk rating', 'Last review', 'Next review'],
        ['R1', 'Rowan One', 'Company', 'AU', 'High', '15/03/2026', ''],
        ['R2', 'Rowan Two', 'Company', 'AU', 'low', '', '20/11/2027'],
        ['R3', 'Rowan Three', 'Company', 'AU', 'MED', '', '20/11/2030'],
        ['R4', 'Rowan Four', 'Company', 'AU', 'Low', '', ''],
        ['R5', 'Rowan Five', 'Company', 'AU', '', '', ''],
      ],
      'compliance',
    );
    const due = { 'Rowan Four': ['low', '2026-07-01'], 'Rowan Five': [null, null] };
    expect(await reviewsOf('company/compliances?search=Rowan&reviewBy=2026-07-01')).toEqual(due);
    expect(await reviewsOf('company/compliances?search=Rowan')).toEqual({
      ...due,
      'Rowan One': ['high', '2027-03-15'],
      'Rowan Two': ['low', '2027-11-20'],
      'Rowan Three': ['medium', '2028-07-01'],
    });
    expect(JSON.stringify(await get('user/notifications'))).toContain('due for review now: 1');

    const header = ['Client ID', 'Risk', 'Review date'];
    expect(await errorsIn('ratings', [header, ['R1', 'Low', ''], ['R5', '3', '']])).toEqual([
      expect.stringContaining('already rated'),
      expect.stringContaining('Write Low, Medium or High'),
    ]);
    await bringIn('ratings', [header, ['R5', 'High', '2026-09-01']], 'compliance');
    expect(await reviewsOf('company/compliances?search=Rowan Five')).toEqual({
      'Rowan Five': ['high', '2026-09-01'],
    });
  });

  test('a wholesale class needs its ground, and a certificate its date', async () => {
    const header = ['Client ID', 'Class', 'Ground', 'Valid until'];
    expect(
      await errorsIn('classes', [header, ['R1', 'Wholesale', '', ''], ['R2', 'W', 'Certificate', '']]),
    ).toEqual([
      expect.stringMatching(/^Row 2, Ground: Say on what ground/),
      expect.stringMatching(/^Row 3, Valid until: .* within two years/),
    ]);
    await bringIn(
      'classes',
      [header, ['R1', 'wholesale', "Accountant's certificate", '30/06/2027'], ['R2', 'Retail', '', '']],
      'compliance',
    );
    expect(
      await desk.query(`select * from client_classes where reason like '%old system' order by seq`),
    ).toMatchObject([
      { clientClass: 'wholesale', ground: 'accountantsCertificate', validUntil: '2027-06-30' },
      { clientClass: 'retail', ground: null },
    ]);
  });

  test('owners come with their documents, within 100%, and are screened', async () => {
    const rows = [
      ['Client ID', 'Name', 'Share', 'Director', 'Date of birth', 'ID type', 'ID number', 'ID country'],
      ['R1', 'Imogen Hale', '60%', 'Y', '29/02/1964', "Driver's licence", '0012345', 'Australia'],
      ['R1', 'Tomas Verano', '40', '', '', '', '', ''],
    ];
    expect(
      await errorsIn('owners', [...rows, ['R1', 'Una Third', '0.5', 'maybe', '', '', '77', '']]),
    ).toEqual(
      expect.arrayContaining([
        expect.stringContaining('more than 100%'),
        expect.stringContaining('Yes or No'),
        expect.stringContaining('Write Passport'),
      ]),
    );
    expect((await approve((await send('owners', rows.slice(0, 2))).data, 'treasury')).status).not.toBe(200);
    await bringIn('owners', rows, 'compliance');
    const { id } = await companyNamed('Rowan One');
    expect(
      (await get(`company/contacts?companyId=${id}`)).find(({ isDirector }) => isDirector),
    ).toMatchObject({
      name: 'Imogen Hale',
      isBeneficialOwner: true,
      dateOfBirth: '1964-02-29',
      identifications: [{ type: 'driverLicence', number: '0012345', issueCountryCode: 'AU' }],
    });
    expect(await desk.query(`select from alerts where company_id = '${id}'`)).toHaveLength(1);
  });

  test('margins and limits need an approver who could set them by hand, and a negative margin is refused', async () => {
    const margins = [
      ['Client ID', 'Margin', 'Forward'],
      ['R1', '0.75%', '1.2'],
    ];
    expect(await errorsIn('margins', [margins[0], ['R1', '-0.1', '']])).toEqual([
      expect.stringContaining('not a positive number'),
    ]);
    await desk.query(
      `update roles set permissions = permissions || '{CASH-MANAGEMENT.ADMIN:update}' where name = 'Director'`,
    );
    const director = await newUser(desk, 'Director');
    expect((await approve((await send('margins', margins)).data, director.username)).status).toBe(403);
    await bringIn('margins', margins);
    await bringIn('limits', [
      ['Client ID', 'Single payment', 'Hedging limit', 'Longest tenor', 'Initial margin'],
      ['R1', '250,000.00', '2000000', '180', '7.5%'],
    ]);
    const { id } = await companyNamed('Rowan One');
    expect(await desk.query(`select schedule from margins where holder_id = '${id}'`)).toEqual([
      { schedule: { default: '0.75', forward: '1.2' } },
    ]);
    expect(await desk.query(`select * from limits where holder_id = '${id}'`)).toMatchObject([
      {
        singleConversion: null,
        singlePayment: 250_000_00n,
        hedging: 2_000_000_00n,
        tenorDays: 180,
        initialMarginPercent: expect.stringMatching(/^7\.50*$/),
      },
    ]);
    expect((await errorsIn('margins', margins)).join()).toContain('already has margins');
  });

  test.each([
    ['margins', 'Spot margin (bps)', 'Spot margin (%)'],
    ['limits', "Hedging limit ($'000)", 'Hedging limit (AUD)'],
    ['limits', 'Max tenor (months)', 'Max tenor (days)'],
  ])('%s under "%s" are not taken at face value', async (kind, other, own) => {
    const under = (heading) => send(kind, `Client ID,${heading}\nR2,5`, '/preview');
    expect((await under(other)).detail).toContain('is in another unit');
    expect((await under(own)).data.rows).toMatchObject([{ errors: [] }]);
  });

  test('a debt is paid from the wallet as far as it goes, and the rest is owed', async () => {
    await bringIn('balances', [BALANCES[0], ['R2', 'AUD', '300.00']]);
    const rows = [
      ['Client ID', 'Currency', 'Owed'],
      ['R2', 'AUD', '1000.00'],
      ['R2', 'USD', '50.25'],
    ];
    expect((await rowsOf('debts', rows))[0].warning).toContain('pays 300.00 AUD');
    await bringIn('debts', rows);
    const owed = (await get('account/accounts/receivables')).map(
      ({ owed, currencyCode }) => `${owed} ${currencyCode}`,
    );
    expect(owed.sort()).toEqual(['50.25 USD', '700.00 AUD']);
    await expectStatementToTie(desk, (await companyNamed('Rowan Two')).id, '2026-07-01', '2026-07-01');
    expect((await errorsIn('debts', rows)).join()).toContain('already been brought in');
  });

  test('a forward past its date is overdue and stops its client, unless the wallet covers it', async () => {
    const [provider] = await desk.query(`select name from providers where tenant_id = 'harbour'`);
    await bringIn('balances', [BALANCES[0], ['R3', 'AUD', '5000.00'], ['R4', 'AUD', '105000.00']]);
    const past = FORWARD.with(8, '22/06/2026');
    const rows = [
      FORWARD_HEADER,
      past.with(0, 'R3').with(1, 'FW-3').with(11, provider.name),
      past.with(0, 'R4').with(1, 'FW-4'),
    ];
    expect((await rowsOf('forwards', rows))[0].warning).toContain('fell due on 2026-06-22');
    await bringIn('forwards', rows);
    await desk.advance(60_000);
    const [late, paid] = [await companyNamed('Rowan Three'), await companyNamed('Rowan Four')];
    expect(await get(`trade/conversions?companyId=${late.id}`)).toMatchObject([
      { status: 'overdue', settlementDate: '2026-06-22' },
    ]);
    expect(await desk.query(`select stopped_for from companies where id = '${late.id}'`)).toEqual([
      { stoppedFor: 'overdueDeal' },
    ]);
    expect(await walletOf(paid)).toEqual({ AUD: ['5000.00', '0.00'], USD: ['66000.00', '0.00'] });
    await desk.advanceTo('2026-07-03T01:00:00Z');
    await desk.advance(0);
    expectBridged(await profitOf(desk, '2026-06-01', '2026-07-02'));
    expect(await desk.problems()).toEqual([]);
  });
});
