// Each folder in releases/ has one version's embedded database, what its API said of it, and its OpenAPI document.
// `npm run save-release` writes the folder for the version in package.json.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ENDPOINTS } from '#shared/contracts';
import { describeApi } from '#gateway/platform/http/openapi';
import { busyClient, tablesWith } from '../access/world';
import { crossrate } from '../concurrency/crossrate-process';
import { expectBridged, profitOf } from '../support/books';
import { convert } from '../support/business';
import { createDatabase, onPostgres } from '../support/databases';
import { Desk } from '../support/desk';
import { breakingChanges } from './breaking-changes';

const RELEASES = fileURLToPath(new URL('releases', import.meta.url));
const LISTS = [
  'account/accounts/balances',
  'account/transactions',
  'company/beneficiaries',
  'company/companies',
  'payment/deposits',
  'payment/payments',
  'report/postings',
  'trade/conversions',
  'trade/orders',
];

const fileOf = (version, name) => path.join(RELEASES, version, `${name}.br`);
const load = (version, name) => brotliDecompressSync(fs.readFileSync(fileOf(version, name)));

function save(version, name, content) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  fs.mkdirSync(path.join(RELEASES, version), { recursive: true });
  fs.writeFileSync(fileOf(version, name), brotliCompressSync(content, { params }));
}

/** Where the rows of a table that is gone now are. */
const MOVED = {
  rate_curves: "tenor_tables where kind = 'curve'",
  volatilities: "tenor_tables where kind = 'volatility'",
};

async function rowCounts(desk) {
  const tables = (await tablesWith(desk, 'tenant_id')).map((table) => [table, table]);
  const counts = [...tables, ...Object.entries(MOVED)].map(
    ([name, rows]) => `select '${name}' as name, count(*)::int from ${rows}`,
  );
  return Object.fromEntries(
    (await desk.query(counts.join(' union all '))).map(({ name, count }) => [name, count]),
  );
}

/** What a viewer may do next is a rule of the day, and no stored fact. */
async function listsIn(desk, paths) {
  const admin = await desk.as('admin');
  const lists = {};
  for (const list of paths)
    lists[list] = (await admin.get(list)).map((row) => ({ ...row, allowedActions: undefined }));
  return lists;
}

if (process.env.SAVE_RELEASE) {
  test('this version is saved', async () => {
    expect(onPostgres).toBe(false);
    const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
    const desk = await new Desk().open();
    onTestFinished(() => desk.stored.drop());
    const { username } = (await busyClient(desk)).admin;
    const contents = { username, lists: await listsIn(desk, LISTS), rowCounts: await rowCounts(desk) };
    await desk.stop();
    save(version, 'contents.json', JSON.stringify(contents));
    save(version, 'openapi.json', JSON.stringify(describeApi(ENDPOINTS)));
    save(
      version,
      'data.tar',
      execFileSync('tar', ['-c', '-C', desk.stored.name, '.'], { maxBuffer: 2 ** 28 }),
    );
  });
} else {
  describe.each(fs.readdirSync(RELEASES))('version %s', (version) => {
    test('has no call, field or value that the API has since lost', () => {
      const current = JSON.parse(JSON.stringify(describeApi(ENDPOINTS)));
      expect(breakingChanges(JSON.parse(load(version, 'openapi.json')), current)).toEqual([]);
    });

    test('stored a database that opens whole, in place or moved to PostgreSQL', async () => {
      const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-release-'));
      const [dataDir, backup] = [path.join(folder, 'data'), path.join(folder, 'backup.gz')];
      fs.mkdirSync(dataDir);
      execFileSync('tar', ['-x', '-C', dataDir], { input: load(version, 'data.tar') });
      const desk = Object.assign(new Desk(), {
        stored: onPostgres ? await createDatabase() : { location: { dataDir }, drop() {} },
      });
      onTestFinished(() => desk.close().finally(() => fs.rmSync(folder, { recursive: true })));

      const embedded = { DATA_DIR: dataDir };
      expect(await crossrate(onPostgres ? ['backup', backup] : ['migrate'], embedded)).toMatchObject({
        code: 0,
      });
      if (onPostgres)
        expect(await crossrate(['restore', backup], desk.stored.env)).toMatchObject({ code: 0 });

      const saved = JSON.parse(load(version, 'contents.json'));
      await desk.open();
      expect(await rowCounts(desk)).toMatchObject(saved.rowCounts);
      expect(await listsIn(desk, Object.keys(saved.lists))).toMatchObject(saved.lists);

      // Its deals are open in the books just as their statuses say, and their postings bear that out.
      const admin = await desk.as('admin');
      const open = await desk.query(`select id from conversions where status in ('processing', 'overdue')
        union all select id from options where status in ('live', 'knockedIn')`);
      const { deals } = await admin.get('report/valuations?day=2030-01-01');
      const idsOf = (rows) => rows.map(({ id }) => id).sort();
      expect(idsOf(deals.filter(({ kind }) => kind !== 'cover'))).toEqual(idsOf(open));
      expectBridged(await profitOf(desk, '2026-01-01', '2026-12-31'));
      expect(await convert(await desk.as(saved.username), '10')).toMatchObject({ sellAmount: '10.00' });
      expect(await desk.problems()).toEqual([]);
    });
  });
}
