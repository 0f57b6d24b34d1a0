import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { callOut } from './outbound.js';

const server = createServer(({ url }, response) => {
  const hops = Number(url.slice(1));
  if (url === '/large') response.end(Buffer.alloc(6 * 1024 * 1024));
  else if (url === '/endless') response.write('begun');
  else if (hops > 0) response.writeHead(302, { location: `/${hops - 1}` }).end();
  else response.end('arrived');
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close().closeAllConnections());

const call = (path, options = {}) =>
  callOut(
    `http://127.0.0.1:${server.address().port}/${path}`,
    { allowPrivate: true },
    { timeLimitMs: 60_000, ...options },
  );

test('a redirect is followed only as often as the caller allows', async () => {
  expect((await call('1')).status).toBe(302);
  expect(String((await call('2', { maxRedirects: 2 })).body)).toBe('arrived');
  await expect(call('3', { maxRedirects: 2 })).rejects.toThrow('too many redirects');
});

test('a reply is bounded in size and in time', async () => {
  await expect(call('large')).rejects.toThrow('larger than 5 MB');
  await expect(call('endless', { timeLimitMs: 200 })).rejects.toThrow('no answer in time');
});

test('a body that is not wanted is not waited for', async () => {
  expect((await call('endless', { wantsBody: () => false })).status).toBe(200);
});
