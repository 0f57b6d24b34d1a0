import { z } from 'zod';
import * as contract from '#shared/modules/parties/sign-in/single-sign-on';
import type { BodyOf } from '#shared/contract/endpoint';
import { Refusal } from '#shared/contract/refusal';
import type { Tokens } from '#shared/modules/parties/identity/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { unauthenticated, type Route, type Visit } from '#gateway/platform/http/route';
import type { Platform } from '#gateway/platform/module';
import { Outage, type Connections } from '../connections/index.js';
import {
  accountWithEmail,
  actorOf,
  getAccount,
  lockAccount,
  newToken,
  standardRole,
  startSession,
  type Account,
  type IdTokens,
} from '../identity/index.js';
import { tenantOf } from '../tenants/index.js';
import {
  OPENID,
  type IdentityProvider,
  type ProviderConnection,
  type VouchedPerson,
} from './identity-provider.js';
import { byMail, linkTo, sendMessage } from './messages.js';
import { APP_PATHS } from './passwords.js';
import { hasOwnFactor } from './second-factors.js';
import { PROVIDER_LINKED } from './wording.js';

const refuse = contract.singleSignOnRefusals;

const ACTION = 'sign in';
const ATTEMPT_MS = 10 * 60_000;
/** The provider does not tell us when it shuts someone out, so it is asked again each working day. */
const SESSION_MS = 12 * 3_600_000;

/** The browser that started keeps this, sealed, so an answer is good in no other. Starting stores nothing. */
const attemptSchema = z.object({
  connectionId: z.string(),
  revision: z.number(),
  expiresAtMs: z.number(),
  state: z.string(),
  nonce: z.string(),
  verifier: z.string(),
});

const linksIn = ({ tx }: ReadContext) => tx.selectFrom('singleSignOnLinks').selectAll();

function linkOf(context: ReadContext, userId: string) {
  return linksIn(context).where('userId', '=', userId).executeTakeFirst();
}

export async function unlink(context: CommandContext, userId: string): Promise<void> {
  const before = await linkOf(context, userId);
  if (!before) return;
  await context.tx.deleteFrom('singleSignOnLinks').where('userId', '=', userId).execute();
  context.changed({ type: 'user.providerUnlinked', id: userId, before });
}

/** An address finds an employee only the first time, since it can later be given to someone else. */
async function employeeFor(context: ReadContext, { issuer, subject, email }: VouchedPerson) {
  const link = await linksIn(context)
    .where((where) => where.and({ issuer, subject }))
    .executeTakeFirst();
  const account = await (link ? getAccount(context, link.userId) : email && accountWithEmail(context, email));
  if (!account || !account.active || account.category !== 'internal') return undefined;
  return link || (await linkOf(context, account.id))?.issuer !== issuer ? account : undefined;
}

async function link(context: CommandContext, account: Account, person: VouchedPerson, provider: string) {
  const [known, after] = [
    await linkOf(context, account.id),
    { issuer: person.issuer, subject: person.subject },
  ];
  if (known?.issuer === after.issuer) return;
  await context.tx
    .insertInto('singleSignOnLinks')
    .values({ userId: account.id, ...after })
    .onConflict((conflict) => conflict.column('userId').doUpdateSet(after))
    .execute();
  context.changed({ type: 'user.providerLinked', id: account.id, after });
  await sendMessage(context, byMail(account), PROVIDER_LINKED, { provider });
}

/** Staff sign in at the tenant's own identity provider. It never creates an employee, or gives a role. */
export class SingleSignOn {
  private readonly connector;

  constructor(
    private readonly platform: Platform,
    private readonly idTokens: IdTokens,
    connections: Connections,
    private readonly provider: IdentityProvider,
  ) {
    this.connector = connections.register(OPENID);
  }

  routes(): Route[] {
    return [
      unauthenticated(contract.getSingleSignOn, async ({ tenantId }) => ({
        provider: (await this.connector.list(tenantId))[0]?.name ?? null,
      })),
      unauthenticated(contract.startSingleSignOn, (visit) => this.start(visit)),
      unauthenticated(contract.finishSingleSignOn, (visit, { body }) => this.finish(visit, body)),
    ];
  }

