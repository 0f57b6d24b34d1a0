import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Sql } from './db/tables.js';
import { OperatorError } from './operator-error.js';

const IV_BYTES = 12;
const TAG_BYTES = 16;
const WRAPPED = 'wrapped:';

/** The operator's keys, which are kept outside the database. */
export interface OuterKeys {
  readonly current?: string;
  readonly previous?: string;
}

/** Protects secrets that are short, or must be read back, with a key that the application's role cannot read. */
export class Vault {
  private constructor(
    private readonly digestKey: Buffer,
    private readonly sealKey: Buffer,
  ) {}

  /** The operator's key encrypts the stored one, so bringing one in or changing it rewrites one row and no secret. */
  static async load(owner: Sql, { current, previous }: OuterKeys = {}): Promise<Vault> {
    const { rows } = await sql<{ value: string }>`select value from secrets where name = 'vaultKey'`.execute(
      owner,
    );
    const stored = rows[0]?.value;
    if (stored === undefined) throw new Error('The database has no vault key');
    const unwrapped = Vault.unwrap(stored, current);
    if (unwrapped !== undefined) return Vault.from(unwrapped);

    const key = stored.startsWith(WRAPPED) ? Vault.unwrap(stored, previous) : stored;
    if (key === undefined)
      throw new OperatorError(
        current === undefined
          ? "This database's secrets are encrypted with an operator's key. Set SECRETS_KEY."
          : "SECRETS_KEY is not the key of this database's secrets. To change the key, give the old one as SECRETS_KEY_PREVIOUS.",
      );
    if (current !== undefined) {
      const wrapped = WRAPPED + Vault.from(current).seal(key);
      await sql`update secrets set value = ${wrapped} where name = 'vaultKey'`.execute(owner);
    }
    return Vault.from(key);
  }

  private static from(key: string): Vault {
    const keyFor = (use: string) => Buffer.from(hkdfSync('sha256', key, '', use, 32));
    return new Vault(keyFor('digest'), keyFor('seal'));
  }

  private static unwrap(stored: string, outerKey: string | undefined): string | undefined {
    if (outerKey === undefined || !stored.startsWith(WRAPPED)) return undefined;
    try {
      return Vault.from(outerKey).open(stored.slice(WRAPPED.length));
    } catch {
      return undefined;
    }
  }

  digest(owner: string, code: string): string {
    return createHmac('sha256', this.digestKey).update(`${owner} ${code}`).digest('hex');
  }

  seal(secret: string): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.sealKey, iv);
    const content = Buffer.concat([cipher.update(secret), cipher.final()]);
    return Buffer.concat([iv, cipher.getAuthTag(), content]).toString('base64');
  }

  open(sealed: string): string {
    const bytes = Buffer.from(sealed, 'base64');
    const decipher = createDecipheriv('aes-256-gcm', this.sealKey, bytes.subarray(0, IV_BYTES));
    decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
    return Buffer.concat([
      decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)),
      decipher.final(),
    ]).toString();
  }
}
