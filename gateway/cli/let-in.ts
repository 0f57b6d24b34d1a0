import { z } from 'zod';
import { emailAddress, personName, username } from '#shared/modules/parties/identity/contract';
import { createGateway } from '../main.js';
import { letIn as letInEmployee } from '../modules/parties/administration/index.js';
import { listTenants } from '../modules/parties/tenants/index.js';
import { systemClock } from '../platform/clock.js';
import { OperatorError } from '../platform/operator-error.js';
import { inEnvironment } from './environment.js';
import { readFlags } from './flags.js';
import { upgrade } from './migrate.js';

const flags = z.object({
  tenant: z.string().optional(),
  user: username,
  name: personName.optional(),
  email: emailAddress.optional(),
});

export function letIn(args: string[]): Promise<void> {
  const { tenant, user, ...details } = readFlags(flags, args);
  return inEnvironment({ mustExist: true }, async ({ config, database, log }) => {
    const { secretsKeys } = await upgrade(config, database);
    const ids = (await listTenants(database.owner)).map(({ id }) => id);
    const tenantId = tenant ?? (ids.length === 1 ? ids[0] : undefined);
    if (tenantId === undefined || !ids.includes(tenantId))
      throw new OperatorError(
        `--tenant must be one of: ${ids.join(', ') || 'none yet. Run `crossrate init`'}.`,
      );

    const { platform } = await createGateway({
      database,
      log,
      clock: systemClock,
      adapters: {},
      secretsKeys,
    });
    const { password, isNew } = await platform.runner.atAnyTime.runAsSystem(
      tenantId,
      'crossrate let-in',
      (context) => letInEmployee(context, { username: user, ...details }),
    );
    console.log(
      isNew
        ? `Added the Administrator "${user}".`
        : `Signed "${user}" out, and turned their second factors off.`,
    );
    console.log(`Temporary password (shown only now): ${password}`);
  });
}
