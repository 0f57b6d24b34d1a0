// What only the operator does: the first tenant, whose staff run the gateway that the others share.
import { randomBytes } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import * as contract from '#shared/modules/parties/tenants/administration';
import { HOME_MARKETS } from '#shared/modules/parties/tenants/contract';
import { databaseFault } from '#gateway/platform/db/pool';
import { confidential, type Call } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { FIRST_VERSION } from '#gateway/platform/records/versions';
import { mailTemporaryPassword } from '../modules/parties/sign-in/index.js';
import { accountNamed, hashPassword } from '../modules/parties/identity/index.js';
import { changeTenant, hostVersions, listTenants } from '../modules/parties/tenants/index.js';
import { openTenant } from './open-tenant.js';

const refuse = contract.tenantRefusals;

export function tenantOperation({ database, runner }: Platform): Module {
  /** Checks that the caller is the operator's, and that no other tenant has these hosts. */
  async function claimHosts({ actor }: Call, tenantId: string, hosts: readonly string[]) {
    const tenants = await listTenants(database.owner);
    const [operator] = tenants;
    if (operator?.id !== actor.tenantId) throw refuse.operatorOnly();
    const host = hosts.find((each) =>
      tenants.some((other) => other.id !== tenantId && other.hosts.includes(each)),
    );
    if (host !== undefined) throw refuse.hostTaken({ host });
    return { operator, tenant: tenants.find((each) => each.id === tenantId) };
  }

  async function create(call: Call, input: BodyOf<typeof contract.createTenant>) {
    const { id, name, countryCode, hosts, supportEmail, adminUsername: username } = input;
    const { operator } = await claimHosts(call, id, hosts);
    const tenant = {
      id,
      name,
      countryCode,
      hosts,
      supportEmail,
      ...HOME_MARKETS[countryCode],
      brandColour: '#0b5cad',
      licenceStatement: '',
      simulated: operator.simulated,
      settings: {},
    };
    // Nobody ever knows this password. The administrator's own is mailed.
    const passwordHash = await hashPassword(randomBytes(24).toString('base64url'));
    await runner
      .runAsSystem(id, 'create tenant', async (context) => {
        await openTenant(context, tenant, {
          username,
          name: input.adminName,
          email: input.adminEmail,
          passwordHash,
        });
        const account = await accountNamed(context, username);
        if (account) await mailTemporaryPassword(context, account);
      })
      .catch((error: unknown) => {
        throw databaseFault(error).constraint === 'tenants_pkey' ? refuse.tenantIdTaken({ id }) : error;
      });
    await runner.audit(operator.id, {
      actor: call.actor,
      action: 'create tenant',
      outcome: 'done',
      details: input,
    });
    return { ...tenant, version: FIRST_VERSION };
  }

  async function setHosts(
    call: Call,
    { tenantId, hosts, expectedVersion }: BodyOf<typeof contract.setHosts>,
  ) {
    const { operator, tenant } = await claimHosts(call, tenantId, hosts);
    if (!tenant) throw refusals.notFound();
    if (hosts.length === 0 && tenant !== operator) throw refuse.hostNeeded();
    return runner.run({ tenantId, actor: call.actor, action: 'set hosts' }, async (context) => {
      await hostVersions.advance(context, tenantId, expectedVersion);
      await changeTenant(context, { hosts });
      return { ...tenant, hosts, version: await hostVersions.read(context, tenantId) };
    });
  }

  return {
    routes: [
      confidential(contract.listTenants, async ({ actor }) => {
        const tenants = await listTenants(database.owner);
        const listed = [];
        for (const tenant of tenants.filter(({ id }) => [id, tenants[0]?.id].includes(actor.tenantId))) {
          const version = await runner.read(tenant.id, actor, (context) =>
            hostVersions.read(context, tenant.id),
          );
          listed.push({ ...tenant, version, isOperator: tenant === tenants[0] });
        }
        return listed;
      }),
      confidential(contract.createTenant, (call, { body }) => create(call, body)),
      confidential(contract.setHosts, (call, { body }) => setHosts(call, body)),
    ],
  };
}
