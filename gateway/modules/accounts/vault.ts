import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import type { Sql } from '#gateway/platform/db/tables';

const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Protects secrets that are short, or must be read back, with a key that the application's role cannot read. */
export class Vault {
  private constructor(
    private readonly digestKey: Buffer,
    private readonly sealKey: Buffer,
  ) {}

  static async load(owner: Sql): Promise<Vault> {
    const { value } = await owner
      .selectFrom('secrets')
      .select('value')
      .where('name', '=', 'vaultKey')
      .executeTakeFirstOrThrow();
    const keyFor = (use: string) => Buffer.from(hkdfSync('sha256', value, '', use, 32));
    return new Vault(keyFor('digest'), keyFor('seal'));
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
