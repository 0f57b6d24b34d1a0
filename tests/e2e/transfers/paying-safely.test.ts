import { expect, test } from 'vitest';
import { addBeneficiary, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import {
  choose,
  confirm,
  describeInBrowser,
  expectAccessible,
  goTo,
  press,
  see,
  shot,
  type,
  useBrowser,
} from '../support/browser';
import { faultsOnPhone } from '../support/phone';

const SHEET = `Wattle supplier run, June
Supplier name,Invoice #,Country,Currency,BSB,Account no.,SWIFT,IBAN,Amount
Ironbark Packaging,INV-1001,Australia,AUD,083-004,20981145,,,12,500.00
Saltbush Storage,2027/001,Australia,AUD,12-003,30117762,,,"1,390.75"
Southern Supplies Pty Ltd,SS 88,Australia,AUD,062-000,12345678,,,40.00
Gum Tree Couriers,GT.4,Australia,AUD,062-000,10009002,,,$95.00
Total,,,,,,,,"14,025.75"
`;

async function shots(page, name) {
  await shot(page, name);
  expect(await faultsOnPhone(page, () => shot(page, `${name}-phone`))).toEqual([]);
}

describeInBrowser('a client', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  test("has a member's change of bank details approved, and is told at the first payment", async () => {
    const { admin, member } = await newClient(desk, { AUD: '100' });
    const form = `/management/my-beneficiary/edit/${(await addBeneficiary(admin)).id}`;
    const [clerk, boss] = [
      await browser.open(member.username, form),
      await browser.open(admin.username, form, { width: 1280 }),
    ];
    await type(boss, 'Nickname (optional)', 'Cartons');
    await type(clerk, 'BSB', '083-004');
    await type(clerk, 'Account number', '99990678');
    await press(clerk, 'Save beneficiary');
    await see(clerk, 'Needs approval');
    await see(boss, 'Someone else has edited this beneficiary');
    await shots(boss, 'beneficiary-stale');

    await goTo(boss, 'Make a payment');
    await choose(boss, 'Beneficiary', /Southern/);
    await type(boss, 'They receive', '25');
    await see(boss, 'A change to these bank details is waiting');
    await goTo(boss, 'Bank detail approvals');
    await boss.getByRole('link', { name: /Southern Supplies/ }).click();
    await see(boss.getByRole('row', { name: /12345678/ }), '99990678');
    await expectAccessible(boss);
    await shots(boss, 'change');
    await confirm(boss, 'Approve');

    await goTo(boss, 'Make a payment');
    await see(boss, 'We kept what you had typed');
    await see(boss, 'This is the first payment to changed bank details');
    await choose(boss, 'Reason', 'Goods');
    await shots(boss, 'first-payment');
    await press(boss, 'Confirm and pay');
    await see(boss, 'Changed: first payment');
    await goTo(boss, 'Make a payment');
    await see(boss, 'Choose a beneficiary and an amount');
  });

  test('pays an ordinary supplier sheet, a fix at a time', async () => {
    const { admin } = await newClient(desk, { AUD: '20000' });
    const earlier = await pay(admin, '40');
    const page = await browser.open(admin.username, '/payment/batch/upload', { width: 1280 });
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'june.csv', mimeType: 'text/csv', buffer: Buffer.from(SHEET) });
    await see(page, 'Rows to fix, shown first: 3');
    await press(page, 'Edit row 4');
    await type(page, 'Bank code', '012-003');
    await press(page, 'Save the row');
    await see(page, 'Rows to fix, shown first: 2');
    await expectAccessible(page);
    await shots(page, 'batch-review');

    await page.getByRole('link', { name: earlier.referenceNo }).click();
    await see(page, 'Timeline');
    await page.goBack();
    await press(page, 'Edit row 3');
    await type(page, 'Amount', '12,500.00');
    await shots(page, 'batch-row');
    await press(page, 'Save the row');
    await see(page, 'Rows to fix, shown first: 1');
    await press(page, 'Leave them out');
    await page.getByLabel('I have checked these details: pay row 6').check();
    await see(page, /13,985.75\sAUD/);
    await press(page, 'Confirm and pay');
    await see(page, 'Left out of this batch (2)');
    await see(page, 'Every payment set up');
    await shots(page, 'batch-sent');
  });
});
