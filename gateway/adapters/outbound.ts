// Requests to addresses that users choose. The gateway's own network is out of reach unless its operator allows it.
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { BlockList, type LookupFunction } from 'node:net';
import { allowanceOf, type Allowance } from '../platform/allow-list.js';

export interface Reach {
  readonly allowed?: readonly Allowance[];
  /** Every private address, and not only the allowed ones. */
  readonly allowPrivate?: boolean;
  readonly resolve?: (host: string) => Promise<LookupAddress[]>;
}

export class OutOfReach extends Error {}

const USUAL_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443 };
const portOf = (url: URL) => (url.port === '' ? USUAL_PORTS[url.protocol] : Number(url.port));

/** An address from the operator's own settings needs no other entry. Where it redirects to does. */
export function alsoReaching(address: string, { allowed = [], ...reach }: Reach = {}): Reach {
  const url = new URL(address);
  const own = allowanceOf(`${url.hostname}:${portOf(url)}`);
  return { ...reach, allowed: own ? [...allowed, own] : allowed };
}

const PRIVATE = new BlockList();
for (const range of '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 168.63.129.16/32 ::/96 64:ff9b::/32 2001::/32 2002::/16 fc00::/7 fe80::/9 ff00::/8'.split(
  ' ',
)) {
  const [network = '', prefix] = range.split('/');
  PRIVATE.addSubnet(network, Number(prefix), network.includes(':') ? 'ipv6' : 'ipv4');
}

const isIn = (list: BlockList | undefined, { address, family }: LookupAddress) =>
  list?.check(address, family === 6 ? 'ipv6' : 'ipv4') ?? false;

/** Connect to one of the addresses that this gives, so that a second look-up cannot lead elsewhere. */
export async function addressesInReach(
  host: string,
  port: number | undefined,
  { allowed = [], allowPrivate = false, resolve = (name) => lookup(name, { all: true }) }: Reach,
): Promise<LookupAddress[]> {
  const name = host.toLowerCase().replace(/^\[|\]$/g, '');
  const addresses = await resolve(name);
  const onPort = allowed.filter((entry) => entry.port === undefined || entry.port === port);
  const isInReach = (address: LookupAddress) =>
    !isIn(PRIVATE, address) || onPort.some((entry) => entry.name === name || isIn(entry.addresses, address));
  if (!allowPrivate && !addresses.every(isInReach))
    throw new OutOfReach('the address is on a private network');
  return addresses;
}

export async function allowedAddresses(url: URL, reach: Reach): Promise<LookupAddress[]> {
  const addresses = await addressesInReach(url.hostname, portOf(url), reach);
  const mayBePlain = url.protocol === 'http:' && addresses.every((address) => isIn(PRIVATE, address));
  if (url.protocol !== 'https:' && !mayBePlain) throw new OutOfReach('a public address must use https');
  return addresses;
}

export function lookingUp(addresses: LookupAddress[]): LookupFunction {
  return (_, options, done) =>
    options.all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family);
}

interface Call {
  readonly method?: string;
  readonly headers?: Record<string, string>;
  readonly body?: string | Uint8Array;
  /** For the whole call, with its redirects and the reading of its reply. */
  readonly timeLimitMs: number;
  readonly maxMegabytes?: number;
  /** Each address that it leads to is checked like the first. With none allowed, a redirect is the reply. */
  readonly maxRedirects?: number;
  /** A reply whose body is not wanted is dropped unread. */
  readonly wantsBody?: (status: number) => boolean;
}

interface Reply {
  readonly status: number;
  readonly headers: IncomingMessage['headersDistinct'];
  readonly body: Buffer;
}

const MAX_REPLY_MEGABYTES = 5;

async function open(url: URL, reach: Reach, signal: AbortSignal, call: Call): Promise<IncomingMessage> {
  const options = {
    method: call.method ?? 'GET',
    lookup: lookingUp(await allowedAddresses(url, reach)),
    signal,
    agent: false,
    headers: { 'User-Agent': 'Crossrate', ...call.headers },
  };
  const request = (url.protocol === 'https:' ? https : http).request(url, options).end(call.body);
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  request.on('error', (error) => response.destroy(error));
  return response;
}

async function bodyOf(response: IncomingMessage, maxMegabytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxMegabytes * 1024 * 1024) throw new Error(`it is larger than ${maxMegabytes} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Every HTTP request that the gateway makes. `fetch` itself cannot be held to the addresses that were checked. */
export async function callOut(address: string, reach: Reach, call: Call): Promise<Reply> {
  const { maxMegabytes = MAX_REPLY_MEGABYTES, maxRedirects = 0, wantsBody = () => true } = call;
  const signal = AbortSignal.timeout(call.timeLimitMs);
  try {
    let url = new URL(address);
    for (let redirects = 0; redirects <= maxRedirects; redirects++) {
      const response = await open(url, reach, signal, call);
      const { statusCode: status = 0, headersDistinct: headers } = response;
      const next = maxRedirects > 0 && status >= 300 && status < 400 && response.headers.location;
      if (!next && wantsBody(status)) return { status, headers, body: await bodyOf(response, maxMegabytes) };
      response.destroy();
      if (!next) return { status, headers, body: Buffer.alloc(0) };
      url = new URL(next, url);
    }
  } catch (error) {
    throw signal.aborted ? new Error('no answer in time') : error;
  }
  throw new Error('there are too many redirects');
}

/** `callOut` in the shape of `fetch`, for forms, JSON and libraries. It follows no redirect. */
export async function fetchInReach(
  reach: Reach,
  url: string,
  init: RequestInit,
  timeLimitMs: number,
): Promise<Response> {
  const request = new Request(url, init);
  const call = {
    method: request.method,
    headers: Object.fromEntries(request.headers),
    body: request.body ? new Uint8Array(await request.arrayBuffer()) : undefined,
    timeLimitMs,
  };
  try {
    const { status, headers, body } = await callOut(url, reach, call);
    return new Response(body.length > 0 ? body : null, {
      status,
      headers: Object.entries(headers).map(([name, values = []]) => [name, values.join(', ')]),
    });
  } catch (cause) {
    throw new Error('the request failed', { cause });
  }
}
