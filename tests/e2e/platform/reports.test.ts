import { beforeAll, expect, test } from 'vitest';
import { bank, house, post, transfer } from '#gateway/modules/money/ledger/index';
import { forward } from '../../scenarios/forwards';
import { authoriseAndSend, convert, IN_THE_US, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { rowsOfCsv, summaryOfCsv, textOfPdf } from '../../support/reports';
import {
  choose,
  confirm,
  describeInBrowser,
  downloaded,
  gone,
  goTo,
  press,
  rowOf,
  see,
  shot,
  type,
  useBrowser,
} from '../support/browser';

const JUNE = 'from=2026-06-01&to=2026-06-30';

async function exported(page, grid) {
  await press(page.getByRole('region', { name: grid }), 'Export');
  return rowsOfCsv(await downloaded(page, () => page.getByRole('menuitem', { name: /CSV/ }).click()));
}

describeInBrowser('the books', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);
  let client;
  let payment;

  beforeAll(async () => {
    client = await newClient(desk, { AUD: '200000' });
    await convert(client.admin, '40000');
    payment = await pay(client.admin, '500', { payee: IN_THE_US });
    await authoriseAndSend(desk, payment);
    await forward(client.admin);
    await desk.advanceTo('2026-06-18T01:00:00Z');
    const member = await desk.as(client.member.username);
    await convert(member, '9000', { buyCurrencyCode: 'EUR' });
    await convert(member, '20000');
  });

  test('finance traces revenue to a payment, closes the day, and builds a report', async () => {
    const page = await browser.open('treasury', `/staff/business-center/revenue?${JUNE}`);
    await rowOf(page, client.name).waitFor();
    await shot(page, 'revenue');
    await press(page, 'By pair');
    await rowOf(page, 'EUR/AUD').waitFor();
    expect((await exported(page, 'Revenue by pair')).map((row) => row.Pair)).toEqual([
      'AUD/USD',
      'EUR/AUD',
      'No pair',
    ]);

    await goTo(page, 'Day close');
    await press(page, 'Close a day');
    await page.getByLabel('Up to the end of').fill('2026-06-17');
    await press(page, 'Close the books');
    await gone(page.getByRole('dialog'));
    await shot(page, 'day-close');
    await page
      .getByRole('region', { name: 'Closed days' })
      .getByRole('link', { name: 'Trial balance' })
      .click();
    await rowOf(page, 'Fee revenue').click();
    await rowOf(page, 'Payment: completed').getByText('Payment: completed').click();
    await see(page.getByRole('dialog'), 'Cash at banks');
    await shot(page, 'trial-balance');
    await press(page.getByRole('dialog'), 'Close');
    expect(await exported(page, 'Postings')).toMatchObject([
      { 'Record reference no': payment.referenceNo, Credit: 'Fee revenue' },
    ]);

    await goTo(page, 'Report templates');
    await page.getByRole('link', { name: 'New template' }).click();
    await type(page, 'Name', 'Deals by pair');
    await choose(page, 'Group by', 'Pair');
    await press(page, 'Add a filter');
    await choose(page, 'Where', 'Status');
    await choose(page, 'Value', 'Completed');
    await choose(page, 'Period', 'All time');
    await choose(page, 'Schedule', 'Every Monday');
    await choose(page, 'Tell', (await desk.user('senior')).name);
    await shot(page, 'template');
    await press(page, 'Save');
    await rowOf(page, 'Deals by pair').waitFor();
    await shot(page, 'templates');
    await page.getByRole('link', { name: 'Run' }).click();
    await rowOf(page, 'EURAUD').waitFor();
    await page.getByRole('columnheader', { name: 'Count' }).waitFor();
    await see(page.getByRole('region', { name: 'Totals' }), '49,000.00');
    await shot(page, 'report');
    expect(await exported(page, 'Report on conversions')).toMatchObject([
      { Pair: 'AUDUSD', Count: '1', 'Sell amount': '40000.00' },
      { Pair: 'EURAUD', Count: '1', 'Sell amount': '9000.00' },
    ]);

    await goTo(page, 'Client statements');
    await choose(page, 'Client', client.name);
    await see(page, 'Open forwards');
    await shot(page, 'staff-statement');
  });

  test('a colleague approves balances that were brought in', async () => {
    const page = await browser.open('treasury', '/staff/cash-management/moving-in/upload');
    const attach = (amount) =>
      page.getByLabel('Choose a file').setInputFiles({
        name: 'balances.csv',
        mimeType: 'text/csv',
        buffer: Buffer.from(`Client,Currency,Balance\n${client.referenceNo},SGD,${amount}\n`),
      });
    await choose(page, 'It holds', 'Balances');
    await attach('1250.005');
    await see(page, 'Use at most 2 decimals');
    await shot(page, 'move-errors');
    await attach('1250.00');
    await press(page, 'Send for approval');
    await see(page, 'Pending approval');

    const admin = await browser.open('admin', '/staff/dashboard');
    await see(admin, 'Client money held');
    await shot(admin, 'staff-dashboard');
    const queues = admin.getByRole('region', { name: 'Your queues' });
    await queues.getByRole('button', { name: /^All \d+ queues/ }).click();
    await queues.getByRole('link', { name: '1 · Moving in' }).click();
    await rowOf(admin, 'balances.csv').click();
    await rowOf(admin, client.name).waitFor();
    await shot(admin, 'move');
    await confirm(admin, 'Approve');
    await see(page, 'Completed');
  });

  test('a client sees what needs action, and downloads a statement on a phone', async () => {
    const page = await browser.open(client.admin.username, `/report/statement?${JUNE}`, { width: 360 });
    await see(page, 'Open forwards');
    await shot(page, 'statement-phone');
    await choose(page, 'Language of the file', '简体中文');
    expect(textOfPdf(await downloaded(page, () => press(page, 'Download PDF')))).toContain('期末余额');
    await choose(page, 'Send me', 'The PDF, attached');
    await press(page, 'Save');
    await see(page, 'Saved');
    await shot(page, 'statement-mailing-phone');
    await page.setViewportSize({ width: 1440, height: 900 });
    await goTo(page, 'Home');
    await see(page.getByRole('region', { name: 'Upcoming settlements' }), '100,000.00');
    await see(page.getByRole('region', { name: 'Needs action' }), '20,000.00');
    await shot(page, 'home');
  });

  test('a client exports its conversions on a phone, in Chinese', async () => {
    await (await desk.as(client.admin.username)).put('tenant/users/profile', { language: 'zh-CN' });
    const page = await browser.open(client.admin.username, '/conversion/my-conversion', { width: 360 });
    await press(page, '导出');
    await shot(page, 'export-phone');
    const file = await downloaded(page, () => page.getByRole('menuitem', { name: /CSV/ }).click());
    expect(rowsOfCsv(file).at(-1)).toMatchObject({
      类型: '即期',
      卖出金额: '40000.00',
      实际结算日: '2026-06-16',
    });
    // The 20,000 that waits for approval is not counted.
    expect(summaryOfCsv(file)).toContain('合计：卖出金额 AUD 149000.00');
  });
});

describeInBrowser('the trial balance', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  test('lists its rounding, so that the totals of its export agree in the base currency', async () => {
    // At 0.65005, each of three US cents is worth 2 Australian cents, and the three together 5.
    const cents = ['capital', 'accruals', 'otherIncome'].map((kind) =>
      transfer(bank(null), house(kind), { currency: 'USD', minor: 1n }),
    );
    await desk.run((context) => post(context, { kind: 'test', id: crypto.randomUUID() }, cents));
    const page = await browser.open('treasury', '/staff/cash-management/trial-balance');
    await rowOf(page, 'Rounding').waitFor();
    await shot(page, 'trial-balance-rounding');
    await press(page.getByRole('region', { name: 'Trial balance' }), 'Export');
    const file = await downloaded(page, () => page.getByRole('menuitem', { name: /CSV/ }).click());
    expect(summaryOfCsv(file)).toEqual(
      expect.arrayContaining(['Total: Debit in AUD AUD 0.06', 'Total: Credit in AUD AUD 0.06']),
    );
  });
});
