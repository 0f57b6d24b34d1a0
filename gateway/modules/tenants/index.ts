import { getTenantInfo } from '#shared/tenants/contract';
import { SYSTEM } from '#gateway/platform/actor';
import { unauthenticated } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { tenantOf } from './store.js';

export {
  changeSettings,
  createTenant,
  listTenants,
  tenantIdFor,
  tenantOf,
  type NewTenant,
  type Tenant,
} from './store.js';

export function tenantsModule({ runner }: Platform): Module {
  return {
    routes: [
      unauthenticated(getTenantInfo, async ({ tenantId }) => {
        const tenant = await runner.read(tenantId, SYSTEM, tenantOf);
        return { ...tenant, baseCurrencyCode: tenant.baseCurrency };
      }),
    ],
  };
}
