import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { text } from '#shared/contract/fields';
import { newPassword, username } from '#shared/modules/parties/identity/contract';
import { tenantId } from '#shared/modules/parties/tenants/administration';
import { HOME_MARKETS } from '#shared/modules/parties/tenants/contract';
import { createGateway } from '../main.js';
import { hashPassword } from '../modules/parties/identity/index.js';
import { listTenants } from '../modules/parties/tenants/index.js';
import { systemClock } from '../platform/clock.js';
import { OperatorError } from '../platform/operator-error.js';
import { openTenant } from '../workflows/open-tenant.js';
import { inEnvironment } from './environment.js';
import { readFlags } from './flags.js';
import { upgrade } from './migrate.js';
import { givenKey, makeKey } from './operator-key.js';

const flags = z.object({
  tenant: tenantId.default('main'),
  name: text(100).default('Crossrate'),
  country: z.enum(['AU', 'NZ', 'HK']).default('AU'),
  host: z.hostname().toLowerCase().optional(),
  admin: username.default('admin'),
  email: z.email().default('admin@example.com'),
  ADMIN_PASSWORD: newPassword.optional(),
});

export function init(args: string[]): Promise<void> {
  const { tenant: id, name, country, host, admin, email, ADMIN_PASSWORD } = readFlags(flags, args);
  const password = ADMIN_PASSWORD ?? `Cr-7${randomBytes(15).toString('base64url')}`;

  return inEnvironment({}, async ({ config, database, log }) => {
    await upgrade(config, database);
    const [existing] = await listTenants(database.owner);
    if (existing)
      throw new OperatorError(`This database is already set up, for ${existing.name}. Nothing was changed.`);

    const tenant = {
      id,
      name,
      ...HOME_MARKETS[country],
      countryCode: country,
      hosts: host ? [host] : [],
      brandColour: '#0b5cad',
      licenceStatement: '',
      supportEmail: email,
      simulated: false,
      settings: {},
    };
    const administrator = {
      username: admin,
      name: 'Administrator',
      email,
      passwordHash: await hashPassword(password),
    };
    const { platform } = await createGateway({
      database,
      log,
      clock: systemClock,
      adapters: {},
      secretsKeys: { current: (givenKey(config) ?? (await makeKey(config))).value },
    });
    await platform.runner.runAsSystem(id, 'crossrate init', (context) =>
      openTenant(context, tenant, administrator),
    );

    console.log(`Created ${name}, with the administrator "${admin}".`);
    if (!ADMIN_PASSWORD) console.log(`Password (shown only now): ${password}`);
    console.log('Start it with `crossrate serve`. The first sign-in sets up an authenticator app.');
  });
}
