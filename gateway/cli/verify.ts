import { z } from 'zod';
import { createGateway } from '../main.js';
import { MIGRATIONS } from '../migrations/index.js';
import { checkAuditChain, checkAuditIndex } from '../modules/parties/audit/index.js';
import { SYSTEM } from '../platform/actor.js';
import { systemClock } from '../platform/clock.js';
import { pendingMigrations } from '../platform/db/migrate.js';
import { OperatorError } from '../platform/operator-error.js';
import { checkClosedMonths } from '../reports/month-end/index.js';
import { verify as verifyBooks } from '../reports/verify.js';
import { inEnvironment } from './environment.js';
import { readFlags } from './flags.js';
import { keysOfDatabase } from './operator-key.js';
import { verifyPack } from './verify-pack.js';

const flags = z.object({
  pack: z.string().min(1, 'Name the file').optional(),
  fingerprint: z
    .string()
    .overwrite((typed) => typed.replace(/[\s:]/g, '').toLowerCase())
    .regex(/^[\da-f]{64}$/, 'Give all 64 characters, as Month end shows them')
    .optional(),
});

export function verify(args: string[]): Promise<void> {
  const { pack, fingerprint } = readFlags(flags, args);
  if (pack !== undefined) return verifyPack(pack, fingerprint);
  if (fingerprint !== undefined) throw new OperatorError('--fingerprint goes with --pack FILE.');
  return verifyDatabase();
}

function verifyDatabase(): Promise<void> {
  return inEnvironment({ mustExist: true }, async ({ config, database, log }) => {
    if ((await pendingMigrations(database, MIGRATIONS)).length > 0)
      throw new OperatorError('The database is not up to date. Run `crossrate migrate` first.');

    const { platform } = await createGateway({
      database,
      log,
      clock: systemClock,
      adapters: {},
      secretsKeys: await keysOfDatabase(config, database),
    });
    const tenantIds = await platform.tenantIds();
    if (tenantIds.length === 0) console.log('There is no tenant to verify.');
    for (const tenantId of tenantIds) {
      const { problems, banks } = await verifyBooks((query) => platform.runner.read(tenantId, SYSTEM, query));
      for (const problem of problems) console.log(`${tenantId}: ${problem}`);
      if (problems.length === 0)
        console.log(`${tenantId}: the ledger agrees with itself and with every record.`);
      for (const { name, statementDate, items } of banks.filter(
        (each) => each.statementDate ?? each.items[0],
      )) {
        if (items.length === 0)
          console.log(`${tenantId}: ${name} agrees with its statement of ${statementDate}.`);
        for (const item of items) console.log(`${tenantId}: ${name}: ${item}`);
      }
      const chain = await platform.runner.read(tenantId, SYSTEM, checkAuditChain);
      for (const problem of chain.problems) console.log(`${tenantId}: ${problem}`);
      if (chain.problems.length === 0) {
        const head = chain.headHash === null ? '' : `, the last with the hash ${chain.headHash}`;
        console.log(
          `${tenantId}: the audit chain is whole. ${chain.sealed} entries are sealed${head}, and ${chain.unsealed} not yet.`,
        );
      }
      const others = [
        ...(await platform.runner.read(tenantId, SYSTEM, checkAuditIndex)),
        ...(await platform.runner.read(tenantId, SYSTEM, checkClosedMonths)),
      ];
      for (const problem of others) console.log(`${tenantId}: ${problem}`);
      if (problems.length + chain.problems.length + others.length > 0) process.exitCode = 1;
    }
  });
}
