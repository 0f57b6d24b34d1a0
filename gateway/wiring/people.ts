import { accountsModule, type Messengers } from '../modules/accounts/index.js';
import { administrationModule } from '../modules/administration/index.js';
import { clientsModule } from '../modules/clients/index.js';
import { geosModule } from '../modules/geos/index.js';
import { identityModule, IdTokens } from '../modules/identity/index.js';
import { membersModule } from '../modules/members/index.js';
import { onboardingModule } from '../modules/onboarding/index.js';
import type { Identity } from '../platform/actor.js';
import type { Module, Platform } from '../platform/module.js';
import { companyRemoval } from '../workflows/remove-company.js';

export type PeopleAdapters = Messengers;

export async function peopleModules(
  platform: Platform,
  adapters: PeopleAdapters,
): Promise<{ identity: Identity; modules: Module[] }> {
  const idTokens = await IdTokens.load(platform.database.owner);
  const identity = identityModule(platform, idTokens);
  const accounts = await accountsModule(platform, idTokens, adapters);
  return {
    identity,
    modules: [
      identity,
      accounts,
      clientsModule,
      membersModule(platform),
      administrationModule,
      onboardingModule,
      geosModule,
      companyRemoval,
    ],
  };
}
