import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import { DAY_MS } from '#shared/calendar/date';
import { refusals } from '#shared/contract/refusal';
import type { ReplyOf } from '#shared/contract/endpoint';
import {
  memberRefusals,
  type checkInvitee,
  type InvitationStatus,
} from '#shared/modules/parties/members/contract';
import type { Language } from '#shared/text/language';
import type { SignedInUser } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Sql, TableOf } from '#gateway/platform/db/tables';
import { APP_PATHS, byMail, sendMessage, spendAllowance, type Wording } from '../sign-in/index.js';
import { getCompany, lockClient, type Company } from '../clients/index.js';
import {
  accountWithEmail,
  addMembership,
  adminRoleOf,
  adoptEmail,
  digestOf,
  familyOf,
  findMembership,
  getAccount,
  grantableRole,
  moveSession,
  newToken,
  type Membership,
  type Role,
} from '../identity/index.js';
import { tenantOf } from '../tenants/index.js';
import { hasRoomIn, requireRoomIn } from './members.js';
import { tellAdmins } from './notices.js';

interface Invitation {
  readonly id: string;
  readonly companyId: string;
  readonly email: string;
  readonly roleId: string;
  readonly language: Language;
  readonly status: InvitationStatus;
  readonly digest: string;
  readonly invitedBy: string;
  /** Whoever accepts it is only a pending member. */
  readonly unwitnessed: boolean;
  readonly expiresAt: Date;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    invitations: TableOf<Invitation>;
  }
}

const VALID_DAYS = 7;

const INVITATION: Wording = {
  subject: ['Join {{company}} on {{tenant}}', '加入 {{tenant}} 上的 {{company}}'],
  body: [
    '{{inviter}} has invited you to {{company}}, as {{role}}. If you have no account with {{tenant}}, you can open one on the way. The link works once, for {{days}} days:',
    '{{inviter}} 邀请您以 {{role}} 身份加入 {{company}}。如果您还没有 {{tenant}} 账户，可在加入时注册。以下链接 {{days}} 天内有效，仅可使用一次：',
  ],
};

export async function standingOf(
  context: ReadContext,
  companyId: string,
  email: string,
): Promise<ReplyOf<typeof checkInvitee>['standing']> {
  const { tx } = context;
  const account = await accountWithEmail(context, email);
  const membership = account && (await findMembership(context, account.id, companyId));
  if (membership && membership.status !== 'removed') return 'alreadyMember';
  const invited = tx
    .selectFrom('invitations')
    .select('id')
    .where((where) => where.and({ companyId, email, status: 'pending' }));
  if (await invited.executeTakeFirst()) return 'alreadyInvited';
  if (account) return 'registered';
  return (await tx
    .selectFrom('users')
    .select('id')
    .where(sql`lower(email)`, '=', email)
    .executeTakeFirst())
    ? 'notVerified'
    : 'notRegistered';
}

/** Mails a new link, and returns what the invitation keeps of it. */
async function mailLink(
  context: CommandContext,
  company: Company,
  role: Role,
  invitee: Pick<Invitation, 'email' | 'language'>,
) {
  const { actor, now } = context;
  await spendAllowance(context, 'invitationSent', company.id);
  const token = newToken();
  const invitedBy = actor.kind === 'client' ? actor.name : (await tenantOf(context)).name;
  const values = { inviter: invitedBy, company: company.name, role: role.name, days: VALID_DAYS };
  await sendMessage(
    context,
    byMail(invitee),
    INVITATION,
    values,
    `${APP_PATHS[role.category]}/join-company?token=${token}`,
  );
  return { digest: digestOf(token), invitedBy, expiresAt: new Date(now.getTime() + VALID_DAYS * DAY_MS) };
}

export async function invite(
  context: CommandContext,
  details: {
    companyId?: string;
    email: string;
    roleId: string;
    language?: Language;
    unwitnessed?: boolean;
  },
): Promise<{ id: string }> {
  const { actor, tx, now } = context;
  const company = await lockClient(context, details.companyId);
  const role = await grantableRole(context, details.roleId, familyOf(company));
  const email = details.email.toLowerCase();
  const standing = await standingOf(context, company.id, email);
  if (standing === 'alreadyMember' || standing === 'alreadyInvited') throw memberRefusals[standing]();
  await requireRoomIn(context, company);

  const language =
    (await accountWithEmail(context, email))?.language ??
    details.language ??
    (actor.kind === 'client' ? actor.language : 'en-AU');
  const { digest, ...link } = await mailLink(context, company, role, { email, language });
  const invitation = {
    ...link,
    id: randomUUID(),
    companyId: company.id,
    email,
    roleId: role.id,
    language,
    status: 'pending' as const,
    unwitnessed: details.unwitnessed ?? false,
    createdAt: now,
  };
  await tx
    .insertInto('invitations')
    .values({ ...invitation, digest })
    .execute();
  context.changed({ type: 'invitation.sent', id: invitation.id, ownerId: company.id, after: invitation });
  return invitation;
}

