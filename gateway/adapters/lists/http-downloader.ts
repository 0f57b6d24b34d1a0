import type { Downloader } from '../../modules/compliance/screening/index.js';
import { bodyOf, open, type Reach } from '../outbound.js';

const MAX_MEGABYTES = 40;
const MAX_REDIRECTS = 4;
const TIME_LIMIT_MS = 120_000;

export function httpDownloader(reach: Reach): Downloader {
  return async (address) => {
    const signal = AbortSignal.timeout(TIME_LIMIT_MS);
    let url = new URL(address);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await open(url, reach, signal);
      const { statusCode = 0, headers } = response;
      if (statusCode === 200) return bodyOf(response, MAX_MEGABYTES);
      response.destroy();
      if (statusCode < 300 || statusCode > 399 || !headers.location)
        throw new Error(`the server answered ${statusCode}`);
      url = new URL(headers.location, url);
    }
    throw new Error('there are too many redirects');
  };
}
