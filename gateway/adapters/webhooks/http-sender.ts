import type { WebhookSender } from '../../modules/services/client-api/index.js';
import { allowedAddresses, callOut, type Reach } from '../outbound.js';

/** The name is looked up and checked for every message, since it can be pointed elsewhere after it was accepted. */
export function httpWebhookSender(reach: Reach, timeLimitMs = 10_000): WebhookSender {
  return {
    check: async (url) => void (await allowedAddresses(new URL(url), reach)),
    async post(url, headers, body) {
      const call = { method: 'POST', headers, body, timeLimitMs, wantsBody: () => false };
      return (await callOut(url, reach, call)).status;
    },
  };
}
