import { beforeAll, expect, test } from 'vitest';
import { addDays, isWeekend } from '#shared/calendar/date';
import { EVENT_NAMES } from '#shared/modules/services/derivative-reports/line';
import { getValuations } from '#shared/reports/valuation';
import { inventedLei } from '#gateway/demo/invented-lei';
import { amend, childrenOf, forward } from '../scenarios/forwards';
import { newClient, newIndividual } from '../support/business';
import { correct } from '../support/corrections';
import { declareDefault } from '../support/debts';
import { useDesk } from '../support/desk';
import { executed } from '../support/options';
import { referenceFolder } from '../support/reference';
import { csvOf } from '../support/spreadsheets';
import { REPORTS, schemaErrorsIn, TradeRepository } from '../support/trade-repository';
import { upload } from '../support/uploads';
import { COVER_MOVES } from './cover-moves';
import { MOVES } from './moves';

const SEED = Number(process.env.SIMULATION_SEED ?? 20_260_616);
const [FIRST_DAY, DAYS, MOVES_A_DAY] = ['2026-06-16', 31, 8];
const OWN_LEI = inventedLei('Harbour FX');

const { bookForward, bookWindow, split, splitAndMove, changeDate, cancelConversion, rebook } = MOVES;
const { record, swap, amend: amendCover, void: voidCover, decide } = COVER_MOVES;
const RANDOM = [
  ...[bookForward, bookWindow, split, splitAndMove, changeDate, cancelConversion, rebook, MOVES.void],
  ...[MOVES.approveCorrection, MOVES.approveRollover, record, swap, amendCover, voidCover, decide],
].flatMap(([weight, move]) => Array(weight).fill(move));

const desk = useDesk();
const repository = new TradeRepository();
const staff = {};
const clients = [];
/** What each option is made of, worked out by hand where it is dealt. */
const legsOfOption = new Map();
const days = [];

async function dealOption(client, terms, legs) {
  for (const { id } of await executed(desk, client, { amount: '6300', ...terms }, {}))
    legsOfOption.set(id, legs);
  return (await staff.treasury.get('trade/options/expiry'))[0];
}

async function byTwo(option, verb) {
  const first = await staff.treasury.put(`trade/options/${option.id}/${verb}`);
  if (first.proposal) await staff.admin.put(`trade/options/${option.id}/${verb}`);
}

async function changeCover(coverId, what, terms) {
  await staff.dealer.post(`trade/covers/${what}`, { coverId, reason: 'Per the confirmation', ...terms });
  const { proposal } = (await staff.dealer.get(`trade/covers?id=${coverId}`))[0];
  await staff.treasury.put(`trade/covers/decision/${coverId}`, { proposalId: proposal.id, approve: true });
}

const leg = (kind, usd, aud, rate, barrier = 0) => ({
  kind,
  pays: `${usd} USD`,
  gets: `${aud} AUD`,
  rate,
  barrier,
});
const kept = {};

