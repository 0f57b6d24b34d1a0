import { expect, test } from 'vitest';
import { convert, IN_THE_US, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { choose, confirm, describeInBrowser, gone, press, see, useBrowser } from '../support/browser';

describeInBrowser('an unfunded conversion', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  test('is put first, paid another way, unbound and cancelled by its client', async () => {
    const { admin } = await newClient(desk, { AUD: '1000' });
    const { id } = await convert(admin, '10000', { settlementType: 'wireTransfer' });
    await pay(admin, '6000', { payee: IN_THE_US, conversionId: id });
    const page = await browser.open(admin.username, `/conversion/my-conversion/detail/${id}`);
    const dialog = page.getByRole('dialog');

    await confirm(page, 'Fund first');
    await press(page, 'Change how it is paid');
    await choose(page, 'Pay with', 'RTGS transfer');
    await press(dialog, 'Change how it is paid');
    await gone(dialog);
    await confirm(page, 'Unbind payments');
    expect(await admin.get(`trade/conversions/${id}`)).toMatchObject({
      priority: 1,
      settlementType: 'rtgsTransfer',
      boundAmount: '0.00',
    });

    await press(page, 'Cancel conversion');
    await press(dialog, 'See the cost');
    await press(dialog, 'Confirm');
    await see(page.getByRole('status'), 'Cancelled');
  });
});
