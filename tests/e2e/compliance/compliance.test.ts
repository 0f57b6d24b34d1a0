import { expect, it } from 'vitest';
import { authoriseAndSend, IN_THE_US, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { confirmAccount } from '../../support/compliance';
import { ofacFiles } from '../../support/lists';
import { newAccount } from '../../support/money-in';
import {
  choose,
  confirm,
  describeInBrowser,
  expectAccessible,
  goTo,
  press,
  rowOf,
  see,
  shot,
  useBrowser,
} from '../support/browser';

describeInBrowser('compliance', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);
  const fill = (page, label, text) => page.getByLabel(label).fill(text);
  const filesOf = (files) =>
    Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) }));

  it('loads a list, and works a live alert through sales to a decision and a suspicious matter', async () => {
    const page = await browser.open('compliance', '/staff/compliance-control/watchlist', {
      expectedErrors: /422/,
    });
    await page.getByLabel('Upload OFAC SDN').setInputFiles(filesOf(ofacFiles()));
    await see(page, '13 entries, 15 names');
    await page.getByLabel('Upload OFAC SDN').setInputFiles(filesOf(ofacFiles({ without: [12, 13, 14] })));
    await press(page, 'Confirm 10 entries, and load it');
    await see(page, '10 entries, 12 names');
    const odd = 'Reference,Name of Individual or Entity,Type,Name Type\n1,Orla Venmark,,Primary Name\n';
    await page.getByLabel('Upload DFAT consolidated').setInputFiles(filesOf({ 'list.csv': odd }));
    await press(page, 'Show the odd rows of DFAT consolidated');
    await see(page.getByRole('dialog'), 'Screened both as a person and as an organisation');
    await press(page, 'Close');
    await page.getByLabel('Keep the lists current from their publishers').click();
    await see(page, 'The downloads will start in a few seconds');
    await expectAccessible(page);
    await page.getByRole('tab', { name: 'Every load' }).click();
    await rowOf(page, '3 removed').click();
    await see(page.getByRole('dialog'), 'CAZMIR ORDNANCE');
    await press(page, 'Close');

    await goTo(page, 'Transaction monitoring');
    const client = await newClient(desk, { AUD: '900' });
    await pay(client.admin, '900', { payee: { type: 'individual', name: 'Mr Casimir Morvat' } });
    await rowOf(page, 'MORVATH').getByText(client.name).click();
    await see(page, '“Morvat” and “MORVATH” are spellings of one sound');
    await page.getByRole('img', { name: /Money in and out/ }).waitFor();
    await expectAccessible(page);
    await confirm(page, 'Ask sales', { reason: 'When was the payee born?' });

    const sales = await browser.open('sales', '/staff/client-service/tmtracking');
    await rowOf(sales, 'When was the payee born?').click();
    await fill(sales, 'What the client said', 'In March 1971');
    expect(await sales.locator('main').innerText()).not.toMatch(/MORVATH|OFAC/);
    await press(sales, 'Send');
    await see(page, 'In March 1971');

    await confirm(page, 'Freeze', { reason: 'The same birth date' });
    await press(page, 'Record a suspicion');
    await fill(page, 'Grounds for the suspicion', 'Paid a listed person');
    await press(page, 'Save');
    await page.getByRole('link', { name: 'Money laundering' }).click();
    await confirm(page, 'Record lodgement', { reason: 'R-77' });
    await see(page, 'Lodged with the regulator');

    await goTo(page, 'Audit log');
    await page.getByRole('button', { name: /Carmen Ito Ticket frozen/ }).click();
    await see(page.getByRole('row', { name: /^status/ }), 'Frozen');
  });

  it('backtests and saves a rule, reviews a client, and lodges an IFTI report', async () => {
    const client = await newClient(desk, { USD: '5000', AUD: '70' });
    const payment = await pay(client.admin, '4000', { payee: IN_THE_US });
    await authoriseAndSend(desk, payment);
    await desk.advance(0);

    const page = await browser.open('compliance', '/staff/compliance-control/rules');
    await rowOf(page, 'Large amount').click();
    await fill(page, 'From this amount', '6,000');
    await choose(page, 'Applies to', /^Payments$/);
    await press(page, 'Backtest');
    await see(page.getByRole('table', { name: 'Adds 1 alert' }), payment.referenceNo);
    await press(page, 'Save');
    await see(page, 'Version 2');

    await goTo(page, 'Due diligence');
    await page.getByRole('tab', { name: 'Coming due' }).click();
    await press(rowOf(page, client.name), 'Review');
    await fill(page, 'Source of funds', 'Trading');
    await fill(page, 'What was checked', 'Accounts and owners');
    await press(page, 'Save');
    await see(rowOf(page, client.name), 'Awaiting approval');

    await goTo(page, 'IFTI reporting');
    await see(rowOf(page, payment.referenceNo), "Missing: payer's address");
    await press(rowOf(page, payment.referenceNo), 'Fill in');
    await fill(page, "Payer's address", '5 Wharf Street, Sydney');
    await press(page, 'Instruction');
    await fill(page, 'Purpose', 'Tools');
    await shot(page, 'transfer-details');
    await fill(page, 'Where this comes from', 'The client');
    await press(page, 'Save');
    await see(rowOf(page, payment.referenceNo), 'Ready to report');
    await confirm(page, 'Prepare a report');
    await page.getByRole('tab', { name: 'Reports' }).click();
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'XLSX')]);
    expect(download.suggestedFilename()).toMatch(/^RP-\w+\.xlsx$/);
    await press(page, 'Lodged');
    await fill(page, "The regulator's receipt number", 'R-1');
    await press(page, 'Save');
    await see(page, 'Correct receipt');
    await shot(page, 'transfer-reports');
    await page.getByRole('tab', { name: 'Cross-border' }).click();
    await see(rowOf(page, payment.referenceNo), 'Receipt R-1');

    await page.getByRole('tab', { name: 'Origin unknown' }).click();
    await press(page, 'Choose all shown');
    await expectAccessible(page);
    await shot(page, 'origins');
    await confirm(page, 'Domestic', { reason: 'The bank confirmed it' });
    await see(page, 'No transfer waits for a decision.');

    await page.getByRole('tab', { name: 'Schema' }).click();
    const schema =
      '<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="http://austrac.gov.au/schema/reporting/IFTI-DRA-1-2"><element name="ifti-draList"/></schema>';
    await page
      .getByLabel('Upload the schema')
      .setInputFiles({ name: 'list.xsd', mimeType: 'text/xml', buffer: Buffer.from(schema) });
    await see(page, 'list.xsd');
    await shot(page, 'schema');
    await page.getByRole('tab', { name: 'Reports' }).click();
    const [lodgement] = await Promise.all([page.waitForEvent('download'), press(page, 'AUSTRAC')]);
    expect(lodgement.suggestedFilename()).toBe('IFTI-DRA2026061601.xml');
  });

  it('shows compliance why an account is stopped, and sales only a slow payment', async () => {
    const account = newAccount();
    await confirmAccount(desk, account);
    const { admin } = await newClient(desk, { AUD: '50' });
    const payment = await pay(admin, '50', { payee: { name: 'Harmless Tiles', ...account } });

    const page = await browser.open('compliance', '/staff');
    await goTo(page, 'Transaction monitoring');
    await rowOf(page, payment.referenceNo).getByText('has the account stopped by').click();
    await see(page, 'It cannot be passed or rejected until two officers release that ticket.');
    expect(await page.getByRole('button', { name: /^(Pass|Reject)/ }).count()).toBe(0);

    const sales = await browser.open('sales', `/staff/client-service/payment/detail/${payment.id}`);
    await see(sales, 'System Processing');
    expect(await sales.locator('main').innerText()).not.toMatch(/held|compliance|screen/i);
  });
});
