import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Sql } from './db/tables.js';

const IV_BYTES = 12;
const TAG_BYTES = 16;
const WRAPPED = 'wrapped:';

/** The operator's keys, which are kept outside the database. */
export interface OuterKeys {
  readonly current?: string;
  readonly previous?: string;
}

const keyFor = (use: string, key: string) => Buffer.from(hkdfSync('sha256', key, '', use, 32));

/** A short name for a key, which is safe to print. */
export const fingerprintOfKey = (key: string) => keyFor('fingerprint', key).toString('hex').slice(0, 12);

/** The row that holds the vault's keys. A database that is not yet migrated has none. */
export async function storedKeyring(owner: Sql): Promise<string | undefined> {
  const { rows: tables } = await sql`select from pg_class where oid = to_regclass('secrets')`.execute(owner);
  if (tables.length === 0) return undefined;
  const { rows } = await sql<{ value: string }>`select value from secrets where name = 'vaultKey'`.execute(
    owner,
  );
  return rows[0]?.value;
}

export const isWrapped = (stored: string | undefined): stored is string =>
  stored?.startsWith(WRAPPED) ?? false;

/** Protects secrets that are short, or must be read back. Its keys are stored wrapped by the operator's key. */
export class Vault {
  private readonly digestKey: Buffer;
  private readonly sealKey: Buffer;
  private readonly earlierSealKeys: Buffer[];

  /** The keys have spaces between them, the oldest first. A digest cannot be made again, so digests keep the oldest. */
  private constructor(keyring: string) {
    const [oldest = '', ...later] = keyring.split(' ');
    this.digestKey = keyFor('digest', oldest);
    this.sealKey = keyFor('seal', later.at(-1) ?? oldest);
    this.earlierSealKeys = [oldest, ...later].slice(0, -1).map((key) => keyFor('seal', key));
  }

  /**
   * Bringing in or changing the operator's key rewrites one row and no secret. It also adds a sealing key, since
   * older copies of the database hold the earlier ones, and must not open what is stored from now on.
   */
  static async load(owner: Sql, { current, previous }: OuterKeys = {}): Promise<Vault> {
    const stored = await storedKeyring(owner);
    if (stored === undefined) throw new Error('The database has no vault key');
    const inForce = Vault.unwrap(stored, current);
    if (inForce?.includes(' ')) return new Vault(inForce);

    const earlier = isWrapped(stored) ? (inForce ?? Vault.unwrap(stored, previous)) : stored;
    if (earlier === undefined) throw new Error("The operator's key does not open the vault");
    if (current === undefined) return new Vault(earlier);

    const keyring = `${earlier} ${randomBytes(32).toString('hex')}`;
    const wrapped = WRAPPED + encrypt(keyFor('seal', current), keyring);
    // Of several gateways that start together, one writes, and all read what it wrote.
    await sql`update secrets set value = ${wrapped} where name = 'vaultKey' and value = ${stored}`.execute(
      owner,
    );
    return Vault.load(owner, { current });
  }

  static unwrap(stored: string, outerKey: string | undefined): string | undefined {
    if (outerKey === undefined || !isWrapped(stored)) return undefined;
    return decrypt(keyFor('seal', outerKey), stored.slice(WRAPPED.length));
  }

  digest(owner: string, code: string): string {
    return createHmac('sha256', this.digestKey).update(`${owner} ${code}`).digest('hex');
  }

  seal(secret: string): string {
    return encrypt(this.sealKey, secret);
  }

  open(sealed: string): string {
    for (const key of [this.sealKey, ...this.earlierSealKeys]) {
      const secret = decrypt(key, sealed);
      if (secret !== undefined) return secret;
    }
    throw new Error('No key of the vault opens this secret');
  }
}

function encrypt(key: Buffer, secret: string): string {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv('aes-256-gcm', key, iv);
  const content = Buffer.concat([cipher.update(secret), cipher.final()]);
  return Buffer.concat([iv, cipher.getAuthTag(), content]).toString('base64');
}

/** Undefined when it was sealed with another key, or has been altered. */
function decrypt(key: Buffer, sealed: string): string | undefined {
  const bytes = Buffer.from(sealed, 'base64');
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, IV_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
    return Buffer.concat([
      decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)),
      decipher.final(),
    ]).toString();
  } catch {
    return undefined;
  }
}
