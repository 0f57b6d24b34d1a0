import { createPublicKey, generateKeyPairSync, randomBytes, sign, verify } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { SYSTEM } from '#gateway/platform/actor';
import { checkClosedMonths, checkPack } from '#gateway/reports/month-end/index';
import { crossrate, saying, TEST_KEY } from '../../concurrency/crossrate-process';
import { forward } from '../../scenarios/forwards';
import { byKey, figuresOf, goTo, profitOf } from '../../support/books';
import { convert, newClient } from '../../support/business';
import { confirmAccount } from '../../support/compliance';
import { ask } from '../../support/corrections';
import { blank, createDatabase } from '../../support/databases';
import { Desk, useDesk } from '../../support/desk';
import { executed } from '../../support/options';
import { altered, packOf, reviewOf, rowsIn, sha256, tryClosing } from '../../support/packs';
import { importStatement, moveCash, openAccount } from '../../support/reconciliation';

/** The sandbox's bank would send statements of accounts that these tests do not open. */
const adapters = { statements: undefined };
const desk = useDesk({ adapters });
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-pack-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const JOURNALS = 'account/manualjournals';
const accrual = (date, amount, changes = {}) => ({
  date,
  narration: '=Rent',
  currencyCode: 'AUD',
  lines: [
    { account: 'otherExpenses', side: 'debit', amount },
    { account: 'accruals', side: 'credit', amount },
  ],
  ...changes,
});
const kindsOf = (findings) => findings.map(({ kind }) => kind);
const textsOf = (findings, wanted) => findings.filter(({ kind }) => kind === wanted).map(({ text }) => text);
const as = (user) => desk.as(user);

let client, june, july, julyPack, deal;

