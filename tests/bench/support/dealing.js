// A light HTTP client for load: `fetch` would take much of the processor time that is being measured.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

const agent = new http.Agent({ keepAlive: true });
export const DEAL = { sellCurrencyCode: 'AUD', buyCurrencyCode: 'USD', fixedSide: 'sell', amount: '100' };

export const clientNames = (length) => Array.from({ length }, (_, index) => `client${index}`);

export async function post({ url, token }, path, body) {
  const headers = { Authorization: `Bearer ${token}`, 'Idempotency-Key': randomUUID() };
  const request = http.request(`${url}/api/${path}`, { method: 'POST', headers, agent });
  const [response] = await once(request.end(JSON.stringify(body)), 'response');
  const reply = await text(response);
  if (response.statusCode !== 200) throw new Error(`${path}: ${reply}`);
  return JSON.parse(reply).data;
}

export async function signIn(url, username) {
  const { idToken } = await post({ url }, 'tenant/v3/users/login', { username, password: 'Demo-pass-1' });
  return { url, token: idToken };
}

export const quote = async (user) => (await post(user, 'rate/quotes', DEAL)).id;

export async function quotes(user, count) {
  const ids = [];
  while (ids.length < count) ids.push(await quote(user));
  return ids;
}

export const book = (user, quoteId) =>
  post(user, 'trade/conversions', { quoteId, settlementType: 'wireTransfer' });
