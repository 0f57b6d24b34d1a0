import { describe, expect, test } from 'vitest';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const JOURNALS = 'account/manualjournals';

const debit = (account, amount) => ({ account, side: 'debit', amount });
const credit = (account, amount) => ({ account, side: 'credit', amount });
const RENT = {
  date: '2026-06-16',
  narration: 'Rent',
  currencyCode: 'AUD',
  lines: [debit('otherExpenses', '100'), credit('accruals', '100')],
};

const propose = async (terms) => (await desk.as('treasury')).post(JOURNALS, { ...RENT, ...terms });
const approve = async ({ id }) => (await desk.as('admin')).put(`${JOURNALS}/approve/${id}`, {});
const posted = async (terms) => approve(await propose(terms));
const codeOf = async (user, ...call) => (await (await desk.as(user)).send(...call)).code;

/** Debits less credits, by value date. Each test keeps to a currency of its own. */
async function balancesIn(currency, before = '2100-01-01') {
  const { accounts } = await (
    await desk.as('admin')
  ).get(`report/trialbalance?before=${before}T00:00:00%2B10:00`);
  return Object.fromEntries(
    accounts
      .filter(({ currencyCode, debit, credit }) => currencyCode === currency && Number(debit ?? credit) !== 0)
      .map(({ account, debit, credit }) => [account, debit ?? `-${credit}`]),
  );
}

