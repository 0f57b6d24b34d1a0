import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Decrypter } from 'age-encryption';
import { expect, onTestFinished, test } from 'vitest';
import { busyClient, fingerprint, tablesWith } from '../access/world';
import { convert } from '../support/business';
import { connect } from '../support/connections';
import { blank, createDatabase } from '../support/databases';
import { Desk } from '../support/desk';
import { SftpBank } from '../support/sftp-bank';
import { crossrate, saying, TEST_KEY } from './crossrate-process';

test('a backup restores every row and its waiting jobs, and a damaged or newer one changes nothing', async () => {
  const [from, to] = [
    await new Desk().open(),
    Object.assign(new Desk(), { stored: await createDatabase(await blank()) }),
  ];
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-backup-'));
  onTestFinished(async () => {
    await Promise.all([from.stored.drop(), to.close()]);
    fs.rmSync(folder, { recursive: true });
  });
  const { admin } = await busyClient(from);
  await from.query(
    `insert into files (tenant_id, id, name, content_type, content, created_at) values ('harbour', gen_random_uuid(), 'a"\\', 'x', '\\x00ff0a', now())`,
  );
  const waiting = await admin.post('payment/payments', {
    beneficiaryId: (await admin.get('company/beneficiaries')).at(-1).id,
    currencyCode: 'AUD',
    amount: '5',
    reason: 'goods',
  });
  const bank = await new SftpBank().start();
  onTestFinished(() => bank.stop());
  await connect(from, 'sftp', bank.settings());
  await from.gateway.platform.outbox.catchUp();
  const tables = (await tablesWith(from, 'tenant_id')).filter(
    (table) => !['connections', 'restored_items'].includes(table),
  );
  const before = await fingerprint(from, tables);
  await from.stop();

  const [file, damaged] = [path.join(folder, 'backup.age'), path.join(folder, 'damaged.gz')];
  expect(await crossrate(['backup', file], from.stored.env)).toEqual(saying(0, 'Wrote'));
  const decrypter = new Decrypter();
  decrypter.addIdentity(TEST_KEY);
  const text = gunzipSync(await decrypter.decrypt(fs.readFileSync(file))).toString();
  fs.writeFileSync(damaged, gzipSync(text.replace('001-platform', '999-future')));
  expect(await crossrate(['restore', damaged], to.stored.env)).toEqual(
    saying(1, 'a newer Crossrate wrote it'),
  );
  fs.writeFileSync(damaged, fs.readFileSync(file).subarray(0, -200));
  expect(await crossrate(['restore', damaged], to.stored.env)).toEqual(saying(1, 'Nothing from it was kept'));
  expect(await crossrate(['restore', file], to.stored.env)).toEqual(saying(0, 'Restored'));
  expect(await crossrate(['restore', file], to.stored.env)).toEqual(saying(1, 'This one is in use'));

  await to.open();
  expect(await fingerprint(to, tables)).toEqual(before);
  expect(await (await to.as('admin')).get('tenant/connections')).toMatchObject([
    { kind: 'sftp', state: 'off', errors: [{ message: expect.stringContaining('restore') }] },
  ]);
  await to.settle();
  await convert(await to.as(admin.username), '10');
  expect(await (await to.as('settlement')).get(`payment/payments/${waiting.id}`)).toMatchObject({
    status: 'awaitingAuthorisation',
  });
  expect(await to.problems()).toEqual([]);
}, 240_000);
