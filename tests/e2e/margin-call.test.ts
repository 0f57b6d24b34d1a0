import { expect, it } from 'vitest';
import { setLimits } from '#gateway/modules/limits/index';
import { bankCredit, convert, newClient } from '../support/business';
import { useDesk } from '../support/desk';
import {
  describeInBrowser,
  expectAccessible,
  gone,
  goTo,
  press,
  rowOf,
  see,
  useBrowser,
} from './support/browser';

describeInBrowser('risk, in several windows with no reload', () => {
  const desk = useDesk();
  const browser = useBrowser(desk);

  it('raises a margin call when the market passes the rate shown, and a top-up meets it', async () => {
    const client = await newClient(desk, { AUD: '25000' });
    await desk.run((context) =>
      setLimits(
        context,
        { companyId: client.id, holderId: client.id, setBy: 'staff' },
        { maxUnrealisedLoss: 1_000_000n },
      ),
    );
    await convert(client.admin, '500000', { settlementType: 'wireTransfer', settlementDate: '2026-12-15' });
    const page = await browser.open(client.admin.username, '/conversion/margin');
    const monitor = await browser.open('dealer', '/staff/credit-risk-control/margin');
    await see(page, /At 0\.659[23]\d/);
    await see(rowOf(monitor, client.name), 'Within limit');

    desk.tick('AUDUSD', '0.67000', '0.67010');
    await see(rowOf(monitor, client.name), 'Short of margin');
    await desk.advance(3000);
    await see(page, /Margin call: add 8,000\.00.AUD to your wallet/);
    await see(monitor.getByRole('region', { name: 'Margin calls' }), 'To pay');
    await expectAccessible(page);

    await bankCredit(desk, client.referenceNo, '8000');
    await desk.advance(3000);
    await see(page, 'Paid from the wallet');
    await gone(page.getByText(/Margin call: add/));
    await see(page, /At 0\.670[23]\d/);
    await see(monitor.getByRole('region', { name: 'Margin calls' }), 'Met');
    await see(rowOf(monitor, client.name), 'Within limit');
    await expectAccessible(monitor);
  });

  it('shows a dealer what a shock would bring, and covers the position in one click', async () => {
    const { admin } = await newClient(desk);
    await convert(admin, '100000', { buyCurrencyCode: 'NZD', settlementType: 'wireTransfer' });
    const page = await browser.open('dealer', '/staff/credit-risk-control/what-if');
    await see(rowOf(page, 'AUD/NZD'), /\+4,\d{3}\.\d\d.AUD/);
    await expectAccessible(page);

    await goTo(page, 'Risk and hedging');
    await press(rowOf(page, 'AUD/NZD'), 'Cover');
    await expect
      .poll(() => rowOf(page, 'AUD/NZD').locator('[col-id=baseAmount]').innerText())
      .toMatch(/^0\.00.AUD$/);
    await expectAccessible(page);
    await goTo(page, 'Covers');
    await see(rowOf(page, 'AUD/NZD'), 'Filled');
  });
});
