import type { WebhookSender } from '../../modules/services/client-api/index.js';
import { allowedAddresses, open, type Reach } from '../outbound.js';

/** The name is looked up and checked for every message, since it can be pointed elsewhere after it was accepted. */
export function httpWebhookSender(reach: Reach, timeLimitMs = 10_000): WebhookSender {
  return {
    check: async (url) => void (await allowedAddresses(new URL(url), reach)),
    async post(url, headers, body) {
      const signal = AbortSignal.timeout(timeLimitMs);
      const response = await open(new URL(url), reach, signal, { method: 'POST', headers, body }).catch(
        (error: unknown) => {
          throw signal.aborted ? new Error('no answer in time') : error;
        },
      );
      response.destroy();
      return response.statusCode ?? 0;
    },
  };
}
