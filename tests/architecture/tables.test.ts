import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { useDesk } from '../support/desk';
import { checkOwnership } from './ownership';

describe("the gateway's tables", () => {
  const desk = useDesk();
  const files = fs
    .readdirSync('gateway', { recursive: true })
    .map((file) => `gateway/${file.replaceAll('\\', '/')}`)
    .filter((file) => /(?<!\.test)\.ts$/.test(file) && !file.startsWith('gateway/migrations/'));
  const { owners, faults } = checkOwnership(
    Object.fromEntries(files.map((file) => [file, fs.readFileSync(file, 'utf8')])),
  );

  it('each have an owner', async () => {
    const tables = await desk.query("select tablename as name from pg_tables where schemaname = 'public'");
    expect(tables.length).toBeGreaterThan(100);
    const unowned = tables.map(({ name }) => name).filter((name) => !owners.has(name));
    expect(unowned.filter((name) => !name.startsWith('kysely_'))).toEqual([]);
  });

  it('are written only by their owners, and read only from above, with no cycle', () => {
    expect(faults).toEqual([]);
  });
});

describe('the check', () => {
  const [LOW, HIGH] = ['gateway/modules/money/low/index.ts', 'gateway/modules/dealing/high/index.ts'];
  const BESIDE = 'gateway/modules/money/beside/index.ts';
  const owning = (table) => `declare module 'tables' { interface Tables { ${table}: Row } }\n`;
  const faultsWith = ({ low = '', high = '', beside = '' }) =>
    checkOwnership({
      [LOW]: owning('lowRows') + low,
      [HIGH]: owning('highRows') + high,
      [BESIDE]: owning('others') + beside,
    }).faults;

  it.each([
    "tx.updateTable('lowRows as l')",
    "tx.deleteFrom('lowRows')",
    "recordStore({ table: 'lowRows' })",
    'sql`with gone as (DELETE FROM low_rows) select 1`',
    'sql`insert into low_rows (id) values (${id})`',
    "for (const table of ['lowRows']) tx.insertInto(table)",
    'const all = { low_rows: 1 }; for (const name in all) sql`update ${sql.table(name)} set at = now()`',
  ])('finds the write in %s', (high) => {
    expect(faultsWith({ high })).toEqual([`${HIGH} writes low_rows, which money/low owns`]);
  });

  it.each([
    "tx.selectFrom('lowRows').leftJoin('highRows as h', 'a', 'b')",
    'sql`select from low_rows, high_rows`',
    'sql<boolean>`exists (select from\n  high_rows where id = ${id})`',
  ])('finds the upward read in %s', (low) => {
    expect(faultsWith({ low })).toEqual([`${LOW} reads high_rows, up in dealing/high`]);
  });

  it('finds a read that closes a cycle, and a second owner', () => {
    expect(faultsWith({ low: "tx.selectFrom('others')", beside: "import '../low/index.js';" })).toEqual([
      `${LOW} reads others, but money/beside depends on money/low`,
    ]);
    expect(faultsWith({ high: owning('lowRows') })).toEqual([
      `${HIGH} declares low_rows, which money/low owns`,
    ]);
  });

  it('lets a module read and lock what is below or beside it', () => {
    expect(
      faultsWith({ high: 'sql`select from low_rows for update low_rows`', low: "tx.selectFrom('others')" }),
    ).toEqual([]);
  });
});
