import { describe, expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { DAY_MS } from '#shared/calendar/date';
import { balancesOf, bankCredit, convert, newClient, quote } from '../support/business';
import { newBorrower, onCredit, TERMS } from '../support/credit';
import { useDesk } from '../support/desk';
import { textOfPdf } from '../support/reports';
import { acceptance, previewPath } from './forwards';

const desk = useDesk();
const treasury = () => desk.as('treasury');
const book = async (caller, amount, body = {}, changes = {}) =>
  caller.send('POST', 'trade/conversions', {
    quoteId: (await quote(caller, amount, changes)).id,
    settlementType: 'creditFacility',
    ...body,
  });

describe('a facility', () => {
  test('lends nothing until a second person approves its limit, and one person can lower it', async () => {
    const { id, admin } = await newClient(desk);
    const [staff, path] = [await treasury(), `company/settings/loan/${id}`];
    expect((await book(admin, '100')).code).toBe('noCreditConfig');
    expect(await staff.post(path, TERMS)).toMatchObject({ limit: '0.00', requestedLimit: '150000.00' });
    expect((await book(admin, '100')).code).toBe('creditLimitExceeded');

    const approval = { facilities: [{ id }], approved: true };
    expect((await staff.send('PUT', 'company/settings/loan/approval', approval)).code).toBe(
      'limitRequestedByYou',
    );
    await (await desk.as('senior')).put('company/settings/loan/approval', approval);
    expect(await staff.post(path, { ...TERMS, limit: '9000' })).toMatchObject({
      limit: '9000.00',
      requestedLimit: null,
    });
    await staff.post(`company/settings/cafinmargin/${id}`, { marginPercent: '1.5' });
    expect(await admin.get('trade/loans/preview?currencyCode=AUD&amount=1000')).toMatchObject({
      principal: '1015.00',
      tenorWeeks: 8,
    });
    expect(await admin.get(path)).not.toHaveProperty('timeline');
  });

  test('refuses a long tenor and another currency, and when frozen takes repayments only', async () => {
    const { id, admin } = await newBorrower(desk, { AUD: '500' });
    expect((await book(admin, '100', { tenorWeeks: 9 })).code).toBe('creditTenorExceeded');
    expect((await book(admin, '100', {}, { sellCurrencyCode: 'EUR' })).code).toBe('facilityCurrency');
    const { loanId } = await onCredit(admin, '400');
    await (await treasury()).ok('PATCH', `company/settings/loan/frozen/${id}`, { frozen: true });
    expect((await book(admin, '100')).code).toBe('facilityFrozen');
    expect((await admin.send('POST', `trade/loans/${loanId}/repay/manual`, { amount: '451.01' })).code).toBe(
      'repaysTooMuch',
    );
    expect(await admin.post(`trade/loans/${loanId}/repay/manual`)).toMatchObject({ status: 'repaid' });
    expect((await balancesOf(admin)).AUD).toEqual(['49.00', '0.00']);
  });

  test('is not passed by drawdowns made at once', async () => {
    const { id, admin } = await newBorrower(desk, {}, { limit: '5000', marginPercent: '0' });
    const replies = await Promise.all(Array.from({ length: 8 }, () => book(admin, '1000')));
    expect(replies.map((reply) => reply.code ?? 'drawn').sort()).toEqual([
      ...Array(3).fill('creditLimitExceeded'),
      ...Array(5).fill('drawn'),
    ]);
    expect((await admin.get(`trade/loans/totalprincipal/${id}`)).totalPrincipal).toBe('5000.00');
  });

  test("draws for a member's deal only when it is approved, for the tenor asked", async () => {
    const { admin, member } = await newBorrower(desk);
    const { data: waiting } = await book(member, '20000', { tenorWeeks: 3 });
    expect([waiting.status, await admin.get('trade/loans')]).toEqual(['pendingApproval', []]);
    await admin.put(`trade/conversions/approval/${waiting.id}`);
    expect(await admin.get(`trade/loans/loanid/${waiting.id}`)).toMatchObject({
      tenorWeeks: 3,
      principal: '20050.00',
    });
  });

  test('can take over an unfunded conversion', async () => {
    const { admin } = await newBorrower(desk);
    const { id } = await convert(admin, '1000', { settlementType: 'wireTransfer' });
    await admin.put('trade/conversions/batch', {
      ids: [id],
      settlementType: 'creditFacility',
      tenorWeeks: 1,
    });
    expect(await (await treasury()).get(`trade/conversions/${id}`)).toMatchObject({
      status: 'completed',
      spreadGlobal: '2.50',
    });
    expect((await balancesOf(admin)).AUD).toEqual(['0.00', '0.00']);
  });
});

describe('a credit-funded deal that has not settled', () => {
  const cancel = async (caller, deal) => {
    const offer = await caller.get(previewPath(deal, 'cancel'));
    await caller.ok(...acceptance(offer));
    return Number(offer.total);
  };

  test.each([
    ['nothing', undefined],
    ['part', '3000'],
    ['all', '10075'],
  ])('repays its drawdown when cancelled, after %s was repaid', async (_, amount) => {
    const { admin } = await newBorrower(desk, { AUD: '20000' });
    const deal = await onCredit(admin, '10000', { settlementDate: '2026-08-18' });
    expect(await admin.get(`trade/loans/${deal.loanId}`)).toMatchObject({
      startDate: '2026-08-18',
      dueDate: '2026-10-13',
    });
    if (amount) await admin.post(`trade/loans/${deal.loanId}/repay/manual`, { amount });
    const cost = await cancel(admin, deal);
    expect((await admin.get(`trade/loans/${deal.loanId}`)).totalOwed).toBe('0.00');
    expect((await balancesOf(admin)).AUD).toEqual([(20_000 - cost).toFixed(2), '0.00']);
  });

  test('cannot be split or moved to another way of paying', async () => {
    const { admin } = await newBorrower(desk);
    const deal = await onCredit(admin, '10000', { settlementDate: '2026-06-18' });
    expect((await admin.send('GET', previewPath(deal, { amount: '100' }))).code).toBe('creditAlreadyUsed');
    expect(
      (await admin.send('PUT', 'trade/conversions/batch', { ids: [deal.id], settlementType: 'eWallet' }))
        .code,
    ).toBe('creditAlreadyUsed');
  });
});

describe('a file of facilities', () => {
  const upload = async (path, text, name = 'facilities.csv') => {
    const form = new FormData();
    form.append('files', new Blob([text]), name);
    return (await treasury()).send('POST', `trade/loans/management/${path}`, form);
  };

  test('is read as people save it, and its limits wait for approval', async () => {
    const [one, other] = [await newClient(desk), await newClient(desk)];
    const text = `\ufeffCompany;Credit limit;Interest;Penalty rate;Weeks\r\n${one.referenceNo};250.000,00;9,5%;4;12\r\n${other.name.toUpperCase()};80000;11;4,25 %;6\r\n`;
    expect((await upload('import', text)).data).toEqual({ imported: 2 });
    expect(await (await treasury()).get(`company/settings/loan/${one.id}`)).toMatchObject({
      limit: '0.00',
      requestedLimit: '250000.00',
      interestPercent: '9.5',
    });
    expect((await other.admin.get(`company/settings/loan/${other.id}`)).penaltyPercent).toBe('4.25');
  });

  test('is read from a workbook, where a percentage is read as shown and a bare fraction is refused', async () => {
    const { id, referenceNo } = await newClient(desk);
    const workbook = (interest) =>
      writeXlsxFile([
        ['Client', 'Limit', 'Interest rate', 'Penalty rate', 'Tenor'].map((value) => ({ value })),
        [
          { value: referenceNo },
          { value: 120_000.1, format: '#,##0.00' },
          interest,
          { value: 4.1 },
          { value: 8 },
        ],
      ]).toBuffer();
    const send = async (interest) => upload('import', await workbook(interest), 'facilities.xlsx');
    expect((await send({ value: 0.09 })).code).toBe('facilityFileUnusable');
    expect((await send({ value: 0.0935, format: '0.00%' })).data).toEqual({ imported: 1 });
    expect(await (await treasury()).get(`company/settings/loan/${id}`)).toMatchObject({
      requestedLimit: '120000.10',
      interestPercent: '9.35',
      penaltyPercent: '4.1',
      maxTenorWeeks: 8,
    });
  });

  test('names each bad row, and then imports none', async () => {
    const { id, referenceNo } = await newClient(desk);
    const text = `Client,Limit,Interest rate,Penalty rate,Tenor\n${referenceNo},1000,9,4,12\n${referenceNo},1000,9,4,1.5\nNobody,USD 5,0.09,4,12\n`;
    const { data } = await upload('import/preview', text);
    expect(data.rows.map((row) => row.errors.map((error) => error.split(':')[0]).sort())).toEqual([
      [],
      ['Row 3, Client', 'Row 3, Tenor in weeks'],
      ['Row 4, Client', 'Row 4, Interest rate', 'Row 4, Limit'],
    ]);
    expect((await upload('import', text)).code).toBe('facilityFileUnusable');
    expect((await (await treasury()).send('GET', `company/settings/loan/${id}`)).status).toBe(404);
  });
});

// 100,000.00 with a margin of 0.25% is a principal of 100,250.00, at 9% and 5% more when late, due on 30 June.
test('a loan worked by hand through part repayment and arrears agrees to the cent', async () => {
  const client = await newBorrower(desk);
  const own = () => desk.as(client.admin.username);
  const { loanId, id } = (await book(client.admin, '100000', { tenorWeeks: 2 })).data;
  const loan = async () => (await own()).get(`trade/loans/${loanId}`);
  const facility = async () => (await own()).get(`company/settings/loan/${client.id}`);
  expect((await client.admin.get(`trade/conversions/${id}`)).status).toBe('completed');
  expect(await loan()).toMatchObject({
    dueDate: '2026-06-30',
    totalOwed: '100300.00',
    owedAtDueDate: '100646.07',
  });
  const ladder = await (await treasury()).get('report/cashladder?currencyCode=AUD&from=2026-06-16');
  expect(ladder.find((row) => row.day === '2026-06-30').made).toContainEqual({
    source: 'Loan repayments',
    amount: '100300.00',
  });

  // Ten missed days are caught up, once: 100,250 × 9% × 10/365 = 247.19.
  await desk.advance(10 * DAY_MS);
  await bankCredit(desk, client.referenceNo, '60000');
  expect((await loan()).owed).toMatchObject({ fee: '50.00', interest: '247.19', principal: '100250.00' });
  expect(await facility()).toMatchObject({ dueSoon: '100547.19', shortfall: '40547.19' });
  await (await own()).post(`trade/loans/${loanId}/repay/manual`, { amount: '40000' });
  expect((await loan()).owed).toMatchObject({ fee: '0.00', interest: '0.00', principal: '60547.19' });

  // Four days on 60,547.19 add 59.72. On the due date the wallet's 20,000 is taken.
  for (let day = 0; day < 4; day++) await desk.advance(DAY_MS);
  expect(await loan()).toMatchObject({ status: 'active', interest: '306.91', totalOwed: '40606.91' });

  await desk.advance(7 * DAY_MS);
  expect(await facility()).toMatchObject({
    overdueUpTo7Days: '40715.94',
    overdueOver7Days: '0.00',
    available: '0.00',
  });
  expect((await book(await own(), '100')).code).toBe('facilityInArrears');

  // Eight days late on 40,606.91: interest of 80.10 and a penalty of 44.50.
  await desk.advance(DAY_MS);
  expect(await loan()).toMatchObject({
    status: 'overdue',
    daysOverdue: 8,
    owed: { penalty: '44.50', interest: '80.10', total: '40731.51' },
  });
  expect((await (await treasury()).get('trade/loans/management/summary')).overdueOver7Days).not.toBe('0.00');
  expect((await facility()).overdueOver7Days).toBe('40731.51');
  const period = 'from=2026-06-01&to=2026-07-31';
  expect((await (await own()).get(`report/statements?${period}`)).loans).toMatchObject([
    { id: loanId, totalOwed: '40731.51' },
  ]);

  await bankCredit(desk, client.referenceNo, '50000');
  await desk.advance(0);
  expect((await loan()).timeline.map(({ step }) => step)).toEqual([
    'drawn',
    'partRepaid',
    'reminded',
    'partRepaid',
    'overdue',
    'repaid',
  ]);
  expect((await balancesOf(await own())).AUD).toEqual(['9268.49', '0.00']);
  expect((await (await own()).get(`trade/loans/statement/${loanId}`)).at(-1)).toMatchObject({
    kind: 'collection',
    total: '-40731.51',
    balance: '0.00',
  });
  const { groups } = await (await desk.as('admin')).get(`report/revenue?${period}&by=client`);
  expect(groups.find((row) => row.id === client.id)).toMatchObject({
    spreadGlobal: '250.00',
    fees: '50.00',
    interest: '431.51',
  });

  const pdf = await (await own()).get(`trade/loans/statement/${loanId}/file`);
  expect(await textOfPdf(pdf)).toContain('40,731.51');
});
