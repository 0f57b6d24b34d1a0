import { randomBytes, randomUUID, subtle, type webcrypto } from 'node:crypto';
import { errors, jwtVerify, SignJWT } from 'jose';
import { z } from 'zod';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import type { Vault } from '#gateway/platform/vault';

export const ID_TOKEN_SECONDS = 20 * 60;
const SIGNS_FOR_MS = 60 * 60_000;

/** What is sealed. It names its own row and expiry, so that no other sealed value can stand in for it. */
const sealedKey = z.object({ id: z.uuid(), secret: z.string(), expiresAtMs: z.number() });

interface SigningKey {
  readonly id: string;
  readonly sealed: string;
  readonly expiresAtMs: number;
  readonly key: webcrypto.CryptoKey;
}

/**
 * An id token only names its session. What the user may do is read afresh for every request.
 * Each gateway makes its own signing key for each tenant, anew every hour, and stores it sealed for the others.
 */
export class IdTokens {
  private readonly signingByTenant = new Map<string, SigningKey>();
  private readonly knownById = new Map<string, SigningKey>();

  constructor(
    private readonly owner: Sql,
    private readonly vault: Vault,
  ) {}

  async issue(context: CommandContext, sessionId: string): Promise<string> {
    const { tx, now } = context;
    const { id, sealed, expiresAtMs, key } = await this.signingKey(context);
    // Each time, since the command that first stored it may have rolled back.
    await tx
      .insertInto('signingKeys')
      .values({ id, sealedKey: sealed, expiresAt: new Date(expiresAtMs) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return new SignJWT({ sid: sessionId })
      .setProtectedHeader({ alg: 'HS256', kid: id })
      .setIssuedAt(now)
      .setExpirationTime(new Date(now.getTime() + ID_TOKEN_SECONDS * 1000))
      .sign(key);
  }

  async read(token: string, now: Date): Promise<{ sessionId: string; tokenExpiresAt: Date } | undefined> {
    try {
      const { payload } = await jwtVerify<{ sid: string; exp: number }>(
        token,
        ({ kid }) => this.verifyingKey(kid, now),
        { algorithms: ['HS256'], currentDate: now },
      );
      return { sessionId: payload.sid, tokenExpiresAt: new Date(payload.exp * 1000) };
    } catch (error) {
      if (error instanceof errors.JOSEError) return undefined;
      throw error;
    }
  }

  private async signingKey({ tx, tenantId, now }: CommandContext): Promise<SigningKey> {
    const tokenExpiresAtMs = now.getTime() + ID_TOKEN_SECONDS * 1000;
    const current = this.signingByTenant.get(tenantId);
    const leftMs = (current?.expiresAtMs ?? 0) - tokenExpiresAtMs;
    if (current && leftMs > 0 && leftMs <= SIGNS_FOR_MS) return current;

    await tx.deleteFrom('signingKeys').where('expiresAt', '<', now).execute();
    const fresh: z.output<typeof sealedKey> = {
      id: randomUUID(),
      secret: randomBytes(32).toString('hex'),
      expiresAtMs: tokenExpiresAtMs + SIGNS_FOR_MS,
    };
    const next = await this.unseal(this.vault.seal(JSON.stringify(fresh)), now);
    this.signingByTenant.set(tenantId, next);
    return next;
  }

  private async verifyingKey(id: unknown, now: Date): Promise<webcrypto.CryptoKey> {
    const known =
      typeof id === 'string' ? (this.knownById.get(id) ?? (await this.fetch(id, now))) : undefined;
    if (!known || known.id !== id || known.expiresAtMs <= now.getTime()) throw new errors.JWKSNoMatchingKey();
    return known.key;
  }

  private async fetch(id: string, now: Date): Promise<SigningKey | undefined> {
    if (!sealedKey.shape.id.safeParse(id).success) return undefined;
    const row = await this.owner
      .selectFrom('signingKeys')
      .select('sealedKey')
      .where('id', '=', id)
      .executeTakeFirst();
    return row && this.unseal(row.sealedKey, now);
  }

  private async unseal(sealed: string, now: Date): Promise<SigningKey> {
    const { id, secret, expiresAtMs } = sealedKey.parse(JSON.parse(this.vault.open(sealed)));
    const algorithm = { name: 'HMAC', hash: 'SHA-256' };
    const key = await subtle.importKey('raw', Buffer.from(secret, 'hex'), algorithm, false, [
      'sign',
      'verify',
    ]);
    for (const old of this.knownById.values())
      if (old.expiresAtMs <= now.getTime()) this.knownById.delete(old.id);
    const unsealed = { id, sealed, expiresAtMs, key };
    this.knownById.set(id, unsealed);
    return unsealed;
  }
}