describe('a manual journal', () => {
  test('posts nothing until a second person approves, and then each line', async () => {
    const waiting = await propose({
      currencyCode: 'NZD',
      date: '2026-06-10',
      lines: [
        debit('otherExpenses', '70'),
        debit('prepayments', '30.05'),
        credit('accruals', '60'),
        credit('capital', '40.05'),
      ],
    });
    expect(waiting).toMatchObject({ amount: '100.05', allowedActions: ['withdraw', 'redate'] });
    expect(await codeOf('treasury', 'PUT', `${JOURNALS}/approve/${waiting.id}`, {})).toBe('journalIsYours');
    expect(await balancesIn('NZD')).toEqual({});

    expect(await approve(waiting)).toMatchObject({ status: 'posted', allowedActions: ['reverse'] });
    expect(await balancesIn('NZD', '2026-06-10')).toEqual({});
    expect(await balancesIn('NZD', '2026-06-11')).toEqual({
      otherExpenses: '70.00',
      prepayments: '30.05',
      accruals: '-60.00',
      capital: '-40.05',
    });
    const postings = await (await desk.as('admin')).get('report/postings?currencyCode=NZD');
    expect(postings.map(({ amount }) => amount).sort()).toEqual(['10.00', '30.05', '60.00']);
    for (const { record } of postings)
      expect(record).toEqual({ kind: 'manualJournal', id: waiting.id, referenceNo: waiting.referenceNo });
  });

  test.each([
    [
      { lines: [debit('otherExpenses', '100'), credit('accruals', '99.99')] },
      '100.00 AUD, and the credits 99.99',
    ],
    [{ lines: [debit('accruals', '1'), credit('accruals', '1')] }, 'either debited or credited'],
    [{ lines: [debit('accruals', '1')] }, 'one debit and one credit'],
    [{ lines: [debit('accruals', '0'), credit('capital', '0')] }, 'more than zero'],
    [{ lines: [debit('accruals', 'ten'), credit('capital', '10')] }, 'Enter an amount'],
    [{ currencyCode: 'JPY', lines: [debit('errors', '1.5'), credit('capital', '1.5')] }, 'decimals for JPY'],
    [{ currencyCode: 'ABC' }, 'supported currency'],
    [{ reversesOn: '2026-06-16' }, "after the journal's date"],
    [{ reversesOn: '2062-07-01' }, 'within a year'],
    [{ date: '2026-06-17' }, 'after today'],
    [{ date: '2016-06-16' }, 'before 2026-05-01'],
    ...[
      'available',
      'bank',
      'position',
      'provider',
      'suspense',
      'receivable',
      'loans',
      'goodwill',
      'debtProvision',
    ].map((account) => [
      { lines: [debit(account, '1'), credit('capital', '1')] },
      'no record or bank statement',
    ]),
  ])('is refused with %j', async (terms, cause) => {
    const { status, ...body } = await (
      await desk.as('treasury')
    ).send('POST', JOURNALS, { ...RENT, ...terms });
    expect([400, 422]).toContain(status);
    expect(JSON.stringify(body)).toContain(cause);
  });

  test("leaves clients' money and the cash as they were", async () => {
    await newClient(desk, { SGD: '500' });
    const admin = await desk.as('admin');
    const read = () =>
      Promise.all(['safeguarding', 'cashflow', 'cashladder'].map((report) => admin.get(`report/${report}`)));
    const before = await read();
    expect(JSON.stringify(before[0])).toContain('500.00');
    await posted({
      currencyCode: 'SGD',
      lines: [
        debit('otherExpenses', '9'),
        debit('prepayments', '8'),
        credit('accruals', '7'),
        credit('otherIncome', '6'),
        credit('capital', '4'),
      ],
    });
    expect(await read()).toEqual(before);
  });

  test('is put right by one reversal, which takes two people too', async () => {
    const wrong = await posted({ currencyCode: 'EUR', date: '2026-06-12' });
    const path = `${JOURNALS}/reverse/${wrong.id}`;
    const asked = { date: '2026-06-15', reason: 'Entered twice' };
    expect(await codeOf('treasury', 'POST', path, { ...asked, date: '2026-06-11' })).toBe('journalDateEarly');
    const treasury = await desk.as('treasury');
    const first = await treasury.post(path, asked);
    expect(await codeOf('admin', 'POST', path, asked)).toBe('journalHasReversal');
    await treasury.put(`${JOURNALS}/reject/${first.id}`, { reason: 'Not sure yet' });

    const reversal = await treasury.post(path, asked);
    expect(await codeOf('treasury', 'PUT', `${JOURNALS}/approve/${reversal.id}`, {})).toBe('journalIsYours');
    expect(await balancesIn('EUR')).toEqual({ otherExpenses: '100.00', accruals: '-100.00' });
    await approve(reversal);
    expect(await balancesIn('EUR', '2026-06-15')).toEqual({ otherExpenses: '100.00', accruals: '-100.00' });
    expect(await balancesIn('EUR')).toEqual({});
    expect(await treasury.get(`${JOURNALS}?id=${wrong.id}`)).toMatchObject([
      { status: 'reversed', reversal: { id: reversal.id }, allowedActions: [] },
    ]);
  });

  test('that has reversed itself is put right in the days that it touched, and no others', async () => {
    const accrual = await posted({ currencyCode: 'GBP', date: '2026-06-05', reversesOn: '2026-06-08' });
    expect(await balancesIn('GBP', '2026-06-08')).toEqual({ otherExpenses: '100.00', accruals: '-100.00' });
    expect(await balancesIn('GBP', '2026-06-09')).toEqual({});
    const [path, reason] = [`${JOURNALS}/reverse/${accrual.id}`, 'It was not ours'];
    expect(await codeOf('treasury', 'POST', path, { date: '2026-06-08', reason })).toBe(
      'journalUndoesItself',
    );
    await approve(await (await desk.as('treasury')).post(path, { date: '2026-06-05', reason }));
    expect([await balancesIn('GBP', '2026-06-08'), await balancesIn('GBP')]).toEqual([{}, {}]);
  });

  test('whose day was closed meanwhile needs a new date, from someone who then cannot approve it', async () => {
    const { id } = await propose({ currencyCode: 'CNY', date: '2026-06-01' });
    await (await desk.as('treasury')).post('report/closeddays', { day: '2026-06-02' });
    expect(await codeOf('admin', 'PUT', `${JOURNALS}/approve/${id}`, {})).toBe('dayClosed');
    expect(await (await desk.as('admin')).get(`${JOURNALS}?id=${id}`)).toMatchObject([
      { needsNewDate: true, allowedActions: ['reject', 'redate'] },
    ]);
    const redate = `${JOURNALS}/redate/${id}`;
    expect(await codeOf('treasury', 'PUT', redate, { date: '2026-06-02' })).toBe('dayClosed');
    await (await desk.as('treasury')).put(redate, { date: '2026-06-03' });
    await approve({ id });
    expect(await balancesIn('CNY', '2026-06-03')).toEqual({});
    expect(await balancesIn('CNY', '2026-06-04')).toEqual({ otherExpenses: '100.00', accruals: '-100.00' });

    const other = await propose({});
    await (await desk.as('admin')).put(`${JOURNALS}/redate/${other.id}`, { date: '2026-06-15' });
    expect(await codeOf('admin', 'PUT', `${JOURNALS}/approve/${other.id}`, {})).toBe('journalIsYours');
  });

  test('reverses itself once, on its day, even if the gateway was not running then', async () => {
    await posted({ currencyCode: 'USD', reversesOn: '2026-06-18' });
    await desk.advanceTo('2026-06-17T13:59:00Z');
    expect(await balancesIn('USD')).toEqual({ otherExpenses: '100.00', accruals: '-100.00' });
    await desk.advanceTo('2026-06-20T01:00:00Z');
    await desk.advance(120_000);
    expect(await balancesIn('USD', '2026-06-18')).toEqual({ otherExpenses: '100.00', accruals: '-100.00' });
    expect([await balancesIn('USD', '2026-06-19'), await balancesIn('USD')]).toEqual([{}, {}]);
  });

  test('is named by verify when it differs from its postings', async () => {
    const { id, referenceNo } = await posted({ date: '2026-06-19' });
    const rewrite = (from, to) =>
      desk.query(
        `update manual_journals set lines = replace(lines::text, '${from}', '${to}')::jsonb where id = '${id}'`,
      );
    await rewrite('accruals', 'capital');
    expect((await desk.problems()).sort()).toEqual([
      `${referenceNo} should have posted 0 AUD to accruals, but its journal posts 10000`,
      `${referenceNo} should have posted 10000 AUD to capital, but its journal posts 0`,
    ]);
    await rewrite('capital', 'accruals');
  });
});