describe('June', () => {
  let rent, francs;

  test('cannot be closed before it has business, or while it lasts', async () => {
    const link = { to: 'profit', query: { from: '2026-06-01', to: '2026-06-30' } };
    expect((await reviewOf(desk)).blocks).toMatchObject([{ kind: 'noBusiness', link }]);
    client = await newClient(desk, { AUD: '300000' });
    await convert(client.admin, '10000');
    rent = await (
      await as('treasury')
    ).post(JOURNALS, accrual('2026-06-16', '100', { reversesOn: '2026-07-01' }));
    const review = await reviewOf(desk);
    expect([review.month, kindsOf(review.blocks)]).toEqual(['2026-06', ['notOver', 'manualJournal']]);
    expect(review.blocks[0].link).toEqual(link);
    expect(await tryClosing(desk, '2026-06')).toMatchObject({ code: 'monthBlocked' });
    expect(await tryClosing(desk, '2016-06')).toMatchObject({
      detail: expect.stringContaining('no business'),
    });
  });

  test('lists what blocks it, each with its record', async () => {
    const operating = await openAccount(desk, { purpose: 'operating', name: 'Operating' });
    await importStatement(desk, operating, [['2026-06-16', '-25.00', 'Couriers']]);
    francs = await (await as('treasury')).post(JOURNALS, accrual('2026-06-16', '5', { currencyCode: 'CHF' }));
    await (await as('admin')).put(`${JOURNALS}/approve/${francs.id}`);
    const payIn = await (
      await as('treasury')
    ).post('account/transfers', {
      kind: 'payIn',
      accountId: operating.id,
      amount: '900',
      valueDate: '2026-06-16',
      reason: 'Float',
    });
    await goTo(desk, '2026-06-30');
    desk.tick('AUDUSD', '0.64000');
    await goTo(desk, '2026-07-02');

    expect((await reviewOf(desk)).blocks).toMatchObject([
      { kind: 'noRate', text: expect.stringContaining('CHF'), link: { query: { day: '2026-06-16' } } },
      { link: { to: 'cashTransfer', id: payIn.id }, text: expect.stringContaining('900.00 AUD') },
      { link: { to: 'manualJournal', id: rent.id }, text: expect.stringContaining('100.00 AUD') },
    ]);
    const admin = await as('admin');
    await admin.post('report/closingmarkets/rates', { day: '2026-06-16', currencyCode: 'CHF', mid: '0.5' });
    await admin.put(`${JOURNALS}/approve/${rent.id}`);
    await admin.put(`account/transfers/reject/${payIn.id}`, { reason: 'It never came' });
    expect((await reviewOf(desk)).blocks).toEqual([]);

    await desk.query(
      `update balances set available = available + 1 where company_id = '${client.id}' and currency = 'USD'`,
    );
    expect((await reviewOf(desk)).blocks[0]).toMatchObject({ kind: 'ledger', link: { to: 'operations' } });
    expect(await tryClosing(desk, '2026-06')).toMatchObject({ code: 'ledgerUnsound' });
    await desk.query(
      `update balances set available = available - 1 where company_id = '${client.id}' and currency = 'USD'`,
    );
  });

  test('warns of what the bank and client money do not show, until each is acknowledged', async () => {
    const settlement = await as('settlement');
    const prepare = (day) =>
      settlement.post('account/clientmoney/days', { day, explanation: 'No account yet' });
    await (await as('treasury')).put(`account/clientmoney/days/sign/${(await prepare('2026-06-16')).id}`);
    await prepare('2026-06-17');

    const { warnings } = await reviewOf(desk);
    expect(textsOf(warnings, 'noStatement')).toContain('The statements of Operating end on 2026-06-16.');
    expect(textsOf(warnings, 'unmatched')).toContain(
      'Operating has 1 item that is on its statements and not in the books, for -25.00 AUD.',
    );
    expect(textsOf(warnings, 'clientMoney')).toEqual([
      'The client money reconciliation is not signed for day 17 of the month.',
      'The client money reconciliation has not been prepared for days 18, 19, 22, 23, 24, 25, 26, 29, 30 of the month.',
    ]);
    expect(textsOf(warnings, 'estimatedRate').join()).toMatch(/CHF on 2026-06-30.*given by hand/);
    expect(kindsOf(warnings)).toContain('breach');

    const acknowledged = warnings.slice(1).map(({ key }) => key);
    expect(await tryClosing(desk, '2026-06', { acknowledged })).toMatchObject({
      code: 'warningNotAcknowledged',
      detail: expect.stringContaining(warnings[0].text),
    });
    expect(await tryClosing(desk, '2026-06', { profit: '-215.46' })).toMatchObject({
      code: 'profitHasChanged',
      detail: expect.stringContaining('-215.47 AUD'),
    });
    expect(await tryClosing(desk, '2026-06', { note: ' ' })).toMatchObject({ code: 'closingNoteNeeded' });
    expect(await (await as('admin')).get('report/closeddays')).toEqual([]);
  });

  test('closes with its days, which nobody can then reopen', async () => {
    const { warnings } = await reviewOf(desk);
    june = (await tryClosing(desk, '2026-06')).data;
    // The house got AUD 10,000 for USD 6,467.50, now worth 10,105.47. It owes 100, and CHF 5 at 0.5, which is 10.
    expect(june).toMatchObject({
      status: 'closed',
      profit: '-215.47',
      warnings: warnings.map(({ text }) => text),
    });
    expect(await tryClosing(desk, '2026-06')).toMatchObject({ code: 'monthBlocked' });

    const admin = await as('admin');
    const [closing] = await admin.get('report/closeddays');
    expect(closing).toMatchObject({ day: '2026-06-30', allowedActions: [] });
    const reopen = ({ id }) =>
      admin.send('PUT', `report/closeddays/reopen/${id}`, { reason: 'A late invoice' });
    expect(await reopen(closing)).toMatchObject({ code: 'monthClosed' });
    const later = await (await as('treasury')).post('report/closeddays', { day: '2026-07-01' });
    expect(await reopen(later)).toMatchObject({ status: 200 });
  });

  test('has a pack that a spreadsheet opens, and whose download is audited', async () => {
    const pack = await packOf(desk, june);
    expect(sha256(pack)).toBe(june.packSha256);
    expect(await checkPack(pack, june.fingerprint)).toMatchObject({ problems: [], profit: '-215.47' });
    expect(rowsIn(pack, 'journals.csv')).toContainEqual(
      expect.objectContaining({
        Record: rent.referenceNo,
        Debit: 'otherExpenses',
        Credit: 'accruals',
        Amount: '100.00',
      }),
    );
    expect(rowsIn(pack, 'trades.csv')[0]).toMatchObject({
      'First currency at cost': '10000.00',
      'Margin in second': '32.50',
    });
    expect(rowsIn(pack, 'manual-journals.csv')[0]).toMatchObject({ Narration: "'=Rent", Debit: '100.00' });
    expect(rowsIn(pack, 'balances.csv')).toContainEqual(
      expect.objectContaining({
        Account: "Clients' wallets: available",
        Closing: '-6467.50',
        'Closing value AUD': '-10105.47',
      }),
    );
    expect(rowsIn(pack, 'bank-reconciliations.csv')).toContainEqual(
      expect.objectContaining({ Account: 'Operating', 'Only at the bank': '-25.00', Unexplained: '0.00' }),
    );
    expect(rowsIn(pack, 'client-money.csv')[0]).toMatchObject({
      Day: '2026-06-16',
      Status: 'signed',
      Wallets: '290000.00',
    });

    const summary = byKey(rowsIn(pack, 'summary.csv'), 'Item', 'Value');
    expect(summary).toMatchObject({ Profit: '-215.47', 'Warning 1': june.warnings[0] });
    expect(
      await desk.query(
        `select hash from audit_log where tenant_id = 'harbour' and position = ${summary['Last audit entry']}`,
      ),
    ).toEqual([{ hash: summary['Hash of the audit chain'] }]);
    expect(await desk.query(`select details from audit_log where action like '%closedmonths/pack%'`)).toEqual(
      [{ details: { month: '2026-06', sha256: june.packSha256 } }],
    );

    const parts = unzipSync(pack);
    const key = createPublicKey(Buffer.from(parts['public-key.pem']));
    expect(verify(null, parts['manifest.json'], key, parts['manifest.sig'])).toBe(true);
    expect(sha256(key.export({ type: 'spki', format: 'der' }))).toBe(june.fingerprint);
  });
});

