import { expect, test } from 'vitest';
import { convert, newClient } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const DAY = 86_400_000;

const verify = async () => (await desk.as('admin')).get('report/ledger/verify');
const closeDay = async (day) => (await desk.as('admin')).send('POST', 'report/closeddays', { day });
const balanceOf = ({ houseBalances }, account, currencyCode) =>
  houseBalances.find((each) => each.account === account && each.currencyCode === currencyCode)?.balance;

test('a posting from before a checkpoint discards it', async () => {
  const { admin } = await newClient(desk, { AUD: '1000' });
  await desk.advance(2 * DAY);
  desk.clock.advance(-2 * DAY);
  desk.retick();
  await convert(admin, '100');
  await newClient(desk, { AUD: '500' });
  expect(balanceOf(await verify(), 'bank', 'AUD')).toBe('-1500.00');
  await desk.advance(3 * DAY);
  expect(await closeDay('2026-06-16')).toMatchObject({ status: 200 });
});

test.each([
  ['has a wrong sum', `update house_checkpoints set minor = 7 where kind = 'bank'`, '2026-06-17'],
  ['lacks an account', `delete from house_checkpoints where kind = 'bank'`, '2026-06-18'],
  [
    'is wrong, and is not the latest',
    `insert into house_checkpoints (tenant_id, as_of, kind, currency, minor) values ('harbour', '2026-06-10Z', 'bank', 'AUD', 7)`,
    '2026-06-19',
  ],
])('a checkpoint that %s is named, and rebuilding it lets the day close', async (_, damage, day) => {
  await desk.advance(DAY);
  await desk.query(damage);
  expect(await verify()).toMatchObject({ hasWrongCheckpoints: true });
  expect(await closeDay(day)).toMatchObject({ code: 'ledgerUnsound' });

  expect(
    (await (await desk.as('admin')).post('report/ledger/checkpoints/rebuild')).discarded,
  ).toBeGreaterThan(0);
  const after = await verify();
  expect([after.problems, balanceOf(after, 'bank', 'AUD')]).toEqual([[], '-1500.00']);
  expect(await closeDay(day)).toMatchObject({ status: 200 });
});
