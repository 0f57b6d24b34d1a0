import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import type { Vault } from '#gateway/platform/vault';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    packKeys: TableOf<{ sealedKey: string }>;
  }
}

/** The tenant's Ed25519 key, which signs its packs and nothing else. The caller holds the books. */
export async function packKeyOf({ tx }: CommandContext, vault: Vault): Promise<KeyObject> {
  const stored = await tx.selectFrom('packKeys').select('sealedKey').executeTakeFirst();
  if (stored) return createPrivateKey(vault.open(stored.sealedKey));
  const { privateKey } = generateKeyPairSync('ed25519');
  const sealedKey = vault.seal(privateKey.export({ type: 'pkcs8', format: 'pem' }).toString());
  await tx.insertInto('packKeys').values({ sealedKey }).execute();
  return privateKey;
}
