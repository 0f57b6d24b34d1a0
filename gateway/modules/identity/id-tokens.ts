import { subtle, type webcrypto } from 'node:crypto';
import { errors, jwtVerify, SignJWT } from 'jose';
import type { Sql } from '#gateway/platform/db/tables';

export const ID_TOKEN_SECONDS = 20 * 60;

/** An id token only names its session. What the user may do is read afresh for every request. */
export class IdTokens {
  private constructor(private readonly key: webcrypto.CryptoKey) {}

  static async load(owner: Sql): Promise<IdTokens> {
    const { value } = await owner
      .selectFrom('secrets')
      .select('value')
      .where('name', '=', 'tokenKey')
      .executeTakeFirstOrThrow();
    return new IdTokens(
      await subtle.importKey('raw', Buffer.from(value), { name: 'HMAC', hash: 'SHA-256' }, false, [
        'sign',
        'verify',
      ]),
    );
  }

  issue(sessionId: string, now: Date): Promise<string> {
    return new SignJWT({ sid: sessionId })
      .setProtectedHeader({ alg: 'HS256' })
      .setIssuedAt(now)
      .setExpirationTime(new Date(now.getTime() + ID_TOKEN_SECONDS * 1000))
      .sign(this.key);
  }

  async read(token: string, now: Date): Promise<{ sessionId: string; tokenExpiresAt: Date } | undefined> {
    try {
      const { payload } = await jwtVerify<{ sid: string; exp: number }>(token, this.key, {
        algorithms: ['HS256'],
        currentDate: now,
      });
      return { sessionId: payload.sid, tokenExpiresAt: new Date(payload.exp * 1000) };
    } catch (error) {
      if (error instanceof errors.JOSEError) return undefined;
      throw error;
    }
  }
}
