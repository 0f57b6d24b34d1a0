import * as contract from '#shared/modules/services/client-api/contract';
import { ownCompanyId, type Identity } from '#gateway/platform/actor';
import { command, commandOn, confidential, readList } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { answers } from './answers.js';
import { Courier, type WebhookSender } from './deliver.js';
import { followOutbox } from './follow.js';
import { authenticateKey, createKey, endKey, KEY_PREFIX, keyRows } from './keys.js';
import { closeLeaversAccess, revokeKeysOnReset } from './leavers.js';
import { addWebhook, deliveryRows, removeWebhook, replay, webhookRows } from './webhooks.js';

export type { WebhookSender } from './deliver.js';
export { createKey } from './keys.js';
export { addWebhook } from './webhooks.js';

/** A key goes wherever an id token does. */
export function acceptingKeys(platform: Platform, identity: Identity): Identity {
  return {
    authenticate: (token) =>
      token.startsWith(KEY_PREFIX) ? authenticateKey(platform, token) : identity.authenticate(token),
    idIn: (tenantId, userId) => identity.idIn(tenantId, userId),
    tenantOf: (host, requested) => identity.tenantOf(host, requested),
  };
}

export function clientApiModule(platform: Platform, sender: WebhookSender | undefined): Module {
  const courier = sender && new Courier(platform, sender);
  return {
    answers,
    feeds: [keyRows, webhookRows, deliveryRows],
    jobs: [closeLeaversAccess, revokeKeysOnReset],
    services: courier && [courier],
    schedules: courier && [
      { name: 'queue webhooks', everyMs: 1000, run: (_, tenantId) => followOutbox(platform, tenantId) },
      { name: 'send webhooks', everyMs: 1000, run: (_, tenantId) => courier.sendDue(tenantId) },
    ],
    routes: [
      readList(keyRows, contract.listApiKeys),
      confidential(contract.createApiKey, (call, { body }) =>
        call.run((context) => createKey(context, body)),
      ),
      commandOn(keyRows, contract.revokeApiKey, (context, { params }) =>
        endKey(context, params.id, ownCompanyId(context.actor)),
      ),
      readList(webhookRows, contract.listWebhooks),
      confidential(contract.createWebhook, async (call, { body }) => {
        const refused = (cause: string) => contract.clientApiRefusals.webhookTargetRefused({ cause });
        if (!sender) throw refused('this gateway sends no webhooks');
        await sender.check(body.url).catch((error: Error) => Promise.reject(refused(error.message)));
        return call.run((context) => addWebhook(context, platform.vault, body));
      }),
      command(contract.removeWebhook, (context, { params }) => removeWebhook(context, params.id)),
      readList(deliveryRows, contract.listDeliveries),
      commandOn(deliveryRows, contract.replayDelivery, (context, { params }) => replay(context, params.id)),
    ],
  };
}
