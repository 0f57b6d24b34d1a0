// A bare Express route that makes the writes of a recorded booking, with new ids, and reads and checks nothing.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import express from 'express';
import pg from 'pg';
import { answer } from './subject.js';

const pool = new pg.Pool({ connectionString: process.argv[2], max: 20 });
let bookings;

const app = express().post(
  '/api/trade/conversions',
  express.json({ type: () => true }),
  async (request, response) => {
    const { writes, quoteId, ownIds } = bookings[request.get('Authorization').slice('Bearer '.length)];
    const fresh = Object.fromEntries(
      ownIds.map((id) => [id, id === quoteId ? request.body.quoteId : randomUUID()]),
    );
    const pattern = new RegExp(ownIds.join('|'), 'g');
    const renew = (value) => (typeof value === 'string' ? value.replace(pattern, (id) => fresh[id]) : value);

    const client = await pool.connect();
    try {
      await client.query(`begin; set local crossrate.tenant = 'harbour'`);
      for (const [index, { text, values }] of writes.entries()) {
        const { rowCount } = await client.query({
          name: `write${index}`,
          text,
          values: values.map((value) => (Array.isArray(value) ? value.map(renew) : renew(value))),
        });
        if (rowCount === 0) throw new Error(`Nothing was written by ${text}`);
      }
      await client.query('commit');
    } finally {
      client.release();
    }
    response.json({ data: {} });
  },
);
const server = app.listen(0, '127.0.0.1');
await once(server, 'listening');

answer({
  /** Takes a recorded booking for each token. */
  urlFor: (recorded) => (bookings = recorded) && `http://127.0.0.1:${server.address().port}`,
});
