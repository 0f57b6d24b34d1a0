import { expect, test } from 'vitest';
import { MIGRATIONS } from '#gateway/migrations/index';
import { convert, newClient, SELL_AUD } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const setMargins = async (margins) =>
  (await desk.as('treasury')).post('application/globalsettings/margin', margins);

test('a client makes no kind of deal, and sees no cost rate, until treasury has set its margin', async () => {
  const { id: companyId, admin } = await newClient(desk, { AUD: '10000' });
  const [dealer, deal] = [await desk.as('dealer'), { ...SELL_AUD, amount: '1000' }];
  const codes = async () =>
    [
      await admin.send('POST', 'rate/quotes', deal),
      await dealer.send('POST', 'rate/quotes', { ...deal, companyId, marginPercent: '0' }),
      await admin.send('POST', 'rate/quotes', { ...deal, settlementDate: '2026-09-18' }),
      await admin.send('POST', 'trade/orders', { ...deal, rate: '0.7' }),
    ].map(({ code }) => code ?? 'dealt');
  const missing = async () => (await (await desk.as('admin')).get('report/setup')).missing;

  await setMargins({});
  expect(await codes()).toEqual(Array(4).fill('marginNotSet'));
  expect(await missing()).toContain('margins');
  await setMargins({ spot: '0' });
  expect(await codes()).toEqual(['dealt', 'dealt', 'marginNotSet', 'marginNotSet']);
  expect(await missing()).not.toContain('margins');

  await setMargins({ specialGroups: [{ name: 'Euro', percent: '1', pairs: ['EURUSD'] }] });
  await desk.settle();
  const socket = await admin.connect();
  const firstFrame = new Promise((resolve) => socket.once('rates', resolve));
  socket.emit('subscribe', { feed: 'rates', filter: { pairs: ['AUDUSD', 'EURUSD'] } });
  expect((await firstFrame).map(([pair, bid]) => [pair, bid])).toEqual([['EURUSD', '1.14840']]);

  await setMargins({ default: '0' });
  expect(await convert(admin, '1000')).toMatchObject({ buyAmount: '650.00' });
});

test('the upgrade keeps the prices of a tenant that has dealt, and confirms nothing for one that has not', async () => {
  const schedules = () =>
    desk.query(`select tenant_id, schedule from margins where holder_id::text like '00000000-%' order by 1`);
  // It names a column that a later migration drops.
  const upgrade = () =>
    desk.query(`alter table margins add proposal jsonb; ${MIGRATIONS['042-confirmed-margins']}
      alter table margins drop proposal`);
  await setMargins({ spot: '0.5' });
  await desk.query(`delete from margins where tenant_id = 'kauri'`);
  await upgrade();
  expect(await schedules()).toEqual([{ tenantId: 'harbour', schedule: { default: '0', spot: '0.5' } }]);
  await desk.query('delete from margins');
  await upgrade();
  expect(await schedules()).toEqual([{ tenantId: 'harbour', schedule: { default: '0' } }]);
});
