import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '#gateway/platform/db/database';
import { crossrate } from '../concurrency/crossrate-process';
import { createDatabase, onPostgres } from '../support/databases';
import { Desk } from '../support/desk';

/** Where pg-boss had each mail's job, and in what state. */
const STORED = [
  ['job', 'created'],
  ['job', 'retry'],
  ['job', 'active'],
  ['job', 'completed'],
  ['archive', 'created'],
  ['archive', 'retry'],
  ['archive', 'completed'],
];

test("0.1.0's jobs run after an upgrade or a restore, whatever their dates, as do those that it archived unrun, and a checkpoint that its clock spoilt is gone", async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-jobs-'));
  const [dataDir, backup] = [path.join(folder, 'data'), path.join(folder, 'backup')];
  fs.mkdirSync(dataDir);
  const archive = fs.readFileSync(new URL('releases/0.1.0/data.tar.br', import.meta.url));
  execFileSync('tar', ['-x', '-C', dataDir], { input: brotliDecompressSync(archive) });
  const desk = Object.assign(new Desk(), {
    stored: onPostgres ? await createDatabase() : { location: { dataDir }, drop() {} },
  });
  onTestFinished(() => desk.close().finally(() => fs.rmSync(folder, { recursive: true })));

  const old = Object.assign(new Desk(), { database: await Database.open({ dataDir }, pino()) });
  for (const [table, state] of STORED)
    await old.query(`
      with mail as (
        insert into mails (tenant_id, id, recipient, subject, body, created_at)
        values ('harbour', gen_random_uuid(), 'kept@example.com', '${table} ${state}', '', now()) returning id)
      insert into pgboss.${table} (id, name, data, state, priority, retry_limit, retry_count, retry_delay, retry_backoff,
        expire_in, created_on, start_after, keep_until)
      select id, 'mail', jsonb_build_object('job', 'send mail', 'tenantId', 'harbour', 'event', jsonb_build_object('type', 'mail.queued', 'id', id)),
        '${state}', 0, 1000, 0, 1, true, '30 seconds', now(), '2099-01-01', '2020-01-01' from mail`);
  await old.query(
    `insert into house_checkpoints (tenant_id, as_of, kind, currency, minor) values ('harbour', '2026-06-18Z', 'bank', 'AUD', -1)`,
  );
  await old.stop();

  const embedded = { DATA_DIR: dataDir, SECRETS_KEY: 'k'.repeat(44) };
  expect(await crossrate(onPostgres ? ['backup', backup] : ['migrate'], embedded)).toMatchObject({ code: 0 });
  if (onPostgres)
    expect(
      await crossrate(['restore', backup], { SECRETS_KEY: embedded.SECRETS_KEY, ...desk.stored.env }),
    ).toMatchObject({ code: 0 });

  await desk.open({ secretsKeys: { current: embedded.SECRETS_KEY } });
  await desk.settle();
  const sent = await desk.query(
    `select subject from sandbox_mail where recipient = 'kept@example.com' order by 1`,
  );
  expect(sent.map(({ subject }) => subject)).toEqual([
    'archive created',
    'archive retry',
    'job active',
    'job created',
    'job retry',
  ]);
  expect(await desk.query(`select from pg_namespace where nspname = 'pgboss'`)).toEqual([]);
  expect(await desk.query('select * from wrong_checkpoints')).toEqual([]);
}, 240_000);
