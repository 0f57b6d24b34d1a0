import * as contract from '#shared/tenants/administration';
import { getLoginInfo, getTenantInfo } from '#shared/tenants/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { command, read, unauthenticated } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { brandOf, setLogo, updateTenant } from './brand.js';
import { changeSettings, tenantOf } from './store.js';

export { brandOf, setTerms } from './brand.js';
export {
  changeSettings,
  changeTenant,
  createTenant,
  listTenants,
  tenantIdFor,
  tenantOf,
  todayOf,
  type NewTenant,
  type Tenant,
} from './store.js';

const settingsOf = async (context: ReadContext) => (await tenantOf(context)).settings;

export function tenantsModule({ runner }: Platform): Module {
  return {
    routes: [
      unauthenticated(getTenantInfo, ({ tenantId }) => runner.read(tenantId, SYSTEM, brandOf)),
      unauthenticated(getLoginInfo, ({ tenantId }) => runner.read(tenantId, SYSTEM, brandOf)),
      read(contract.getOwnTenant, brandOf),
      command(contract.updateTenant, (context, { body }) =>
        updateTenant(context, body).then(() => brandOf(context)),
      ),
      command(contract.setLogo, (context, { files: [file] }) =>
        setLogo(context, file).then(() => brandOf(context)),
      ),
      command(contract.removeLogo, (context) => setLogo(context, undefined).then(() => brandOf(context))),
      read(contract.getGlobalSettings, settingsOf),
      command(contract.setGlobalSettings, (context, { body }) =>
        changeSettings(context, body).then(() => settingsOf(context)),
      ),
    ],
  };
}
