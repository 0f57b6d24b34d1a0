import {
  invitationsFeed,
  MEMBER_KEEPERS,
  MEMBER_REMOVERS,
  membersFeed,
} from '#shared/modules/parties/members/contract';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { memberVersions } from '../identity/index.js';

export const memberRows = feedSource({
  feed: membersFeed,
  scope: 'company',
  topics: ['member'],
  sorts: { staff: { name: 'name', companyName: 'companyName' }, client: { name: 'name' } },

  query(tx, { search, status }) {
    let query = tx
      .selectFrom('memberships')
      .innerJoin('users', 'users.id', 'memberships.userId')
      .innerJoin('companies', 'companies.id', 'memberships.companyId')
      .leftJoin('roles', 'roles.id', 'memberships.roleId')
      .selectAll('memberships')
      .select([
        'users.name',
        'users.email',
        'companies.name as companyName',
        'companies.category',
        'roles.name as roleName',
        memberVersions.column('memberships.id').as('version'),
      ]);
    if (search) query = query.where(contains(['users.name', 'users.email', 'companies.name'], search));
    if (status) query = query.where('memberships.status', 'in', status);
    return query;
  },

  present(member, viewer) {
    const { status } = member;
    const [keeps, isOther] = [may(viewer, MEMBER_KEEPERS), member.userId !== viewer.id];
    return {
      ...member,
      creationTime: member.createdAt.toISOString(),
      allowedActions: whichOf({
        admit: keeps && status === 'pending',
        change: keeps && (status === 'active' || status === 'inactive'),
        activate: keeps && status === 'inactive',
        inactivate: keeps && isOther && status === 'active',
        remove: may(viewer, MEMBER_REMOVERS) && isOther && status !== 'removed',
      }),
    };
  },
});

export const invitationRows = feedSource({
  feed: invitationsFeed,
  scope: 'company',
  topics: ['invitation'],
  query(tx, { status }) {
    const query = tx
      .selectFrom('invitations')
      .innerJoin('roles', 'roles.id', 'invitations.roleId')
      .selectAll('invitations')
      .select('roles.name as roleName');
    return status ? query.where('status', 'in', status) : query;
  },
  present: (invitation) => ({
    ...invitation,
    expiryTime: invitation.expiresAt.toISOString(),
    creationTime: invitation.createdAt.toISOString(),
  }),
});
