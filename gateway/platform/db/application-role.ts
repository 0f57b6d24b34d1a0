// Commands and reads run under a role that owns nothing, so that row-level security binds them. A role belongs to the
// whole server, and whoever holds it can use its grants in every database. So migrations grant to one fixed name, and
// those grants then move to a role that only this installation's owner holds.
import { sql } from 'kysely';
import { OperatorError } from '../operator-error.js';
import { databaseFault } from './pool.js';
import type { Sql } from './tables.js';

/** The name to which migrations grant. */
export const SHARED_ROLE = 'crossrate_app';

const INSUFFICIENT_PRIVILEGE = '42501';

const isApplicationRole = (column: string) =>
  sql<boolean>`${sql.ref(column)} ~ ${`^${SHARED_ROLE}($|_for_)`}`;

/** The role that holds this database's grants now. */
export async function applicationRoleOf(owner: Sql): Promise<string> {
  const { rows } = await sql<{ rolname: string }>`
    select rolname from pg_class, aclexplode(relacl) join pg_roles on pg_roles.oid = grantee
    where pg_class.oid = to_regclass('tenants') and ${isApplicationRole('rolname')}`.execute(owner);
  return rows[0]?.rolname ?? SHARED_ROLE;
}

/** Makes the role if need be, and says whether the owner can enter it. */
async function obtain(db: Sql, role: string, ownerName: string): Promise<boolean> {
  const { rows } = await sql<{ isHeld: boolean }>`
    select pg_has_role(${ownerName}::name, oid,
      case when current_setting('server_version_num')::int < 160000 then 'member' else 'set' end) as is_held
    from pg_roles where rolname = ${role}`.execute(db);
  if (rows[0]?.isHeld) return true;

  await sql`savepoint obtaining`.execute(db);
  try {
    if (rows.length === 0) await sql`create role ${sql.id(role)} nologin`.execute(db);
    await sql`grant ${sql.id(role)} to ${sql.id(ownerName)}`.execute(db);
    return true;
  } catch (error) {
    if (databaseFault(error).code !== INSUFFICIENT_PRIVILEGE) throw error;
    await sql`rollback to savepoint obtaining`.execute(db);
    return false;
  }
}

/** From any other application role, such as that of an earlier owner of this database. */
async function moveGrantsTo(db: Sql, role: string): Promise<void> {
  const { rows } = await sql<{ statement: string }>`
    with acls (target, columns, acl) as (
      select case relkind when 'S' then 'sequence ' else 'table ' end || oid::regclass, '', relacl from pg_class
      union all select 'table ' || attrelid::regclass, format('(%I)', attname), attacl from pg_attribute
        where attacl is not null and not attisdropped
      union all select 'routine ' || oid::regprocedure, '', proacl from pg_proc where proacl is not null
      union all select format('schema %I', nspname), '', nspacl from pg_namespace)
    select format('grant %1$s %2$s on %3$s to %4$I; revoke %1$s %2$s on %3$s from %5$I',
      privilege_type, columns, target, ${role}::text, rolname) as statement
    from acls, aclexplode(acl) join pg_roles on pg_roles.oid = grantee
    where ${isApplicationRole('rolname')} and rolname <> ${role}::name
    order by columns desc`.execute(db);
  if (rows.length > 0) await sql.raw(rows.map(({ statement }) => statement).join(';')).execute(db);
}

/** For an owner who may not create a role. Says whether the database is now shut to the shared role's other holders. */
async function shutOthersOut(db: Sql, database: string, ownerName: string): Promise<boolean> {
  const isOpen = async () => {
    const { rows } = await sql`
      select from pg_roles where has_database_privilege('public', current_database(), 'connect')
        or (rolcanlogin and not pg_has_role(oid, ${ownerName}::name, 'member')
          and pg_has_role(oid, ${SHARED_ROLE}::name, 'member') and has_database_privilege(oid, current_database(), 'connect'))
      limit 1`.execute(db);
    return rows.length > 0;
  };
  if (!(await isOpen())) return true;
  await sql`revoke connect on database ${sql.id(database)} from public`.execute(db);
  return !(await isOpen());
}

/** Safe to repeat. It follows whatever grants to the shared role. */
export function confineApplicationRole(owner: Sql): Promise<void> {
  return owner.transaction().execute(async (db) => {
    await sql`select pg_advisory_xact_lock(hashtext('crossrate grants'))`.execute(db);
    const { rows } = await sql<Record<'role' | 'ownerName' | 'database', string>>`
      select (${`${SHARED_ROLE}_for_`} || pg_get_userbyid(relowner))::name as role,
        pg_get_userbyid(relowner) as owner_name, current_database() as database
      from pg_class where oid = to_regclass('tenants')`.execute(db);
    for (const { role, ownerName, database } of rows) {
      if (await obtain(db, role, ownerName)) return moveGrantsTo(db, role);
      if (await shutOthersOut(db, database, ownerName)) return moveGrantsTo(db, SHARED_ROLE);
      throw new OperatorError(
        `Other installations on this server could read this database, and ${ownerName} may neither create a role nor shut them out. Have the server's administrator run: create role "${role}" nologin; grant "${role}" to "${ownerName}";`,
      );
    }
  });
}