  /** Someone who has only ever used the provider has no factor here, so their mailbox alone could get a password. */
  async requirePasswordAllowed(context: ReadContext, account: Account): Promise<void> {
    if (account.category !== 'internal') return;
    const [connection] = await this.connector.listIn(context);
    const hasOnlyProvider = (await linkOf(context, account.id)) && !(await hasOwnFactor(context, account.id));
    // One person can switch the provider off, so that must not open these accounts to a mailbox.
    if (hasOnlyProvider && !connection) throw refuse.providerWasOnlyFactor();
    const isBound =
      connection?.settings.isRequired && account.roleId !== (await standardRole(context, 'Administrator')).id;
    if (connection && (isBound || hasOnlyProvider))
      throw refuse.useSingleSignOn({ provider: connection.name });
  }

  private async setUpOf({ tenantId }: Visit) {
    const [connection] = await this.connector.list(tenantId);
    if (!connection) throw refuse.noSingleSignOn();
    const tenant = await this.platform.runner.read(tenantId, SYSTEM, tenantOf);
    return {
      connection,
      returnUrl: await linkTo(this.platform, tenant, APP_PATHS.internal + contract.RETURN_PATH),
    };
  }

  private reporting<Result>(connection: ProviderConnection, call: Promise<Result>): Promise<Result> {
    return call.catch(async (error: unknown) => {
      if (!(error instanceof Outage)) throw error;
      await this.connector.failed(connection, error);
      throw refuse.identityProviderAway({ provider: connection.name });
    });
  }

  private async start(visit: Visit) {
    const { connection, returnUrl } = await this.setUpOf(visit);
    const attempt: z.output<typeof attemptSchema> = {
      connectionId: connection.id,
      revision: connection.revision,
      expiresAtMs: this.platform.clock.now().getTime() + ATTEMPT_MS,
      state: newToken(),
      nonce: newToken(),
      verifier: newToken(),
    };
    return {
      url: await this.reporting(connection, this.provider.signInUrl(connection, returnUrl, attempt)),
      attempt: this.platform.vault.seal(JSON.stringify(attempt)),
    };
  }

  private checksIn(sealed: string, { id, revision }: ProviderConnection) {
    try {
      const attempt = attemptSchema.parse(JSON.parse(this.platform.vault.open(sealed)));
      const isCurrent = attempt.connectionId === id && attempt.revision === revision;
      return isCurrent && attempt.expiresAtMs > this.platform.clock.now().getTime() ? attempt : undefined;
    } catch {
      return undefined;
    }
  }

  private async finish(visit: Visit, { attempt, answer }: BodyOf<typeof contract.finishSingleSignOn>) {
    const { connection, returnUrl } = await this.setUpOf(visit);
    const checks = this.checksIn(attempt, connection);
    const answeredAt = Object.assign(new URL(returnUrl), { search: answer });
    const person =
      checks && (await this.reporting(connection, this.provider.personIn(connection, answeredAt, checks)));
    if (!person) throw refuse.singleSignOnFailed({ provider: connection.name });

    await this.connector.succeeded(connection);
    return this.admit(visit, connection, person).catch(async (error: unknown) => {
      if (error instanceof Refusal)
        await this.platform.runner.audit(visit.tenantId, {
          actor: { id: null, name: person.email ?? person.subject },
          action: ACTION,
          outcome: 'denied',
          details: { address: visit.address, provider: connection.name, code: error.code },
        });
      throw error;
    });
  }

  private async admit(visit: Visit, { name: provider, settings }: ProviderConnection, person: VouchedPerson) {
    const { runner } = this.platform;
    if (!person.passedSecondFactor && !settings.alwaysAsksFactor)
      throw refuse.providerAskedNoFactor({ provider });
    const actor = await runner.read(visit.tenantId, SYSTEM, async (context) => {
      const account = await employeeFor(context, person);
      return account && actorOf(context, account);
    });
    if (!actor) throw refuse.noEmployeeAtProvider({ provider });

    return runner.run(
      { tenantId: visit.tenantId, actor, action: ACTION },
      async (context): Promise<Tokens> => {
        const account = await lockAccount(context, actor.id);
        if ((await employeeFor(context, person))?.id !== account.id)
          throw refuse.noEmployeeAtProvider({ provider });
        await link(context, account, person, provider);
        return startSession(context, this.idTokens, account, visit, {
          expiresAt: new Date(context.now.getTime() + SESSION_MS),
          bySingleSignOn: true,
        });
      },
    );
  }
}