/** So that each kind of event happens, whatever the seed. */
const SCRIPT = {
  async '2026-06-16'() {
    const [client] = clients;
    const weekly = { firstExpiry: '2026-06-23', repeatType: 'weekly', totalExpiries: 6 };
    await dealOption(client, { ...weekly, strike: '0.63', obligationStrike: '0.7' }, [
      leg('sold', '6300.00', '10000.00', 0.63),
      leg('bought', '6300.00', '9000.00', 0.7),
    ]);
    await dealOption(client, { ...weekly, product: 'vanilla', strike: '0.7' }, [
      leg('sold', '6300.00', '9000.00', 0.7),
    ]);
    const barrier = { strike: '0.655', amount: '6550', barrier: '0.67', barrierType: 'up' };
    kept.knockIn = await dealOption(client, { ...barrier, product: 'knockInForward', leverage: '1.1' }, [
      leg('sold', '6550.00', '10000.00', 0.655),
      leg('bought', '7205.00', '11000.00', 0.655, 0.67),
    ]);
    const down = { product: 'knockOutForward', strike: '0.7', barrier: '0.62', barrierType: 'down' };
    kept.knockOut = await dealOption(client, down, [
      leg('sold', '6300.00', '9000.00', 0.7, 0.62),
      leg('bought', '6300.00', '9000.00', 0.7, 0.62),
    ]);
    for (const name of ['toClose', 'toVoid'])
      kept[name] = await dealOption(client, { product: 'vanilla' }, [
        leg('sold', '6300.00', '10000.00', 0.63),
      ]);

    kept.individual = await newIndividual(desk, { AUD: '9000' });
    await forward(kept.individual.person, '4000');
    await forward(kept.individual.person, '1000', { settlementDate: '2026-06-25' });
    kept.defaulter = await newClient(desk, { AUD: '9000' });
    await forward(kept.defaulter.admin, '20000');
    const [{ id: providerId }] = await staff.dealer.get('trade/providers');
    const cover = { currencyPair: 'AUDUSD', side: 'buy', amount: '50000', valueDate: '2026-09-18' };
    kept.cover = await staff.dealer.post('trade/covers', { ...cover, dealt: { providerId, rate: '0.65' } });
    await desk.advance(0);
    await changeCover(kept.cover.id, 'amendments', { rate: '0.6502' });
  },
  async '2026-06-18'() {
    const { admin } = clients[0];
    const [part, rest] = await childrenOf(
      admin,
      await amend(admin, await forward(admin, '9000'), { amount: '2000', settlementDate: '2026-08-04' }),
    );
    const [rolled] = await childrenOf(admin, await amend(admin, part, { settlementDate: '2026-09-22' }));
    await amend(admin, rolled, 'cancel');
    await correct(desk, (await correct(desk, rest, { amount: '5000' })).right, null);
  },
  async '2026-06-22'() {
    await byTwo(kept.toClose, 'closeout');
    await byTwo(kept.toVoid, 'void');
    const moves = {
      clients: [
        ['Customer ID', 'Legal name', 'Type', 'Country'],
        ['7', 'Fenn & Daughters <Imports>', 'Company', 'AU'],
      ],
      forwards: [
        [
          'Client ID',
          'Deal reference',
          'Sell currency',
          'Sell amount',
          'Buy currency',
          'Buy amount',
          'Rate',
          'Trade date',
          'Value date',
        ],
        ['7', 'FW-1', 'AUD', '100000.00', 'USD', '65000.00', '0.65', '2026-03-13', '2026-10-01'],
      ],
    };
    for (const [kind, rows] of Object.entries(moves)) {
      const { data, detail } = await upload(staff.treasury, `company/moves?kind=${kind}`, csvOf(rows));
      expect(detail).toBeUndefined();
      await staff.admin.put(`company/moves/approve/${data.id}`);
      await desk.settle();
    }
  },
  async '2026-06-24'() {
    await staff.compliance.put(`company/compliances/${clients[0].id}`, {
      riskRating: 'low',
      lei: inventedLei('First'),
    });
    await declareDefault(desk, kept.defaulter);
    await staff.dealer.put(`trade/margin/closeout/${kept.defaulter.id}`, { reason: 'In default' });
  },
  async '2026-07-02'() {
    for (const [rate, option, verb] of [
      ['0.67100', kept.knockIn, 'knockin'],
      ['0.61900', kept.knockOut, 'knockout'],
    ]) {
      desk.tick('AUDUSD', rate);
      await desk.settle();
      await byTwo(option, verb);
    }
    desk.resetRates();
  },
};

/** Deals that run past the day, from the house's side, as the dealing screens list them. */
async function openBookAfter(day) {
  const leis = Object.fromEntries([
    ...(await staff.compliance.get('compliance/clientclasses')).map(({ id, lei, referenceNo }) => [
      id,
      lei ?? OWN_LEI + referenceNo.replace('-', ''),
    ]),
  ]);
  const forwards = (await staff.dealer.get('trade/conversions?status=processing,overdue&limit=1000'))
    .filter(({ type }) => type !== 'spot')
    .map((deal) => ({
      ...{ party: leis[deal.companyId], kind: 'forward', rate: Number(deal.exchangeRate), barrier: 0 },
      pays: `${deal.buyAmount} ${deal.buyCurrencyCode}`,
      gets: `${deal.sellAmount} ${deal.sellCurrencyCode}`,
      expires: deal.settlementDate,
    }));
  const options = (await staff.treasury.get('trade/options/expiry?status=live,knockedIn')).flatMap((option) =>
    legsOfOption.get(option.id).map((each) => ({
      ...each,
      ...(option.status === 'knockedIn' && { barrier: 0 }),
      party: leis[option.companyId],
      expires: option.expiryDate,
    })),
  );
  // Each is dealt in the morning, so its trade date is that of UTC.
  const covers = await desk.query(`
    select *, abs(base_minor / 100.0)::numeric(20, 2)::text || ' AUD' as aud,
      abs(coalesce(unchecked_counter_minor, counter_minor) / 100.0)::numeric(20, 2)::text || ' USD' as usd
    from covers where base_minor <> 0 and not settled`);
  const withProviders = [];
  for (const { providerName, aud, usd, baseMinor, rate, valueDate, swapId, createdAt } of covers) {
    const query = `pair=AUDUSD&tenor=SPOT&tradeDate=${createdAt.toISOString().slice(0, 10)}`;
    if (!swapId && valueDate <= (await staff.dealer.get(`rate/valuedate?${query}`)).valueDate) continue;
    const [pays, gets] = baseMinor > 0n ? [usd, aud] : [aud, usd];
    const party = inventedLei(providerName);
    withProviders.push({
      party,
      kind: 'forward',
      pays,
      gets,
      rate: Number(rate),
      expires: valueDate,
      barrier: 0,
    });
  }
  return [...forwards, ...options, ...withProviders].filter(({ expires }) => expires > day);
}

