import { uniqBy } from 'es-toolkit/array';
import { query } from '../support/query.js';
import { withDatabase } from './support/database.js';
import { book, clientNames, quote, quotes, signIn } from './support/dealing.js';
import { median } from './support/statistics.js';
import { withSubject } from './support/subject.js';

const CLIENTS = clientNames(16);
const BOOKINGS_PER_CLIENT = 50;
const [WARM_UP_ROUNDS, ROUNDS] = [2, 5];
const TABLE_WRITTEN = /\b(?:insert into|update(?= \S+ set)|delete from) (\S+)/i;
const ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[A-Z]{2}-[0-9A-Z]{8}\b/g;

async function recordBooking(gateway, user) {
  const quoteId = await quote(user);
  await gateway('record');
  await book(user, quoteId);
  const statements = (await gateway('recorded')).find((each) =>
    each.some(({ text }) => text.includes('insert into "conversions"')),
  );
  const tableOf = ({ text }) => TABLE_WRITTEN.exec(text)?.[1];
  const writes = uniqBy(statements.filter(tableOf), tableOf);
  const ids = new Set(writes.flatMap(({ values }) => String(values).match(ID) ?? []));
  return { quoteId, writes, ids };
}

/** A booking's own ids are those that another of the same client's does not have. */
async function templateOf(gateway, user) {
  const [other, { quoteId, writes, ids }] = [
    await recordBooking(gateway, user),
    await recordBooking(gateway, user),
  ];
  return { quoteId, writes, ownIds: [...ids].filter((id) => !other.ids.has(id)) };
}

/** Each client books its next deal as soon as the last is answered. */
async function bookingsPerSecond(users, quoteIds, url) {
  const startMs = performance.now();
  await Promise.all(
    users.map(async ({ token }, client) => {
      for (const quoteId of quoteIds[client]) await book({ url, token }, quoteId);
    }),
  );
  return (users.length * BOOKINGS_PER_CLIENT * 1000) / (performance.now() - startMs);
}

async function compare(databaseUrl, gateway, bare) {
  const url = await gateway('url');
  const [users, templates] = [[], {}];
  for (const name of CLIENTS) users.push(await signIn(url, name));
  for (const user of users) templates[user.token] = await templateOf(gateway, user);
  const bareUrl = await bare('urlFor', templates);

  const rounds = [];
  while (rounds.length < WARM_UP_ROUNDS + ROUNDS) {
    const quoteIds = await Promise.all(users.map((user) => quotes(user, BOOKINGS_PER_CLIENT)));
    rounds.push([
      await bookingsPerSecond(users, quoteIds, url),
      await bookingsPerSecond(users, quoteIds, bareUrl),
    ]);
    if (rounds.length === 1) await query(databaseUrl, 'analyze');
  }
  const rateOf = (side) => median(rounds.slice(WARM_UP_ROUNDS).map((round) => round[side]));
  return [
    {
      name: `Booking a conversion over HTTP, ${CLIENTS.length} at once, with jobs running`,
      unit: 'a second',
      value: rateOf(0),
      baseline: {
        name: 'a bare Express route that writes the same rows, with one statement for each table',
        value: rateOf(1),
      },
      target: { ratioAtLeast: 0.9 },
    },
  ];
}

export function measure() {
  return withDatabase((url) =>
    withSubject('gateway-subject.js', [url, ...CLIENTS], (gateway) =>
      withSubject('replay-subject.js', [url], (bare) => compare(url, gateway, bare)),
    ),
  );
}
