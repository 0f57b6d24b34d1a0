import { addDays } from '#shared/calendar/date';
import { tradeDateAt } from '#shared/calendar/zone';
import { attach, COLLAR, QUOTATIONS } from '../support/options';
import { MOVES, onOne } from './moves';

const amountOf = ({ random }, largest) => (1 + random() * largest).toFixed(2);
const dayAhead = ({ desk, random }, days) =>
  addDays(tradeDateAt(desk.clock.now()), 1 + Math.floor(random() * days));
const dealerOf = (world) => world.pick([world.staff.treasury, world.staff.admin]);
const LIVE = 'trade/options/expiry?status=live,knockedIn';

const STRUCTURES = [
  [{ product: 'vanilla', strike: '0.65' }, null],
  [{ strike: '0.63', obligationStrike: '0.7' }, null],
  [{ product: 'participatingForward', leverage: '1.5' }, 'strike'],
  [{ product: 'knockInForward', strike: null, barrier: '0.665', barrierType: 'up' }, 'strike'],
  [{ product: 'knockOutForward', strike: null, barrier: '0.635', barrierType: 'down' }, 'strike'],
];

async function dealOption(world, client) {
  const { treasury, admin } = world.staff;
  const [terms, solveFor] = world.pick(STRUCTURES);
  const schedule = { firstExpiry: dayAhead(world, 9), repeatType: 'weekly', totalExpiries: 2 };
  const { id } = await admin.post(QUOTATIONS, {
    ...COLLAR,
    ...terms,
    ...schedule,
    fixedSide: world.pick(['buy', 'sell']),
    amount: amountOf(world, 9000),
    companyId: client.id,
  });
  await treasury.put(`${QUOTATIONS}/${id}/take`);
  await treasury.send('POST', `${QUOTATIONS}/${id}/quote`, { solveFor, marginPercent: '0.1' });
  await attach(admin, { id });
  return admin.send('POST', `${QUOTATIONS}/${id}/execute`, {});
}

/** Two people try it, in case it needs both. */
const onOption =
  (verbOf, list = LIVE) =>
  (world) =>
    onOne(world, world.staff.treasury, list, async (option) => {
      const send = () =>
        dealerOf(world).send('PUT', `trade/options/${option.id}/${verbOf(world, option)}`, {});
      const first = await send();
      return first.data?.proposal ? send() : first;
    });

/** Each with how often it is chosen. */
export const CREDIT_AND_OPTION_MOVES = {
  draw: [
    6,
    async (world, client) => {
      const settlementDate = world.pick([null, dayAhead(world, 3), dayAhead(world, 20)]);
      const quote = await client.admin.send('POST', 'rate/quotes', {
        ...COLLAR,
        amount: amountOf(world, 9000),
        settlementDate,
      });
      return quote.data
        ? client.admin.send('POST', 'trade/conversions', {
            quoteId: quote.data.id,
            settlementType: 'creditFacility',
            tenorWeeks: 1,
          })
        : quote;
    },
  ],
  repay: [
    4,
    (world, client) =>
      onOne(world, client.admin, 'trade/loans?status=active,overdue', ({ id }) =>
        client.admin.send('POST', `trade/loans/${id}/repay/manual`, {
          amount: world.pick([undefined, amountOf(world, 60), amountOf(world, 5000)]),
        }),
      ),
  ],
  freeze: [
    2,
    (world, { id }) =>
      world.staff.treasury.send('PATCH', `company/settings/loan/frozen/${id}`, {
        frozen: world.random() < 0.2,
      }),
  ],
  cancelConversion: [2, MOVES.cancelConversion[1]],
  dealOption: [5, dealOption],
  closeOutOption: [2, onOption(() => 'closeout')],
  voidOption: [1, onOption(() => 'void')],
  decideTouch: [
    3,
    onOption(
      (_, { terms }) => (terms.barrierType === 'up' ? 'knockin' : 'knockout'),
      `${LIVE}&view=barriers`,
    ),
  ],
  settleOption: [
    1,
    onOption((world) => world.pick(['exercise', 'lapse']), `${LIVE}&sort=expiryDate&limit=1`),
  ],
  // A week passes between days, so most cuts are missed.
  enterFixings: [
    3,
    async ({ desk, staff }) => {
      let reply;
      for (const { id, allowedActions } of await staff.treasury.get(
        'trade/options/expiry?view=needsTreasury',
      ))
        for (const caller of allowedActions.includes('fix') ? [staff.treasury, staff.admin] : [])
          reply = await caller.send('PUT', `trade/options/${id}/fixing`, {
            rate: desk.rates.get('AUDUSD')[0],
          });
      return reply;
    },
  ],
  moveMarket: [
    3,
    ({ desk, pick }) => desk.tick('AUDUSD', pick(['0.63000', '0.64500', '0.65000', '0.65500', '0.67000'])),
  ],
};
