import * as contract from '#shared/modules/parties/tenants/administration';
import { getLoginInfo, getTenantInfo } from '#shared/modules/parties/tenants/contract';
import { SYSTEM } from '#gateway/platform/actor';
import { command, read, unauthenticated } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { brandOf, ownTenantOf, setLogo, updateTenant } from './brand.js';
import { settingsGroup } from './settings-group.js';

export { brandOf, setTerms } from './brand.js';
export { firstEntry } from './questions.js';
export { settingsGroup } from './settings-group.js';
export {
  changeSettings,
  changeTenant,
  createTenant,
  hostVersions,
  listTenants,
  tenantIdFor,
  tenantOf,
  todayOf,
  type NewTenant,
  type Tenant,
} from './store.js';

const globalSettings = settingsGroup('global', (settings) => settings);

export function tenantsModule({ runner }: Platform): Module {
  return {
    routes: [
      unauthenticated(getTenantInfo, ({ tenantId }) => runner.read(tenantId, SYSTEM, brandOf)),
      unauthenticated(getLoginInfo, ({ tenantId }) => runner.read(tenantId, SYSTEM, brandOf)),
      read(contract.getOwnTenant, ownTenantOf),
      command(contract.updateTenant, (context, { body }) =>
        updateTenant(context, body).then(() => ownTenantOf(context)),
      ),
      command(contract.setLogo, (context, { files: [file] }) =>
        setLogo(context, file).then(() => ownTenantOf(context)),
      ),
      command(contract.removeLogo, (context) => setLogo(context, undefined).then(() => ownTenantOf(context))),
      read(contract.getGlobalSettings, globalSettings.read),
      command(contract.setGlobalSettings, (context, { body: { expectedVersion, ...changes } }) =>
        globalSettings.change(context, changes, expectedVersion),
      ),
    ],
  };
}
