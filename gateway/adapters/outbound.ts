// Requests to addresses that users choose. The gateway's own network is out of reach unless its operator allows it.
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { BlockList, type LookupFunction } from 'node:net';

export interface Reach {
  readonly allowPrivate: boolean;
  readonly resolve?: (host: string) => Promise<LookupAddress[]>;
}

const PRIVATE = new BlockList();
for (const range of '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 168.63.129.16/32 ::/96 64:ff9b::/32 2001::/32 2002::/16 fc00::/7 fe80::/9 ff00::/8'.split(
  ' ',
)) {
  const [network = '', prefix] = range.split('/');
  PRIVATE.addSubnet(network, Number(prefix), network.includes(':') ? 'ipv6' : 'ipv4');
}

export async function allowedAddresses(
  url: URL,
  { allowPrivate, resolve = (host) => lookup(host, { all: true }) }: Reach,
): Promise<LookupAddress[]> {
  const addresses = await resolve(url.hostname.replace(/^\[|\]$/g, ''));
  const isPrivate = addresses.map(({ address, family }) =>
    PRIVATE.check(address, family === 6 ? 'ipv6' : 'ipv4'),
  );
  if (!allowPrivate && isPrivate.includes(true)) throw new Error('the address is on a private network');
  if (url.protocol !== 'https:' && (url.protocol !== 'http:' || isPrivate.includes(false)))
    throw new Error('a public address must use https');
  return addresses;
}

/** The connection goes to the address that was checked, so a second look-up cannot lead elsewhere. With a body, it is a POST. */
export async function open(
  url: URL,
  reach: Reach,
  signal: AbortSignal,
  sent?: { headers: Record<string, string>; body: string },
): Promise<IncomingMessage> {
  const addresses = await allowedAddresses(url, reach);
  const checked: LookupFunction = (_, options, done) =>
    options.all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family);
  const options = {
    method: sent ? 'POST' : 'GET',
    lookup: checked,
    signal,
    agent: false,
    headers: { 'User-Agent': 'Crossrate', ...sent?.headers },
  };
  const request = (url.protocol === 'https:' ? https : http).request(url, options).end(sent?.body);
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  request.on('error', (error) => response.destroy(error));
  return response;
}
