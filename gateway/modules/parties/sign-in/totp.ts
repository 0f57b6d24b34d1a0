import { Secret, TOTP } from 'otpauth';

const PERIOD_SECONDS = 30;

export const newAuthAppSecret = () => new Secret({ size: 20 }).base32;

/** RFC 6238 as authenticator apps know it: SHA-1, six digits, and steps of 30 seconds. */
function totpOf(secret: string, issuer = '', label = ''): TOTP {
  return new TOTP({
    secret: Secret.fromBase32(secret),
    algorithm: 'SHA1',
    digits: 6,
    period: PERIOD_SECONDS,
    issuer,
    label,
  });
}

export function authAppUri(secret: string, issuer: string, username: string): string {
  return totpOf(secret, issuer.replaceAll(':', ' '), username).toString();
}

/** The time step whose code this is, allowing one step of drift either way. */
export function stepOfCode(secret: string, code: string, now: Date): number | undefined {
  if (!/^\d{6}$/.test(code)) return undefined;
  const drift = totpOf(secret).validate({ token: code, timestamp: now.getTime(), window: 1 });
  return drift === null ? undefined : Math.floor(now.getTime() / 1000 / PERIOD_SECONDS) + drift;
}