/** For a client whose application staff made: its first user becomes its Admin, or its holder. */
export async function inviteAdmin(
  context: CommandContext,
  companyId: string,
  email: string,
  language?: Language,
) {
  return invite(context, { companyId, email, language, roleId: (await adminRoleOf(context, companyId)).id });
}

/** Whether staff have yet to let this person in, or for a personal account anyone. */
export async function needsInviting(
  context: CommandContext,
  companyId: string,
  email: string,
): Promise<boolean> {
  const company = await lockClient(context, companyId);
  const standing = await standingOf(context, companyId, email);
  return standing !== 'alreadyMember' && standing !== 'alreadyInvited' && (await hasRoomIn(context, company));
}

async function lockPending(context: CommandContext, id: string) {
  const query = context.tx.selectFrom('invitations').selectAll().where('id', '=', id);
  const company = await lockClient(
    context,
    (await query.executeTakeFirstOrThrow(() => refusals.notFound())).companyId,
  );
  const invitation = await query.executeTakeFirstOrThrow();
  if (invitation.status !== 'pending') throw refusals.wrongStatus({ reference: invitation.email });
  return { company, invitation };
}

async function save(
  context: CommandContext,
  verb: string,
  { id, companyId }: Pick<Invitation, 'id' | 'companyId'>,
  changes: Partial<Invitation>,
) {
  await context.tx.updateTable('invitations').set(changes).where('id', '=', id).execute();
  context.changed({
    type: `invitation.${verb}`,
    id,
    ownerId: companyId,
    after: { ...changes, digest: undefined },
  });
  return { id };
}

export async function reinvite(context: CommandContext, id: string) {
  const { company, invitation } = await lockPending(context, id);
  const role = await grantableRole(context, invitation.roleId, familyOf(company));
  return save(context, 'sent', invitation, await mailLink(context, company, role, invitation));
}

export async function withdrawInvitation(context: CommandContext, id: string) {
  return save(context, 'withdrawn', (await lockPending(context, id)).invitation, { status: 'withdrawn' });
}

/** A link that a removed member never used must not let them back in. */
export async function withdrawInvitationsTo(
  context: CommandContext,
  { userId, companyId }: Membership,
): Promise<void> {
  const email = (await getAccount(context, userId)).email.toLowerCase();
  const pending = await context.tx
    .selectFrom('invitations')
    .select(['id', 'companyId'])
    .where((where) => where.and({ companyId, email, status: 'pending' }))
    .execute();
  for (const invitation of pending) await save(context, 'withdrawn', invitation, { status: 'withdrawn' });
}

export function openInvitation(db: Sql, token: string, now: Date) {
  return db
    .selectFrom('invitations')
    .innerJoin('companies', 'companies.id', 'invitations.companyId')
    .innerJoin('roles', 'roles.id', 'invitations.roleId')
    .select(['invitations.id', 'companyId', 'email', 'roleId', 'invitedBy', 'unwitnessed'])
    .select(['companies.name as companyName', 'companies.category', 'roles.name as roleName'])
    .where('digest', '=', digestOf(token))
    .where('invitations.status', '=', 'pending')
    .where('expiresAt', '>', now)
    .where('archivedAt', 'is', null)
    .executeTakeFirstOrThrow(() => memberRefusals.invitationNotValid());
}

export async function acceptInvitation(
  context: CommandContext<SignedInUser>,
  token: string,
  isGuarded: (companyId: string) => Promise<boolean>,
): Promise<null> {
  const { tx, now, actor } = context;
  if (actor.kind !== 'client') throw accountRefusals.clientsOnly();
  await context.lockCompany((await openInvitation(tx, token, now)).companyId);
  const invitation = await openInvitation(tx, token, now);
  const { companyId, email, roleId } = invitation;
  if ((await getAccount(context, actor.id)).email.toLowerCase() !== email)
    throw memberRefusals.invitedSomeoneElse({ email });
  const membership = await findMembership(context, actor.id, companyId);
  // A link must not undo a suspension, or change the role of someone who came in by another way.
  if (membership?.status === 'active' || membership?.status === 'inactive')
    throw memberRefusals.youAreAMember();
  await requireRoomIn(context, await getCompany(context, companyId));

  await adoptEmail(context, actor.id, email);
  await save(context, 'accepted', invitation, { status: 'accepted' });
  const status = invitation.unwitnessed && (await isGuarded(companyId)) ? 'pending' : 'active';
  await tellAdmins(context, await addMembership(context, { userId: actor.id, companyId, roleId, status }));
  if (status === 'active')
    await moveSession(context, { category: familyOf(invitation), selectedCompanyId: companyId });
  return null;
}
