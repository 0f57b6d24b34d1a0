import { openIdProvider } from '../adapters/identity/openid.js';
import type { Reach } from '../adapters/outbound.js';
import { accountsModule, type Messengers } from '../modules/parties/sign-in/index.js';
import { administrationModule, secondPersonForMembers } from '../modules/parties/administration/index.js';
import { acceptingKeys, clientApiModule, type WebhookSender } from '../modules/services/client-api/index.js';
import { clientsModule } from '../modules/parties/clients/index.js';
import type { Connections } from '../modules/parties/connections/index.js';
import { geosModule } from '../modules/parties/geos/index.js';
import { identityModule, IdTokens } from '../modules/parties/identity/index.js';
import { membersModule } from '../modules/parties/members/index.js';
import { onboardingModule } from '../modules/compliance/onboarding/index.js';
import type { Identity } from '../platform/actor.js';
import { atAnyTime } from '../platform/http/route.js';
import type { Module, Platform } from '../platform/module.js';
import { companyRemoval } from '../workflows/remove-company.js';

export interface PeopleAdapters extends Messengers {
  readonly webhooks?: WebhookSender;
  readonly reach?: Reach;
}

/** The operator must be able to sign in, and to shut someone out, while the clock is in doubt. */
const alwaysOpen = (module: Module): Module => ({ ...module, routes: module.routes?.map(atAnyTime) });

export function peopleModules(
  platform: Platform,
  connections: Connections,
  adapters: PeopleAdapters,
): { identity: Identity; modules: Module[] } {
  const idTokens = new IdTokens(platform.database.owner, platform.vault);
  const signingIn = { ...platform, runner: platform.runner.atAnyTime };
  const identity = identityModule(signingIn, idTokens);
  const provider = openIdProvider(platform.clock, adapters.reach ?? {});
  const accounts = accountsModule(signingIn, idTokens, adapters, connections, provider);
  return {
    identity: acceptingKeys(platform, identity),
    modules: [
      clientApiModule(platform, adapters.webhooks),
      alwaysOpen(identity),
      alwaysOpen(accounts),
      clientsModule,
      membersModule(platform, secondPersonForMembers),
      alwaysOpen(administrationModule),
      onboardingModule,
      geosModule,
      companyRemoval,
    ],
  };
}
