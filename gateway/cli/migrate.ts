import { prepareDatabase } from '../main.js';
import type { Config } from '../platform/config.js';
import type { Database } from '../platform/db/database.js';
import { isWrapped, storedKeyring, Vault, type OuterKeys } from '../platform/vault.js';
import { inEnvironment } from './environment.js';
import { keysOfDatabase, requireKeyTo } from './operator-key.js';

/** Brings the schema and the keys up to date. If the key is missing, nothing is changed. */
export async function upgrade(
  config: Config,
  database: Database,
): Promise<{ applied: string[]; secretsKeys: OuterKeys }> {
  const stored = await storedKeyring(database.owner);
  requireKeyTo(config, stored, 'This database');
  const applied = await prepareDatabase(database);
  const secretsKeys = await keysOfDatabase(config, database);
  await Vault.load(database.owner, secretsKeys);
  if (isWrapped(stored) && Vault.unwrap(stored, secretsKeys.current) === undefined)
    console.log('The key is changed. Keep the old one only for the backups that were made with it.');
  return { applied, secretsKeys };
}

export function migrate(): Promise<void> {
  return inEnvironment({}, async ({ config, database }) => {
    const { applied } = await upgrade(config, database);
    console.log(applied.length === 0 ? 'The database is up to date.' : `Applied ${applied.join(', ')}.`);
  });
}
