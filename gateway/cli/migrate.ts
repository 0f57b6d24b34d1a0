import { prepareDatabase } from '../main.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { storedKeyring, Vault, type OuterKeys } from '../platform/vault.js';
import { inEnvironment } from './environment.js';
import { keysOfDatabase, requireKeyTo } from './operator-key.js';

/** Brings the schema and the keys up to date. If the key is missing, nothing is changed. */
export async function upgrade(
  config: Config,
  database: Database,
): Promise<{ applied: string[]; secretsKeys: OuterKeys }> {
  requireKeyTo(config, await storedKeyring(database.owner), 'This database');
  const applied = await prepareDatabase(database);
  const secretsKeys = await keysOfDatabase(config, database);
  await Vault.load(database.owner, secretsKeys);
  return { applied, secretsKeys };
}

export function migrate(): Promise<void> {
  return inEnvironment({}, async ({ config, database }) => {
    const { applied } = await upgrade(config, database);
    console.log(applied.length === 0 ? 'The database is up to date.' : `Applied ${applied.join(', ')}.`);
  });
}
