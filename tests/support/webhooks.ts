import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll } from 'vitest';
import { httpWebhookSender } from '#gateway/adapters/webhooks/http-sender';

/** A client's own server on loopback, and a sender to which every name leads there. `answer` decides each reply. */
export function useReceiver() {
  const receiver = {
    messages: [],
    answer: (response) => response.end(),
    urlFor: (path) => `http://hooks.test:${server.address().port}/${path}`,
    at: (path) => receiver.messages.filter((message) => message.path === `/${path}`),
    reach: { allowPrivate: true, resolve: async () => [{ address: '127.0.0.1', family: 4 }] },
  };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    receiver.messages.push({ path: request.url, headers: request.headers, body, ...JSON.parse(body) });
    receiver.answer(response);
  });
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => void server.close().closeAllConnections());
  receiver.sender = httpWebhookSender(receiver.reach, 3000);
  return receiver;
}

/** A caller that holds only a new key of this user's. */
export async function keyFor(desk, user, scopes, changes = {}) {
  const { id, secret } = await user.post('company/apikeys', { name: 'Books', scopes, ...changes });
  return Object.assign(desk.anonymous(), { id, token: secret });
}
