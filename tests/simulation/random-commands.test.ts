// SIMULATION_SEED and SIMULATION_DAYS choose another run, or a longer one.
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { addDays, addMonths, DAY_MS, lastDayOfMonth } from '#shared/calendar/date';
import { BANK_MODES } from '#shared/demo/contract';
import { checkPack } from '#gateway/reports/month-end/index';
import { expectBridged, figuresOf, profitOf, todayOn } from '../support/books';
import { addBeneficiary, IN_THE_US, newClient } from '../support/business';
import { newBorrower } from '../support/credit';
import { runUpDebt } from '../support/debts';
import { useDesk } from '../support/desk';
import { newMandate } from '../support/money-in';
import { packOf, tryClosing } from '../support/packs';
import { checkBooks } from './checker';
import { COVER_MOVES } from './cover-moves';
import { CREDIT_AND_OPTION_MOVES } from './credit-and-option-moves';
import { DEFAULT_MOVES } from './default-moves';
import { MONEY_IN_MOVES } from './money-in-moves';
import { MOVES } from './moves';
import { PAYMENT_MOVES } from './payment-moves';

const SEED = Number(process.env.SIMULATION_SEED ?? 20_260_616);
const WORKING_DAYS = Number(process.env.SIMULATION_DAYS ?? 4);
const OPENED = '2026-06-01';
const MOVES_A_DAY = 90;
const MOVES_BETWEEN_CHECKS = 15;

const STAFF = ['admin', 'dealer', 'treasury', 'senior', 'compliance', 'settlement', 'settlement2'];
const LISTS = {
  conversions: 'trade/conversions',
  payments: 'payment/payments',
  orders: 'trade/orders',
  balances: 'account/accounts/balances',
  deposits: 'payment/deposits',
};
const PATHS = {
  ...LISTS,
  loans: 'trade/loans',
  options: 'trade/options/expiry',
  debts: 'trade/debts',
  covers: 'trade/covers',
};
/** A window this small keeps losing and gaining rows. */
const FILTERS = [{ limit: 5000 }, { limit: 4 }];

const desk = useDesk();

function worldOf(seed) {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = (items) => items[Math.floor(random() * items.length)];
  return { desk, random, pick, staff: {}, accepted: [], bankModes: BANK_MODES };
}

async function openClient(balances) {
  const client = await newClient(desk, balances);
  const payees = [];
  for (const details of [{}, IN_THE_US, { ...IN_THE_US, type: 'individual', name: 'Tomas Verano' }])
    payees.push(await addBeneficiary(client.admin, details));
  return { ...client, payees };
}

/** Tokens and sockets do not outlive a jump of the clock, so each watcher resumes from where it had got to. */
async function signIn(world, clients, watchers) {
  for (const name of STAFF) world.staff[name] = await desk.as(name);
  for (const client of clients)
    for (const role of ['admin', 'member'])
      client[role] = Object.assign(await desk.as(client[role].username), { username: client[role].username });
  for (const watcher of watchers) {
    watcher.caller = await desk.as(watcher.username);
    watcher.following = await watcher.caller.follow(watcher.feed, watcher.filter, watcher.resumeFrom);
  }
}

async function checkFeeds(watchers) {
  const byId = (rows) => rows.toSorted((one, other) => one.id.localeCompare(other.id));
  for (const watcher of watchers) {
    const { caller, feed, filter, following } = watcher;
    const rows = await following.rows();
    expect(byId(rows), `the folded ${feed} feed equals a fresh query`).toEqual(
      byId(await caller.get(`${PATHS[feed]}?${new URLSearchParams(filter)}`)),
    );
    watcher.resumeFrom = { rows, cursor: (await following.frames()).at(-1)?.to ?? watcher.resumeFrom.cursor };
  }
}

async function closeBooks() {
  const day = addDays(todayOn(desk), -1);
  await (await desk.as('treasury')).post('report/closeddays', { day });
  return { day, figures: await figuresOf(desk, OPENED, day) };
}

