import * as openid from 'openid-client';
import { z } from 'zod';
import type { IdentityProvider, ProviderConnection } from '#gateway/modules/parties/sign-in/index';
import { Outage } from '#gateway/modules/parties/connections/index';
import type { Clock } from '#gateway/platform/clock';
import { fetchInReach, type Reach } from '../outbound.js';

const TIMEOUT_MS = 10_000;
const DISCOVER_EVERY_MS = 3_600_000;

/** Entra ID has no `email_verified`, and lets a directory give its users any address. `xms_edov` is its proof. */
const verifiedEmail = z.union([
  z.object({ email: z.string(), email_verified: z.literal(true) }),
  z.object({ email: z.string(), xms_edov: z.literal(true) }),
]);
const multiFactor = z.object({ amr: z.array(z.string()).refine((methods) => methods.includes('mfa')) });

function outage(doing: string, error: unknown): Outage {
  let cause = error;
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
  const words =
    error instanceof openid.ResponseBodyError ? error.error : cause instanceof Error && cause.message;
  return new Outage(`Could not ${doing}: ${words || 'no answer'}`);
}

export function openIdProvider(clock: Clock, reach: Reach): IdentityProvider {
  const discovered = new Map<string, { revision: number; untilMs: number; config: openid.Configuration }>();

  async function configOf({ id, revision, settings }: ProviderConnection): Promise<openid.Configuration> {
    const known = discovered.get(id);
    if (known?.revision === revision && known.untilMs > clock.now().getTime()) return known.config;

    const issuer = new URL(settings.issuer);
    const config = await openid
      .discovery(issuer, settings.clientId, settings.clientSecret, undefined, {
        [openid.customFetch]: (url, init) => fetchInReach(reach, url, init, TIMEOUT_MS),
        // The guard on outbound calls allows plain HTTP only to a private address that the operator has listed.
        execute: [
          openid.enableNonRepudiationChecks,
          ...(issuer.protocol === 'http:' ? [openid.allowInsecureRequests] : []),
        ],
      })
      .catch((error: unknown) => Promise.reject(outage("read the issuer's configuration", error)));
    if (config.serverMetadata().issuer.includes('{'))
      throw new Outage('This issuer stands for every directory at the provider. Name your own directory.');
    discovered.set(id, { revision, untilMs: clock.now().getTime() + DISCOVER_EVERY_MS, config });
    return config;
  }

  return {
    async signInUrl(connection, returnUrl, { state, nonce, verifier }) {
      return openid.buildAuthorizationUrl(await configOf(connection), {
        redirect_uri: returnUrl,
        scope: 'openid email',
        state,
        nonce,
        code_challenge: await openid.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
      }).href;
    },

    async personIn(connection, answeredAt, { state, nonce, verifier }) {
      const { searchParams: answer } = answeredAt;
      if (answer.get('state') !== state || !answer.get('code') || answer.has('error')) return undefined;
      const config = await configOf(connection);
      try {
        const granted = await openid.authorizationCodeGrant(config, answeredAt, {
          expectedState: state,
          expectedNonce: nonce,
          pkceCodeVerifier: verifier,
        });
        const claims = granted.claims();
        if (!claims) return undefined;
        // Okta, among others, leaves the address's claims out of the token.
        const asksMore =
          !verifiedEmail.safeParse(claims).success && config.serverMetadata().userinfo_endpoint;
        const profile = asksMore
          ? await openid.fetchUserInfo(config, granted.access_token, claims.sub)
          : claims;
        return {
          issuer: claims.iss,
          subject: claims.sub,
          email: verifiedEmail.safeParse(profile).data?.email,
          passedSecondFactor: multiFactor.safeParse(claims).success,
        };
      } catch (error) {
        if (error instanceof openid.ResponseBodyError && error.error === 'invalid_grant') return undefined;
        throw outage('complete a sign-in', error);
      }
    },
  };
}