describe('July', () => {
  test('warns of deals that are undecided, and closes before August, even after its days', async () => {
    const admin = await as(client.admin.username);
    deal = await forward(admin, '100000');
    await ask(desk, await forward(admin, '2000'), null);
    await executed(desk, client);
    await confirmAccount(desk, { accountNumber: '55511122' });
    await goTo(desk, '2026-07-20');
    desk.tick('AUDUSD', '0.66000');
    await goTo(desk, '2026-07-31');
    await goTo(desk, '2026-09-02');
    expect((await reviewOf(desk, '2026-08')).blocks).toMatchObject([
      { text: 'Close July 2026 first.', link: { query: { month: '2026-07' } } },
    ]);
    await (await as('treasury')).post('report/closeddays', { day: '2026-08-05' });
    const review = await reviewOf(desk);
    expect([review.month, review.blocks, textsOf(review.warnings, 'correction').length]).toEqual([
      '2026-07',
      [],
      1,
    ]);

    july = (await tryClosing(desk, '2026-07')).data;
    julyPack = await packOf(desk, july);
    expect([july.profit, july.fingerprint]).toEqual([
      (await profitOf(desk, '2026-07-01', '2026-07-31')).total,
      june.fingerprint,
    ]);
    expect(await checkPack(julyPack)).toMatchObject({
      problems: [],
      facts: { previous: { sha256: june.packSha256 } },
    });
    expect(rowsIn(julyPack, 'valuations.csv').map(({ Kind }) => Kind)).toEqual(
      expect.arrayContaining(['conversion', 'option']),
    );
    expect(rowsIn(julyPack, 'trades.csv').map(({ Reference }) => Reference.slice(0, 2))).toContain('OP');
    expect((await profitOf(desk, '2026-06-01', '2026-06-30')).total).toBe('-215.47');
  });

  test("stays closed when August's days, which were closed with its own, are reopened", async () => {
    const [admin, treasury] = [await as('admin'), await as('treasury')];
    async function reopen(day) {
      const { id } = (await admin.get('report/closeddays')).find((closing) => closing.day === day);
      return admin.send('PUT', `report/closeddays/reopen/${id}`, { reason: 'A late invoice' });
    }
    const before = await figuresOf(desk, '2026-07-01', '2026-07-31');
    expect(await reopen('2026-08-05')).toMatchObject({ status: 200 });
    expect(await reopen('2026-07-31')).toMatchObject({ code: 'monthClosed' });
    expect(await treasury.send('POST', JOURNALS, accrual('2026-07-31', '7'))).toMatchObject({
      code: 'dayClosed',
    });
    await admin.put(`${JOURNALS}/approve/${(await treasury.post(JOURNALS, accrual('2026-08-01', '7'))).id}`);
    await treasury.post('report/closeddays', { day: '2026-08-05' });
    expect(await figuresOf(desk, '2026-07-01', '2026-07-31')).toEqual(before);
  });

  test("shows nothing of compliance's work", async () => {
    expect(
      await desk.query(`select from transfers where credit_kind = 'frozen' and value_date = '2026-07-02'`),
    ).toHaveLength(1);
    for (const [name, content] of Object.entries(unzipSync(julyPack)))
      expect(Buffer.from(content).toString(), name).not.toMatch(
        /frozen|heldDeposits|Verano|reserved,reserved/i,
      );
  });
});

