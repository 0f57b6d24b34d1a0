import { sql } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import type { RoleCategory } from '#shared/modules/parties/identity/contract';
import type { JOB_TITLES, MemberStatus } from '#shared/modules/parties/members/contract';
import type { Language } from '#shared/text/language';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { versionsOf } from '#gateway/platform/records/versions';

export interface Account {
  readonly id: string;
  readonly username: string;
  readonly name: string;
  readonly email: string;
  readonly emailVerified: boolean;
  readonly phone: string | null;
  /** Null for a visitor from another tenant, who signs in there. */
  readonly passwordHash: string | null;
  readonly passwordChangedAt: Date;
  /** Set while the password is one that we mailed. Until then it is good for choosing a new one, and nothing else. */
  readonly temporaryPasswordUntil: Date | null;
  /** For a client, the product that they last used. */
  readonly category: RoleCategory;
  /** Staff only. A client has a role in each membership. */
  readonly roleId: string | null;
  readonly lastCompanyId: string | null;
  readonly homeUserId: string | null;
  readonly homeTenantId: string | null;
  readonly lastSignInAt: Date | null;
  /** It moves on whenever the user's sign-ins are ended together, which ends those in other tenants too. */
  readonly signInEpoch: number;
  readonly language: Language;
  readonly timeZone: string;
  readonly active: boolean;
  readonly crossTenantIds: string[];
  readonly createdAt: Date;
}

export interface Role {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly category: RoleCategory;
  /** A sub-role holds nothing that its parent lacks. */
  readonly parentId: string | null;
  readonly permissions: string[];
  readonly version: number;
  readonly fixed: boolean;
  readonly removed: boolean;
}

export interface Membership {
  readonly id: string;
  readonly userId: string;
  readonly companyId: string;
  /** Null until a pending member is admitted. */
  readonly roleId: string | null;
  readonly status: MemberStatus;
  readonly jobTitle: (typeof JOB_TITLES)[number] | null;
  readonly createdAt: Date;
}

export interface Session {
  readonly id: string;
  readonly userId: string;
  readonly category: RoleCategory;
  readonly selectedCompanyId: string | null;
  /** For a visitor, their home account's epoch when they came. */
  readonly homeEpoch: number | null;
  /** The tenant's identity provider opened it, and answers for its second factor. */
  readonly bySingleSignOn: boolean;
  readonly address: string;
  readonly userAgent: string;
  readonly createdAt: Date;
  readonly refreshedAt: Date;
  readonly expiresAt: Date;
  readonly revokedAt: Date | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    users: TableOf<Account>;
    roles: TableOf<Role>;
    memberships: TableOf<Membership>;
    sessions: TableOf<Session>;
    refreshTokens: TableOf<{ hash: string; sessionId: string; usedAt: Date | null }>;
    signingKeys: TableOf<{ id: string; sealedKey: string; expiresAt: Date }>;
  }
}

export async function getAccount({ tx }: ReadContext, id: string): Promise<Account> {
  const account = await tx.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst();
  if (!account) throw refusals.notFound();
  return account;
}

/** The account as it stands, held against other changes until the command ends. */
export async function lockAccount(context: CommandContext, id: string): Promise<Account> {
  await context.tx.selectFrom('users').select('id').where('id', '=', id).forNoKeyUpdate().execute();
  return getAccount(context, id);
}

/** The one account that has proved this address to be its own. */
export function accountWithEmail({ tx }: ReadContext, email: string): Promise<Account | undefined> {
  return tx
    .selectFrom('users')
    .selectAll()
    .where(sql`lower(email)`, '=', email.toLowerCase())
    .where('emailVerified', '=', true)
    .where('homeUserId', 'is', null)
    .executeTakeFirst();
}

/** By username, or by verified e-mail address. */
export async function accountNamed(context: ReadContext, name: string): Promise<Account | undefined> {
  if (name.includes('@')) return accountWithEmail(context, name);
  return context.tx
    .selectFrom('users')
    .selectAll()
    .where(sql`lower(username)`, '=', name.toLowerCase())
    .executeTakeFirst();
}

/** Of what staff change about a user, and of what users change for themselves. Both can change the name. */
export const [userVersions, profileVersions] = [versionsOf('user'), versionsOf('profile')];
