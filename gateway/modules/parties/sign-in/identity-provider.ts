import { z } from 'zod';
import { RETURN_PATH } from '#shared/modules/parties/sign-in/single-sign-on';
import { text } from '#shared/contract/fields';
import { serviceUrl, setting, type Connected, type ConnectionKind } from '../connections/index.js';

const settings = z.object({
  issuer: setting('Issuer', serviceUrl, {
    hint: 'Your own directory at the provider, without /.well-known/…',
    called: true,
  }),
  clientId: setting('Client id', text(200), {
    hint: `Of a web application whose redirect address is this site's /staff${RETURN_PATH}`,
  }),
  clientSecret: setting('Client secret', text(500), { secret: true }),
  alwaysAsksFactor: setting(
    'The provider always asks for a second factor, though its tokens do not say so',
    z.boolean().default(false),
  ),
  isRequired: setting('Only Administrators may still sign in with a password', z.boolean().default(false)),
});

export type ProviderConnection = Connected<z.output<typeof settings>>;

/** Whoever chose the provider alone could sign in as any colleague. */
export const OPENID: ConnectionKind<typeof settings> = {
  kind: 'openid',
  label: 'Single sign-on',
  description: 'Lets staff sign in through an OpenID Connect provider, such as Entra ID or Okta.',
  settings,
  secondPerson: true,
};

/** Drawn for one sign-in, and checked against the provider's answer. */
interface Checks {
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

export interface VouchedPerson {
  readonly issuer: string;
  readonly subject: string;
  /** Only an address that the provider says it has verified. */
  readonly email: string | undefined;
  readonly passedSecondFactor: boolean;
}

/** Each call throws an `Outage` when the provider or its settings are at fault. */
export interface IdentityProvider {
  signInUrl(connection: ProviderConnection, returnUrl: string, checks: Checks): Promise<string>;
  /** Undefined when the answer proves nothing. */
  personIn(
    connection: ProviderConnection,
    answeredAt: URL,
    checks: Checks,
  ): Promise<VouchedPerson | undefined>;
}
