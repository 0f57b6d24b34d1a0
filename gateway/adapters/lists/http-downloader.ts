import { LIST_FILE_LIMITS } from '#shared/modules/compliance/screening/contract';
import type { Downloader } from '../../modules/compliance/screening/index.js';
import { callOut, type Reach } from '../outbound.js';

const LIMITS = { timeLimitMs: 300_000, maxMegabytes: LIST_FILE_LIMITS.megabytes, maxRedirects: 4 };

export function httpDownloader(reach: Reach): Downloader {
  return async (address) => {
    const { status, body } = await callOut(address, reach, {
      ...LIMITS,
      wantsBody: (given) => given === 200,
    });
    if (status !== 200) throw new Error(`the server answered ${status}`);
    return body;
  };
}
