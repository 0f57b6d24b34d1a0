// The least that can carry a commit to sockets: NOTIFY, then a room emit. It has no order, resume or permissions.
import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { answer, sharedNowMs, socketServer } from './subject.js';

const { io, url } = await socketServer();
const [listener, writers] = [
  new pg.Client(process.argv[2]),
  new pg.Pool({ connectionString: process.argv[2] }),
];
await listener.connect();
await listener.query('create table if not exists bare_deals (id text); listen bare_deals');
listener.on('notification', ({ payload }) => {
  const row = JSON.parse(payload);
  io.to(['staff', row.room]).emit('frame', { upserts: [row] });
});

let committedAtMs;
io.on('connection', (socket) => {
  void socket.join(socket.handshake.auth.room ?? []);
  socket.on('book', async (room, acknowledge) => {
    const id = randomUUID();
    const row = JSON.stringify({ id, room, fields: 'x'.repeat(900) });
    await writers.query(
      `with deal as (insert into bare_deals values ($1)) select pg_notify('bare_deals', $2)`,
      [id, row],
    );
    committedAtMs[id] = sharedNowMs();
    acknowledge(id);
  });
});

answer({ url: () => url, timeCommits: () => (committedAtMs = {}), committedAtMs: () => committedAtMs });