describe('an altered pack, whose hashes have been mended', () => {
  const problemsOf = async (...change) => (await checkPack(altered(julyPack, ...change))).problems.join('\n');
  const isRent = (row) => row.Debit === 'accruals';
  const isDeal = (row) => (row.Reference ?? row.referenceNo) === deal.referenceNo;
  const without = (test) => (rows) => rows.splice(rows.findIndex(test), 1);

  test.each([
    ['changed', (rows) => (rows.find(isRent).Amount = '1000.00')],
    ['removed', without(isRent)],
    ['added', (rows) => rows.push({ ...rows.find(isRent), Journal: 'another' })],
  ])('names a journal that was %s, and the figures that it upsets', async (how, change) => {
    const problems = await problemsOf({ 'journals.csv': change });
    expect(problems).toContain('The signature does not fit');
    expect(problems).toMatch(
      new RegExp(`journals.csv: MJ-\\w+, Manual journal: reversed \\(.*\\) has been ${how}`),
    );
    expect(problems).toMatch(/general-ledger.csv: 2026-07-01, .*Accruals, AUD/);
    expect(problems).toContain(`summary.csv: Profit: Value is ${july.profit}, but`);
  });

  test('names a deal that was changed in one place, in every place, or removed', async () => {
    const inFacts = ({ deals }) => (deals.find(isDeal).baseMinor = '20000000');
    const inTable = (rows) => (rows.find(isDeal)['First currency'] = '200000.00');
    const name = `deals.csv: ${deal.referenceNo}, 2026-07-02`;
    expect(await problemsOf({ 'deals.csv': inTable })).toContain(
      `${name}: First currency is 200000.00, but the facts give 100000.00.`,
    );
    expect(
      await problemsOf({ 'facts.json': inFacts, 'deals.csv': inTable, 'valuations.csv': inTable }),
    ).toContain(`${name}: Value AUD is`);
    expect(await problemsOf({ 'facts.json': ({ deals }) => without(isDeal)(deals) })).toContain(
      `${name} is listed, though`,
    );
    expect(await problemsOf({ 'trades.csv': without(isDeal) })).toMatch(
      new RegExp(`trades.csv: ${deal.referenceNo}.* removed`),
    );
  });

  test('names a manual journal that its postings contradict, and a journal of another month', async () => {
    const smaller = altered(await packOf(desk, june), {
      'facts.json': ({ manualJournals }) => manualJournals[0].lines.forEach((line) => (line.amount = '1.00')),
      'manual-journals.csv': (rows) => ([rows[0].Debit, rows[1].Credit] = ['1.00', '1.00']),
    });
    expect((await checkPack(smaller)).problems).toEqual([
      expect.stringContaining('signature'),
      expect.stringMatching(/^manual-journals.csv: MJ-\w+ is not what journals.csv says/),
    ]);
    const inMay = (rows) => rows.push({ ...rows.find(isRent), 'Value date': '2026-05-01' });
    expect(await problemsOf({ 'journals.csv': inMay })).toContain('is dated 2026-05-01, which is not one');
  });

  test('names a rate that was changed in every place', async () => {
    const problems = await problemsOf({
      'facts.json': ({ markets }) => (markets[9].rates.USD.mid = '0.700000'),
      'closing-rates.csv': (rows) =>
        (rows.find(({ Day, Pair }) => Day + Pair === '2026-07-10AUDUSD').Mid = '0.700000'),
    });
    expect(problems).toMatch(/general-ledger.csv: 2026-07-10, .* USD/);
  });

  test('names a result, a reconciliation and a warning', async () => {
    expect(
      await problemsOf({
        'profit.csv': (rows) => (rows.find(({ Code }) => Code === '5050')['Profit AUD'] = '1.00'),
      }),
    ).toContain('profit.csv: Other expenses: Profit AUD is 1.00, but the facts give 100.00.');
    const poorer = ({ clients }) =>
      (clients.find(({ currencyCode }) => currencyCode === 'USD').owed = '6000.00');
    expect(await problemsOf({ 'facts.json': poorer })).toContain(
      "The clients' balances differ by -467.50 USD",
    );
    expect(await problemsOf({ 'summary.csv': (rows) => rows.pop() })).toMatch(
      /summary.csv: Warning \d+ is missing/,
    );
    expect(await problemsOf({ 'journals.csv': (rows) => (rows[0].Amount = 'ten') })).toContain(
      'row 2 cannot be read: "ten" is not an amount',
    );
    expect(await problemsOf({ 'facts.json': ({ deals }) => (deals[0].baseMinor = 'x') })).toContain(
      'deals.0.baseMinor is not valid',
    );
  });

  test('is given away by its fingerprint when it has been signed with another key', async () => {
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    const forged = altered(julyPack, {}, (parts) => {
      const pem = Buffer.from(publicKey.export({ type: 'spki', format: 'pem' }));
      const contents = JSON.parse(parts['manifest.json']);
      contents.files['public-key.pem'] = sha256(pem);
      const manifest = Buffer.from(JSON.stringify(contents));
      return {
        ...parts,
        'public-key.pem': pem,
        'manifest.json': manifest,
        'manifest.sig': sign(null, manifest, privateKey),
      };
    });
    expect((await checkPack(forged, july.fingerprint)).problems).toEqual([
      expect.stringContaining('not the one expected'),
    ]);
  });
});