beforeAll(async () => {
  let state = SEED;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const world = {
    desk,
    random,
    pick: (items) => items[Math.floor(random() * items.length)],
    staff,
    accepted: [],
  };
  const plenty = { AUD: '900000', USD: '300000', EUR: '300000', JPY: '30000000' };
  clients.push(await newClient(desk, plenty), await newClient(desk, plenty));
  const usernames = clients.map(({ admin, member }) => ({ admin: admin.username, member: member.username }));
  const officer = await desk.as('compliance');
  for (const { id, name } of await officer.get(`${REPORTS}/providers`))
    await officer.put(`${REPORTS}/providers/${id}`, { lei: inventedLei(name), givesUti: false });

  for (let day = FIRST_DAY; day < addDays(FIRST_DAY, DAYS); day = addDays(day, 1)) {
    if (isWeekend(day)) continue;
    await desk.advanceTo(`${day}T01:00:00Z`);
    for (const name of ['admin', 'dealer', 'treasury', 'senior', 'compliance'])
      staff[name] = await desk.as(name);
    for (const [at, client] of clients.entries())
      for (const role of ['admin', 'member']) client[role] = await desk.as(usernames[at][role]);
    await SCRIPT[day]?.();
    for (let count = 0; count < MOVES_A_DAY; count++) await world.pick(RANDOM)(world, world.pick(clients));
    await desk.settle();
    await repository.collectFrom(staff.compliance);
    days.push({ day, replayed: repository.openAfter(day), book: await openBookAfter(day) });
  }
}, 240_000);

const inOrder = (contracts) => contracts.map((each) => JSON.stringify(each, Object.keys(each).sort())).sort();

test('the month has every kind of event, and nothing is left due', async () => {
  const lines = await staff.compliance.get(`${REPORTS}/lines?limit=10000`);
  expect([...new Set(lines.map(({ event }) => event))].sort()).toEqual(Object.keys(EVENT_NAMES).sort());
  expect(
    lines.filter(({ status, note }) => status !== 'reported' && !(status === 'excluded' && note)),
  ).toEqual([]);
});

test('the reports alone rebuild the open book, on every day', () => {
  for (const { day, replayed, book } of days) expect(inOrder(replayed), day).toEqual(inOrder(book));
  expect(days.at(-1).book.length).toBeGreaterThan(30);
});

test("each day's valuations of clients' deals are the general ledger's", async () => {
  const day = '2026-07-15';
  const { deals } = await staff.admin.get(`${getValuations.path}?day=${day}`);
  const valued = (reference) =>
    [...repository.trades].filter(
      ([uti, { values }]) => uti.startsWith(OWN_LEI + reference.replaceAll('-', '')) && day in values,
    );
  const compared = deals.filter(
    ({ kind, referenceNo }) => kind !== 'cover' && valued(referenceNo).length > 0,
  );
  expect(compared.length).toBeGreaterThan(20);
  for (const { referenceNo, value } of compared) {
    const sum = valued(referenceNo).reduce((total, [, { values }]) => total + values[day], 0);
    // An option's legs are rounded apart, in two currencies.
    expect(Math.abs(sum - Number(value)), referenceNo).toBeLessThan(
      referenceNo.startsWith('OP') ? 0.04 : 0.001,
    );
  }
});

test.skipIf(!referenceFolder)("every report passes the publisher's schema", async () => {
  const { trades, collateral } = repository.files;
  expect([trades.length, collateral.length]).toEqual([23, 22]);
  expect(await schemaErrorsIn('auth.030.001.04', trades)).toEqual([]);
  expect(await schemaErrorsIn('auth.108.001.02', collateral)).toEqual([]);
});
