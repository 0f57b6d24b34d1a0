import { beforeAll, expect, test } from 'vitest';
import { forward } from '../../scenarios/forwards';
import { goTo as goToDay, sum } from '../../support/books';
import { convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { executed } from '../../support/options';
import { rowsOfCsv } from '../../support/reports';
import {
  choose,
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

describeInBrowser('the general ledger', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);
  let open;

  beforeAll(async () => {
    const client = await newClient(desk, { AUD: '200000' });
    desk.tick('AUDUSD', '0.64000');
    await convert(client.admin, '64000', { fixedSide: 'buy' });
    open = await forward(client.admin);
    await executed(desk, client);
    await goToDay(desk, '2026-06-17');
    desk.tick('AUDUSD', '0.62500');
    await goToDay(desk, '2026-06-18');
  });

  test('finance reads the profit, follows it to a deal and its rate, and exports it under its own codes', async () => {
    const page = await browser.open('treasury', '/staff/books/profit?from=2026-06-01&to=2026-06-17');
    // USD 64,000 owed cost AUD 100,000, and is now 102,400.
    await see(rowOf(page, 'Currency held'), '-2,400.00');
    await see(page.getByRole('region', { name: 'From Revenue' }), 'Realised trading profit');
    await shot(page, 'profit');

    await page.goto(`${desk.url}/staff/books/balance-sheet?day=2026-06-17`);
    await see(rowOf(page, '64,000.00'), '102,400.00');
    await shot(page, 'balance-sheet');
    await page.getByRole('link', { name: 'Open deals' }).click();
    await rowOf(page, open.referenceNo).waitFor();
    await shot(page, 'valuations');
    await page.getByRole('main').getByRole('link', { name: 'Closing market' }).click();
    await see(rowOf(page, 'AUD/USD'), '0.625000');
    await press(page, 'Give a missing rate');
    await choose(page, 'Currency', 'FJD');
    await type(page, 'FJD for one AUD', '1.5');
    await shot(page, 'give-rate');
    await press(page, 'Save');
    await gone(page.getByRole('dialog'));
    await see(rowOf(page, 'AUD/FJD'), 'Given by hand');
    await shot(page, 'closing-market');

    await goTo(page, 'General ledger');
    await page.getByRole('link', { name: 'Account codes' }).click();
    await type(page, 'Sales revenue', '200');
    await shot(page, 'account-codes');
    await press(page, 'Save');
    await see(page, 'Saved');
    await page.goto(`${desk.url}/staff/books/general-ledger?from=2026-06-01&to=2026-06-17`);
    await rowOf(page, 'Sales revenue').waitFor();
    await shot(page, 'general-ledger');
    const rows = rowsOfCsv(await downloaded(page, () => press(page, 'Xero')));
    expect(rows.find((row) => row['*AccountCode'] === '200')['*Amount']).toBe('-502.52');
    expect(sum(rows.map((row) => row['*Amount']))).toBe('0.00');
  });
});
