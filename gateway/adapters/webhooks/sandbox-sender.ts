import type { WebhookSender } from '#gateway/modules/services/client-api/index';

const isInvented = (url: string) => new URL(url).hostname.endsWith('.example');

/** Sandbox: an address under `.example` takes every message, and nothing is sent. Any other goes to `real`. */
export function sandboxWebhookSender(real: WebhookSender | undefined): WebhookSender {
  const refuse = () => Promise.reject(new Error('only addresses under .example are simulated'));
  return {
    check: (url) => (isInvented(url) ? Promise.resolve() : (real?.check(url) ?? refuse())),
    post: (url, headers, body) =>
      isInvented(url) ? Promise.resolve(200) : (real?.post(url, headers, body) ?? refuse()),
  };
}
