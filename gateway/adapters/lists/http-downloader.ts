import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { BlockList, type LookupFunction } from 'node:net';
import type { Downloader } from '../../modules/screening/index.js';

const MAX_BYTES = 40 * 1024 * 1024;
const MAX_REDIRECTS = 4;
const TIME_LIMIT_MS = 120_000;

const PRIVATE = new BlockList();
for (const range of '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 ::/127 64:ff9b::/96 fc00::/7 fe80::/10 ff00::/8'.split(
  ' ',
)) {
  const [network = '', prefix] = range.split('/');
  PRIVATE.addSubnet(network, Number(prefix), network.includes(':') ? 'ipv6' : 'ipv4');
}

/** The connection goes to the address that was checked, so a second look-up cannot lead elsewhere. */
async function open(url: URL, allowPrivate: boolean, signal: AbortSignal): Promise<IncomingMessage> {
  const addresses = await lookup(url.hostname.replace(/^\[|\]$/g, ''), { all: true });
  const isPrivate = addresses.map(({ address, family }) =>
    PRIVATE.check(address, family === 6 ? 'ipv6' : 'ipv4'),
  );
  if (!allowPrivate && isPrivate.includes(true)) throw new Error('the address is on a private network');
  if (url.protocol !== 'https:' && (url.protocol !== 'http:' || isPrivate.includes(false)))
    throw new Error('a public address must use https');

  const checked: LookupFunction = (_, options, done) =>
    options.all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family);
  const request = (url.protocol === 'https:' ? https : http).get(url, {
    lookup: checked,
    signal,
    agent: false,
    headers: { 'User-Agent': 'Crossrate' },
  });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  request.on('error', (error) => response.destroy(error));
  return response;
}

async function bodyOf(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_BYTES) throw new Error('the file is larger than 40 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Tenants choose the addresses, so the gateway's own network is out of reach unless its operator allows it. */
export function httpDownloader({ allowPrivate }: { allowPrivate: boolean }): Downloader {
  return async (address) => {
    const signal = AbortSignal.timeout(TIME_LIMIT_MS);
    let url = new URL(address);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await open(url, allowPrivate, signal);
      const { statusCode = 0, headers } = response;
      if (statusCode === 200) return bodyOf(response);
      response.destroy();
      if (statusCode < 300 || statusCode > 399 || !headers.location)
        throw new Error(`the server answered ${statusCode}`);
      url = new URL(headers.location, url);
    }
    throw new Error('there are too many redirects');
  };
}