describe('a file', () => {
  test('that was zipped again verifies, unless a part came or went', async () => {
    const { 'deals.csv': deals, ...rest } = unzipSync(julyPack);
    const again = (parts) => checkPack(zipSync({ July: parts, __MACOSX: { '._July': deals } }, { level: 0 }));
    expect((await again({ ...rest, 'deals.csv': deals })).problems).toEqual([]);
    expect((await again({ ...rest, 'notes.csv': deals })).problems).toEqual([
      'deals.csv has been removed.',
      'notes.csv has been added.',
    ]);
  });

  test('cannot hide a changed part behind the true one, named with a backslash', async () => {
    const parts = unzipSync(julyPack);
    const twins = zipSync({
      July: { ...parts, 'profit.csv': Buffer.from('More') },
      'July\\profit.csv': parts['profit.csv'],
    });
    await expect(checkPack(twins)).rejects.toThrow('July/profit.csv twice');
  });

  test('that is no pack, is damaged or is huge gets its reason', async () => {
    await expect(checkPack(Buffer.from(''))).rejects.toThrow('not a zip file');
    await expect(checkPack(julyPack.subarray(0, 5000))).rejects.toThrow('cut short');
    await expect(checkPack(zipSync({ 'a.txt': Buffer.from('a') }))).rejects.toThrow('not an audit pack');
    await expect(
      checkPack(
        altered(julyPack, {}, (parts) => ({
          ...parts,
          'manifest.json': Buffer.from('{"crossrateAuditPack":2,"files":{}}'),
        })),
      ),
    ).rejects.toThrow('format 2');
    const huge = Buffer.from(zipSync({ 'a.csv': randomBytes(700_000) }));
    huge.writeUInt32LE(600_000_000, huge.lastIndexOf('PK\x01\x02') + 24);
    await expect(checkPack(huge)).rejects.toThrow('more than 500 MB');
  });

  test('is checked by the command with no database, key or settings', async () => {
    const [good, bad, huge] = ['good.zip', 'bad.zip', 'huge.zip'].map((name) => path.join(folder, name));
    fs.writeFileSync(good, julyPack);
    fs.writeFileSync(bad, altered(julyPack, { 'valuations.csv': (rows) => rows.pop() }));
    fs.writeFileSync(huge, '');
    fs.truncateSync(huge, 101 * 1024 * 1024);
    const check = (...args) =>
      crossrate(['verify', '--pack', ...args], {
        SECRETS_KEY: '',
        DATA_DIR: path.join(folder, 'data'),
        PORT: 'none',
      });
    expect(await check(good, '--fingerprint', july.fingerprint.toUpperCase())).toEqual(
      saying(0, 'The pack verifies'),
    );
    expect(await check(bad)).toEqual(saying(1, 'is missing, though'));
    expect(await check(huge)).toEqual(saying(1, 'it is over 100 MB'));
    expect(fs.readdirSync(folder).sort()).toEqual(['bad.zip', 'good.zip', 'huge.zip']);
  });
});

