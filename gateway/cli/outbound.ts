import { httpDownloader } from '../adapters/lists/http-downloader.js';
import { httpWebhookSender } from '../adapters/webhooks/http-sender.js';
import type { Config } from '../platform/config.js';

/** The adapters that call addresses of a tenant's choosing, held to what the operator allows. */
export function outboundAdapters({
  ALLOWED_PRIVATE_HOSTS,
  PRIVATE_LIST_DOWNLOADS,
  PRIVATE_WEBHOOKS,
}: Config) {
  const reach = { allowed: ALLOWED_PRIVATE_HOSTS };
  return {
    reach,
    downloadList: httpDownloader({ ...reach, allowPrivate: PRIVATE_LIST_DOWNLOADS === 'on' }),
    // Clients choose these, and must not reach what the operator opened for staff's connections.
    webhooks: httpWebhookSender({ allowPrivate: PRIVATE_WEBHOOKS === 'on' }),
  };
}