/** Plays the moves for some days, checking as it goes. Gives the share of them that ever succeeded, and the refusals. */
async function play(world, clients, watchers, moves, days, movesADay = MOVES_A_DAY) {
  const weighted = Object.entries(moves).flatMap(([name, [weight]]) => Array(weight).fill(name));
  const [done, refusals] = [new Set(), new Set()];
  let closed;

  for (let day = 0; day < days; day++) {
    if (day > 0) await desk.advance(7 * DAY_MS);
    if (day === 1) closed = await closeBooks();
    await signIn(world, clients, watchers);
    for (let count = 1; count <= movesADay; count++) {
      const name = world.pick(weighted);
      const reply = await moves[name][1](world, world.pick(clients));
      expect(reply?.status ?? 200, `${name}: ${JSON.stringify(desk.errors)}`).toBeLessThan(500);
      if (reply?.status === 200) done.add(name);
      else if (reply) refusals.add(reply.code);

      // Between these, reactions lag behind the commands, as they can in life.
      if (count % 3 === 0) await desk.settle();
      if (count % MOVES_BETWEEN_CHECKS !== 0) continue;
      await desk.advance(5000);
      await checkBooks(desk, world.accepted);
      await checkFeeds(watchers);
    }
    expectBridged(await profitOf(desk, OPENED, todayOn(desk)), 0.5);
    for (const { following } of watchers) following.socket.disconnect();
  }
  // They are worked out again, since what is kept could not differ.
  await desk.query('delete from book_days');
  if (closed)
    expect(await figuresOf(desk, OPENED, closed.day), 'closed days do not change').toEqual(closed.figures);
  return { succeeded: done.size / Object.keys(moves).length, refusals };
}

test(
  `random commands leave the books right and the feeds true (seed ${SEED})`,
  { timeout: WORKING_DAYS * 60_000 },
  async () => {
    const world = worldOf(SEED);
    const clients = [await openClient({ AUD: '90000', USD: '30000' }), await openClient({ AUD: '4000' })];
    const watchers = [
      ...Object.keys(LISTS).map((feed) => ({
        username: clients[0].admin.username,
        feed,
        filter: FILTERS[0],
      })),
      {
        username: 'admin',
        feed: 'conversions',
        filter: { ...FILTERS[1], status: 'processing,overdue', sort: 'settlementDate' },
      },
      {
        username: 'admin',
        feed: 'payments',
        filter: { ...FILTERS[1], status: 'awaitingAuthorisation,held' },
      },
    ];
    const { succeeded, refusals } = await play(world, clients, watchers, MOVES, WORKING_DAYS);

    // A run in which little succeeds, or nothing is refused, would prove little.
    expect(succeeded).toBeGreaterThan(0.75);
    expect(world.accepted.length).toBeGreaterThan(10);
    expect(refusals).toContain('insufficientBalance');
    const putRight = await desk.query(`
      select status from conversions where status = 'voided'
      union select 'rebooked' from conversions where corrects_id is not null
      union select 'credited' from goodwill_credits where status = 'completed' order by 1`);
    expect(putRight.map(({ status }) => status)).toEqual(['credited', 'rebooked', 'voided']);
  },
);

test(
  `random deposits, debits and refunds count every cent once (seed ${SEED})`,
  { timeout: WORKING_DAYS * 60_000 },
  async () => {
    const world = worldOf(SEED);
    const clients = [await newClient(desk), await newClient(desk)];
    for (const client of clients) await newMandate(desk, client, '1200');
    const watchers = [clients[0].admin.username, 'settlement'].map((username) => ({
      username,
      feed: 'deposits',
      filter: FILTERS[0],
    }));
    const { succeeded, refusals } = await play(
      world,
      clients,
      watchers,
      MONEY_IN_MOVES,
      Math.ceil(WORKING_DAYS * 0.75),
    );
    expect(succeeded).toBeGreaterThan(0.75);
    expect([...refusals]).toEqual(expect.arrayContaining(['mayBeCountedTwice', 'needsAnotherPerson']));
  },
);

