import { decodeJwt } from 'jose';
import { z } from 'zod';
import { optionalText } from '#shared/contract/fields';
import {
  AuthorisationLost,
  type Tokens,
  type Xero,
  type XeroSettings,
} from '#gateway/modules/services/xero/index';
import type { Clock } from '#gateway/platform/clock';
import { callJson, urlUnder } from '../json-call.js';
import type { Reach } from '../outbound.js';
import { CallLimit } from './call-limit.js';
import { booksThrough, fault } from './xero-books.js';

const SCOPES = 'openid offline_access bankfeeds accounting.settings.read';

const token = z.string().regex(/^[!-~]+$/);
const granted = z.object({ access_token: token, refresh_token: token, expires_in: z.number() });
const grant = z.object({
  id: z.guid(),
  tenantId: z.guid(),
  authEventId: z.string().nullish(),
  tenantType: z.string(),
  tenantName: optionalText(1000).nullish(),
  updatedDateUtc: z.string().default(''),
});

function authEventOf(accessToken: string): unknown {
  try {
    return decodeJwt(accessToken).authentication_event_id;
  } catch {
    return undefined;
  }
}

export function xeroClient(clock: Clock, reach: Reach): Xero {
  const limits = new Map<string, CallLimit>();
  const send = (url: string, init: RequestInit) => callJson('Xero', reach, url, init, clock.now());
  const headersFor = (accessToken: string) => ({
    Accept: 'application/json',
    Authorization: `Bearer ${accessToken}`,
  });

  async function tokensFor(
    { tokenUrl, clientId, clientSecret }: XeroSettings,
    form: Record<string, string>,
  ): Promise<Tokens> {
    const headers = {
      Authorization: `Basic ${Buffer.from(`${clientId}:${clientSecret}`).toString('base64')}`,
    };
    const reply = await send(tokenUrl, { method: 'POST', headers, body: new URLSearchParams(form) });
    if (z.object({ error: z.literal('invalid_grant') }).safeParse(reply.body).success)
      throw new AuthorisationLost('Xero refused the grant');
    const { access_token, refresh_token, expires_in } = reply.as(granted);
    return {
      accessToken: access_token,
      refreshToken: refresh_token,
      expiresAtMs: clock.now().getTime() + expires_in * 1000,
    };
  }

  return {
    authorisationUrl({ authoriseUrl, clientId }, callbackUrl, state) {
      const url = new URL(authoriseUrl);
      url.search = new URLSearchParams({
        response_type: 'code',
        client_id: clientId,
        redirect_uri: callbackUrl,
        scope: SCOPES,
        state,
      }).toString();
      return url.href;
    },

    /** A user may have let the app into several organisations. The one meant is that of this consent, or else the latest. */
    async authorise(settings, callbackUrl, code) {
      const tokens = await tokensFor(settings, {
        grant_type: 'authorization_code',
        code,
        redirect_uri: callbackUrl,
      });
      const grants = (
        await send(urlUnder(settings.apiUrl, 'Connections'), { headers: headersFor(tokens.accessToken) })
      )
        .as(z.array(grant))
        .filter(({ tenantType }) => tenantType === 'ORGANISATION')
        .sort((one, other) => other.updatedDateUtc.localeCompare(one.updatedDateUtc));
      const event = authEventOf(tokens.accessToken);
      const chosen =
        grants.find(({ authEventId }) => authEventId && authEventId === event) ??
        (grants.length === 1 ? grants[0] : undefined);
      if (!chosen) throw new AuthorisationLost('No organisation was chosen');
      return {
        tokens,
        organisation: {
          grantId: chosen.id,
          organisationId: chosen.tenantId,
          organisationName: chosen.tenantName ?? 'Xero',
        },
      };
    },

    refresh: (settings, refreshToken) =>
      tokensFor(settings, { grant_type: 'refresh_token', refresh_token: refreshToken }),

    books({ apiUrl }, organisationId, tokenOf) {
      const limit = limits.get(organisationId) ?? new CallLimit(clock);
      limits.set(organisationId, limit);
      return booksThrough(async (method, path, content) => {
        const headers = {
          'Xero-Tenant-Id': organisationId,
          ...(content && { 'Content-Type': 'application/json', 'Idempotency-Key': content.key }),
        };
        const sendAs = (accessToken: string) =>
          limit.pass(() =>
            send(urlUnder(apiUrl, path), {
              method,
              body: content?.json,
              headers: { ...headersFor(accessToken), ...headers },
            }),
          );
        const accessToken = await tokenOf();
        const first = await sendAs(accessToken);
        const reply = first.status === 401 ? await sendAs(await tokenOf(accessToken)) : first;
        // The Bank Feeds API gives its own refusals a type. One without is from an organisation that has removed the app.
        if (
          reply.status === 403 &&
          !z.union([fault, z.object({ items: z.array(z.unknown()) })]).safeParse(reply.body).success
        )
          throw new AuthorisationLost('The organisation has disconnected');
        return reply;
      });
    },
  };
}
