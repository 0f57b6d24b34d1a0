import { sql, type RawBuilder } from 'kysely';
import { ROLE_EDITORS, ROLE_REMOVERS, rolesFeed } from '#shared/modules/parties/administration/roles';
import {
  CLIENT_USER_KEEPERS,
  clientUsersFeed,
  employeesFeed,
  potentialUsersFeed,
  STAFF_KEEPERS,
  type UserStatus,
} from '#shared/modules/parties/administration/users';
import type { Factor } from '#shared/modules/parties/identity/contract';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { holdsAllOf, userVersions } from '../identity/index.js';

export const roleRows = feedSource({
  feed: rolesFeed,
  scope: 'tenant',
  topics: ['role', 'user'],
  totals: true,
  sorts: { staff: { name: 'name' } },
  query(tx, { category }) {
    const query = tx
      .selectFrom('roles')
      .leftJoin('roles as parent', 'parent.id', 'roles.parentId')
      .selectAll('roles')
      .select('parent.name as parentName')
      .select(
        sql<number>`((select count(*) from users where role_id = roles.id and active)
          + (select count(*) from memberships where role_id = roles.id and status <> 'removed'))::int`.as(
          'holders',
        ),
      )
      .where('roles.removed', '=', false);
    return category ? query.where('roles.category', '=', category) : query;
  },
  present(role, viewer) {
    const isInReach = !role.fixed && role.id !== viewer.roleId && holdsAllOf(viewer, role);
    return {
      ...role,
      isCustomer: role.category !== 'internal',
      allowedActions: whichOf({
        edit: isInReach && may(viewer, ROLE_EDITORS),
        remove: isInReach && may(viewer, ROLE_REMOVERS),
      }),
    };
  },
});

const STATUS = sql<UserStatus>`case when not active then 'inactive' when email_verified then 'verified' else 'unverified' end`;
const MEMBERSHIPS = sql`from memberships join companies on companies.id = memberships.company_id
  where memberships.user_id = users.id and memberships.status <> 'removed'`;

type UserFeed = typeof employeesFeed | typeof clientUsersFeed | typeof potentialUsersFeed;

function userRows(feed: UserFeed, belongs: RawBuilder<boolean>) {
  return feedSource({
    feed,
    scope: 'tenant',
    topics: ['user'],
    sorts: { staff: { name: 'name', username: 'username' } },

    query(tx, { search, status }) {
      let query = tx
        .selectFrom('users')
        .leftJoin('roles', 'roles.id', 'users.roleId')
        .select([
          'users.id',
          'users.seq',
          'username',
          'users.name',
          'email',
          'phone',
          'users.category',
          'roleId',
        ])
        .select([
          'homeTenantId',
          'temporaryPasswordUntil',
          'lastSignInAt',
          'createdAt',
          'roles.name as roleName',
          'permissions',
        ])
        .select([STATUS.as('status'), userVersions.column('users.id').as('version')])
        .select(
          sql<string[]>`array(select companies.name ${MEMBERSHIPS} order by memberships.seq)`.as('companies'),
        )
        .select(
          sql<Factor[]>`array(select factor from second_factors where user_id = users.id order by seq)`.as(
            'factors',
          ),
        )
        .select(
          sql<boolean>`exists (select from single_sign_on_links where user_id = users.id)`.as(
            'usesSingleSignOn',
          ),
        )
        .where(belongs);
      if (search) query = query.where(contains(['users.name', 'username', 'email'], search));
      if (status) query = query.where(STATUS, 'in', status);
      return query;
    },

    present(user, viewer) {
      const keeps =
        user.id !== viewer.id &&
        may(viewer, user.category === 'internal' ? STAFF_KEEPERS : CLIENT_USER_KEEPERS) &&
        holdsAllOf(viewer, { category: user.category, permissions: user.permissions ?? [] });
      const [isActive, isVisitor] = [user.status !== 'inactive', user.homeTenantId !== null];
      return {
        ...user,
        hasTemporaryPassword: user.temporaryPasswordUntil !== null,
        lastSignInTime: user.lastSignInAt?.toISOString() ?? null,
        creationTime: user.createdAt.toISOString(),
        allowedActions: whichOf({
          change: keeps,
          reset: keeps && isActive && !isVisitor,
          unbind: keeps && isActive && isVisitor,
        }),
      };
    },
  });
}

export const anyUserRows = userRows(employeesFeed, sql`true`);
export const employeeRows = userRows(employeesFeed, sql`users.category = 'internal'`);
export const clientUserRows = userRows(clientUsersFeed, sql`users.category <> 'internal'`);

/** A company's approval takes its members off this list, and that event names none of them. */
export const potentialUserRows: typeof anyUserRows = {
  ...userRows(
    potentialUsersFeed,
    sql`users.category <> 'internal'
      and not exists (select ${MEMBERSHIPS} and memberships.status <> 'pending' and companies.status <> 'pendingApproval')`,
  ),
  topics: ['user', 'company'],
  totals: true,
};
