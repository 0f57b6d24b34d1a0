import { openIdProvider } from '../adapters/identity/openid.js';
import { addressesInReach, OutOfReach, type Reach } from '../adapters/outbound.js';
import { administrationModule, secondPersonForMembers } from '../modules/parties/administration/index.js';
import { auditModule } from '../modules/parties/audit/index.js';
import { clientsModule } from '../modules/parties/clients/index.js';
import {
  integrationsModule,
  type Connections,
  type WhyOutOfReach,
} from '../modules/parties/connections/index.js';
import { customersModule } from '../modules/parties/customers/index.js';
import { geosModule } from '../modules/parties/geos/index.js';
import { identityModule, IdTokens } from '../modules/parties/identity/index.js';
import { inboxModule } from '../modules/parties/inbox/index.js';
import { membersModule } from '../modules/parties/members/index.js';
import { notificationsModule } from '../modules/parties/notifications/index.js';
import { signInModule, type Messengers } from '../modules/parties/sign-in/index.js';
import { tenantsModule } from '../modules/parties/tenants/index.js';
import type { Identity } from '../platform/actor.js';
import { atAnyTime } from '../platform/http/route.js';
import type { Module, Platform } from '../platform/module.js';
import { tenantOperation } from '../workflows/operate-tenants.js';
import { companyRemoval } from '../workflows/remove-company.js';

export interface PartyAdapters extends Messengers {
  /** Without it, connections reach only public addresses. */
  readonly reach?: Reach;
}

/** The operator must be able to sign in, and to shut someone out, while the clock is in doubt. */
const alwaysOpen = (module: Module): Module => ({ ...module, routes: module.routes?.map(atAnyTime) });

/** A name that cannot be looked up now may be right later, and each call is checked again. */
function reachCheck(reach: Reach): WhyOutOfReach {
  return ({ host, port }) =>
    addressesInReach(host, port, reach).then(
      () => undefined,
      (error: unknown) => (error instanceof OutOfReach ? error.message : undefined),
    );
}

export function partyModules(
  platform: Platform,
  connections: Connections,
  adapters: PartyAdapters,
): { identity: Identity; modules: Module[] } {
  const { mailer, reach = {} } = adapters;
  const idTokens = new IdTokens(platform.database.owner, platform.vault);
  const signingIn = { ...platform, runner: platform.runner.atAnyTime };
  const identity = identityModule(signingIn, idTokens);
  const provider = openIdProvider(platform.clock, reach);
  return {
    identity,
    modules: [
      alwaysOpen(identity),
      alwaysOpen(signInModule(signingIn, idTokens, adapters, connections, provider)),
      alwaysOpen(administrationModule),
      auditModule,
      clientsModule,
      customersModule,
      geosModule,
      inboxModule,
      integrationsModule(connections, reachCheck(reach)),
      membersModule(platform, secondPersonForMembers),
      notificationsModule(mailer),
      tenantsModule(platform),
      companyRemoval,
      tenantOperation(platform),
    ],
  };
}
