import { randomUUID } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createDatabase, onPostgres } from '../support/databases';
import { installFirstRelease } from '../support/first-release';
import { query } from '../support/query';
import { crossrate, saying } from './crossrate-process';

const onServer = (text) => query(process.env.TEST_DATABASE_URL, text);

/** A real installation of 0.1.0, and the address at which another installation's owner would try its database. */
async function neighbours({ rights = '', ownsDatabase = true }) {
  const stored = await createDatabase();
  const [owner, other] = ['owner', 'other'].map((name) => `${name}_${randomUUID().slice(0, 8)}`);
  const as = (username) => Object.assign(new URL(stored.location.url), { username, password: 'secret' }).href;
  onTestFinished(async () => {
    await stored.drop();
    await onServer(`drop role if exists crossrate_app_for_${owner}, ${owner}, ${other}`);
  });
  await onServer(`
    create role ${owner} login password 'secret' ${rights} in role crossrate_app;
    create role ${other} login password 'secret' in role crossrate_app`);
  await (ownsDatabase
    ? onServer(`alter database ${stored.name} owner to ${owner}`)
    : query(
        stored.location.url,
        `grant create on database ${stored.name} to ${owner}; grant all on schema public to ${owner} with grant option`,
      ));
  await installFirstRelease({ url: as(owner) });
  const intrude = (statement) =>
    query(as(other), `set role crossrate_app; set crossrate.tenant = 'acme'; ${statement}`);
  expect(await intrude('select username from users')).toEqual([{ username: 'admin' }]);
  return { env: { DATABASE_URL: as(owner) }, intrude };
}

describe.runIf(onPostgres)(
  'on a shared server, migrate keeps other installations out',
  { timeout: 240_000 },
  () => {
    test('by a role of its own, which leaves other users of the database alone', async () => {
      const { env, intrude } = await neighbours({ rights: 'createrole' });
      expect(await crossrate(['migrate'], env)).toMatchObject({ code: 0 });
      await expect(intrude('select username from users')).rejects.toThrow('permission denied');
      await expect(intrude('select seal_audit_log(1)')).rejects.toThrow('permission denied');
      const reachable = await intrude(`
      select relname from pg_class join pg_namespace on pg_namespace.oid = relnamespace
      where nspname not in ('pg_catalog', 'information_schema') and relkind in ('r', 'v', 'p')
        and (has_any_column_privilege(pg_class.oid, 'select, insert, update') or has_table_privilege(pg_class.oid, 'delete'))`);
      expect(reachable).toEqual([]);
      expect(await crossrate(['verify'], env)).toEqual(saying(0, 'acme: the ledger agrees'));
    });

    test('by shutting the database, when its owner may not create roles', async () => {
      const { env, intrude } = await neighbours({});
      expect(await crossrate(['migrate'], env)).toMatchObject({ code: 0 });
      await expect(intrude('select username from users')).rejects.toThrow('permission denied for database');
      expect(await crossrate(['verify'], env)).toEqual(saying(0, 'acme: the ledger agrees'));
    });

    test('or else refuses, with the statement that mends it', async () => {
      const { env, intrude } = await neighbours({ ownsDatabase: false });
      const refused = await crossrate(['serve'], env);
      expect(refused).toEqual(saying(1, 'Other installations on this server could read this database'));
      await onServer(/run: (.*)/.exec(refused.output)[1]);
      expect(await crossrate(['migrate'], env)).toMatchObject({ code: 0 });
      await expect(intrude('select username from users')).rejects.toThrow('permission denied');
    });
  },
);
