import { randomUUID } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';

/** Argon2id with the library's defaults, which are OWASP's: 19 MiB and two passes. */
export function hashPassword(password: string): Promise<string> {
  return hash(password);
}

let decoy: Promise<string> | undefined;

/** An unknown account is checked against a decoy, so that it takes as long to refuse as a wrong password. */
export async function isPasswordRight(password: string, passwordHash: string | undefined): Promise<boolean> {
  decoy ??= hashPassword(randomUUID());
  return verify(passwordHash ?? (await decoy), password);
}