test("verify names a stored pack, or an audit chain, that is no longer the month's", async () => {
  const problems = () => desk.gateway.platform.runner.read('harbour', SYSTEM, checkClosedMonths);
  expect(await problems()).toEqual([]);
  const change = (how) =>
    desk.query(
      `update closed_months set audit_hash = ${how}(audit_hash), pack_sha = ${how}(pack_sha) where month = '2026-06'`,
    );
  await change('upper');
  expect(await problems()).toEqual([
    'The audit pack of 2026-06 has been altered.',
    expect.stringContaining('no longer has the hash that the pack of 2026-06 took'),
  ]);
  await change('lower');
});

test('a restored backup has the packs, and signs the next with the same key', async () => {
  const restored = Object.assign(new Desk(), {
    stored: await createDatabase(await blank()),
    clock: desk.clock,
  });
  onTestFinished(() => restored.close());
  const file = path.join(folder, 'backup.age');
  await desk.stop();
  expect(await crossrate(['backup', file], desk.stored.env)).toEqual(saying(0, 'Wrote'));
  await desk.open({ adapters, secretsKeys: { current: TEST_KEY } });
  expect(await crossrate(['restore', file], restored.stored.env)).toEqual(saying(0, 'Restored'));
  await restored.open({ adapters, secretsKeys: { current: TEST_KEY } });
  expect(sha256(await packOf(restored, july))).toBe(july.packSha256);
  const august = (await tryClosing(restored, '2026-08')).data;
  expect((await checkPack(await packOf(restored, august), july.fingerprint)).problems).toEqual([]);
}, 120_000);

describe('a tenant with history', () => {
  const old = useDesk({ adapters });

  test('can start with any month, and the first takes in what is dated before the books begin', async () => {
    const { id: accountId } = await openAccount(old, { purpose: 'operating' });
    await moveCash(old, { kind: 'payIn', accountId, amount: '900', valueDate: '2025-01-10' });
    const { month, blocks, warnings } = await reviewOf(old);
    // The books begin 92 days before 16 June.
    expect([month, blocks, textsOf(warnings, 'firstClose')]).toEqual([
      '2026-05',
      [],
      [expect.stringContaining('from 2026-03-16 to 2026-04-30')],
    ]);
    const pack = await packOf(old, (await tryClosing(old, '2026-03')).data);
    expect((await checkPack(pack)).problems).toEqual([]);
    expect(rowsIn(pack, 'journals.csv')).toMatchObject([
      { 'Value date': '2026-03-16', 'Late for': '2025-01-10', Amount: '900.00' },
    ]);
  });
});