test(
  `random amendments, corrections and retries pay nothing twice (seed ${SEED})`,
  { timeout: WORKING_DAYS * 60_000 },
  async () => {
    const world = worldOf(SEED);
    const clients = [await openClient({ AUD: '20000', USD: '20000' }), await openClient({ AUD: '3000' })];
    const watchers = [{ username: clients[0].admin.username, feed: 'payments', filter: FILTERS[0] }];
    const { succeeded } = await play(world, clients, watchers, PAYMENT_MOVES, Math.ceil(WORKING_DAYS / 2));
    expect(succeeded).toBeGreaterThan(0.75);

    const untranslated = await desk.query(`
    select text ->> 'zh-CN' as text from notifications join users on users.id = user_id
    where category <> 'internal' and text ->> 'zh-CN' = text ->> 'en-AU'`);
    expect(untranslated, 'every notice to a client is in both languages').toEqual([]);
  },
);

test(
  `random drawdowns, repayments and options charge every cent once (seed ${SEED})`,
  { timeout: WORKING_DAYS * 60_000 },
  async () => {
    const world = worldOf(SEED);
    desk.resetRates();
    const clients = [
      await newBorrower(desk, { AUD: '90000' }, { limit: '30000' }),
      await newBorrower(desk, { AUD: '3000' }),
    ];
    const watchers = ['loans', 'options'].map((feed) => ({ username: 'treasury', feed, filter: FILTERS[0] }));
    const { succeeded } = await play(world, clients, watchers, CREDIT_AND_OPTION_MOVES, WORKING_DAYS, 30);
    expect(succeeded).toBeGreaterThan(0.6);
    const ended = await desk.query('select status from options union select status from loans');
    expect(ended.map(({ status }) => status)).toEqual(expect.arrayContaining(['exercised', 'repaid']));

    const { draw, repay } = CREDIT_AND_OPTION_MOVES;
    const { rebook, void: undo, approveCorrection } = MOVES;
    const borrowers = [await newBorrower(desk, { AUD: '20000' }), await newBorrower(desk)];
    await play(world, borrowers, watchers, { draw, repay, rebook, undo, approveCorrection }, 2, 15);
    const undone = await desk.query(`
      select from conversions where settlement_type = 'creditFacility' and timeline @> '[{"step": "correctionApproved"}]'`);
    expect(undone.length).toBeGreaterThan(0);
  },
);

test(
  `random defaults, write-offs and recoveries lose track of no debt (seed ${SEED})`,
  { timeout: WORKING_DAYS * 60_000 },
  async () => {
    const world = worldOf(SEED);
    desk.resetRates();
    const clients = [await newBorrower(desk, { AUD: '900', EUR: '300' }), await newBorrower(desk)];
    await runUpDebt(desk, clients[1].admin);
    const watchers = [{ username: 'treasury', feed: 'debts', filter: FILTERS[0] }];
    const { succeeded } = await play(
      world,
      clients,
      watchers,
      DEFAULT_MOVES,
      Math.ceil(WORKING_DAYS * 0.75),
      30,
    );
    expect(succeeded).toBeGreaterThan(0.75);
    expect(await desk.query('select id from impairments where recovered_minor > 0')).not.toEqual([]);
  },
);

test(
  `random covers, swaps and their corrections keep the position and the books in step (seed ${SEED})`,
  { timeout: WORKING_DAYS * 60_000 },
  async () => {
    const world = worldOf(SEED);
    desk.resetRates();
    const watchers = [{ username: 'dealer', feed: 'covers', filter: FILTERS[0] }];
    const clients = [await newClient(desk)];
    const { succeeded } = await play(world, clients, watchers, COVER_MOVES, Math.ceil(WORKING_DAYS / 2), 45);
    expect(succeeded).toBeGreaterThan(0.75);
    expect(await desk.query('select id from covers where revision > 0')).not.toEqual([]);
  },
);

test(
  'each month of all that closes, with a pack that verifies',
  { timeout: WORKING_DAYS * 60_000 },
  async () => {
    await desk.advanceTo(`${addDays(lastDayOfMonth(todayOn(desk)), 1)}T01:00:00Z`);
    for (let first = OPENED; addMonths(first, 1) <= todayOn(desk); first = addMonths(first, 1)) {
      const { data: closed, detail } = await tryClosing(desk, first.slice(0, 7));
      expect(detail).toBeUndefined();
      const pack = await packOf(desk, closed);
      expect(await checkPack(pack)).toMatchObject({ problems: [], profit: closed.profit });
      expect(Buffer.from(unzipSync(pack)['journals.csv']).toString()).not.toMatch(/frozen|held/i);
    }
  },
);
