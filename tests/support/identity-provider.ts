// A real OpenID provider on loopback. Its sign-in page is a button for each person.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

const CLIENT = { clientId: 'crossrate', clientSecret: 'provider~secret-7Qd' };
const MINUTES = 600;

export class IdentityProvider {
  /** By subject: their claims, and `amr` for how they prove themselves. */
  people = new Map();
  issuer;
  private server;

  /** Like Okta, it keeps an address's claims out of the ID token, unless it `isLikeEntra`. */
  async start(gatewayUrl, { isLikeEntra = false } = {}) {
    this.server = createServer();
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.issuer = `http://127.0.0.1:${this.server.address().port}`;
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const provider = new Provider(this.issuer, {
      clients: [
        {
          client_id: CLIENT.clientId,
          client_secret: CLIENT.clientSecret,
          token_endpoint_auth_method: 'client_secret_post',
          redirect_uris: [`${gatewayUrl}/staff/single-sign-on`],
        },
      ],
      jwks: { keys: [privateKey.export({ format: 'jwk' })] },
      cookies: { keys: ['for tests'] },
      claims: { openid: ['sub', 'amr'], email: ['email', 'email_verified', 'xms_edov'] },
      conformIdTokenClaims: !isLikeEntra,
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: MINUTES, Grant: MINUTES, IdToken: MINUTES, Interaction: MINUTES, Session: MINUTES },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...this.people.get(sub), sub }) }),
    });
    const serve = provider.callback();
    this.server.on('request', (request, response) =>
      request.url.startsWith('/interaction/')
        ? this.interact(provider, request, response)
        : serve(request, response),
    );
    return this;
  }

  private async interact(provider, request, response) {
    const accountId = new URL(request.url, this.issuer).searchParams.get('as');
    if (accountId === null) {
      const buttons = [...this.people.keys()].map(
        (subject) => `<button name="as" value="${subject}">${subject}</button>`,
      );
      return response
        .setHeader('Content-Type', 'text/html')
        .end(`<link rel="icon" href="data:,"><form>${buttons.join('')}</form>`);
    }
    if (!this.people.has(accountId))
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope('openid email');
    return provider.interactionFinished(request, response, {
      login: { accountId, amr: this.people.get(accountId).amr },
      consent: { grantId: await grant.save() },
    });
  }

  settings(changes = {}) {
    return { issuer: this.issuer, ...CLIENT, ...changes };
  }

  /** What a browser does from `url` on. Gives the query string that it comes back with. */
  async answerTo(url, subject) {
    const cookies = new Map();
    let next = new URL(url);
    while (next.origin === this.issuer) {
      if (next.pathname.startsWith('/interaction/')) next.searchParams.set('as', subject);
      const { headers } = await fetch(next, {
        redirect: 'manual',
        headers: { Cookie: [...cookies.values()].join('; ') },
      });
      for (const cookie of headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
      next = new URL(headers.get('location'), next);
    }
    return next.search;
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}
