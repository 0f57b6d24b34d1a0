// 0.1.0 wrote this backup on 19 June, after these movements in AUD. The JSON file has its statements and records.
//
//            Coastal trust                                     Inland trust                     On no statement
//   16 June  +10,000 client, +250 stranger, -12.50 fee by hand                                  +700 client
//   17 June  +400 client, from a CSV after the 18th's MT940
//   18 June  -3,000 transfer                                   +3,000, +2,000 client, -600 paid  150 filed, 90 released
import fs from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { prepareDatabase } from '#gateway/main';
import { crossrate } from '../concurrency/crossrate-process';
import { balancesOf } from '../support/business';
import { createDatabase } from '../support/databases';
import { Desk } from '../support/desk';
import { installFirstRelease, onDatabase } from '../support/first-release';
import { readPayment } from '../support/payments';
import { camt, importStatement, RECONCILIATIONS } from '../support/reconciliation';

const BACKUP = 'tests/compatibility/backups/0.1.0-bank-accounts';
const saved = JSON.parse(fs.readFileSync(`${BACKUP}.json`, 'utf8'));

const UPGRADES = {
  async 'in place'({ location }) {
    await installFirstRelease(location, `${BACKUP}.gz`);
    await onDatabase(location, prepareDatabase);
  },
  async 'from its backup'({ env }) {
    expect(await crossrate(['restore', `${BACKUP}.gz`], env)).toMatchObject({ code: 0 });
  },
};

describe.each(Object.entries(UPGRADES))(
  "0.1.0's one ledger account for all banks, upgraded %s",
  (_, upgrade) => {
    const desk = new Desk();
    const get = async (path) => (await desk.as('admin')).get(path);
    const accountNamed = async (wanted) =>
      (await get('account/capitalaccounts')).find(({ name }) => name === wanted);
    const books = async () =>
      Object.fromEntries(
        (await get(`${RECONCILIATIONS}/accounts`)).map((row) => [
          row.name,
          [row.ledger, row.statement, row.unexplained],
        ]),
      );
    const SPLIT = {
      'Coastal trust': ['7637.50', '7637.50', '0.00'],
      'Inland trust': ['4400.00', '4400.00', '0.00'],
      'Unassigned AUD': ['700.00', null, null],
    };

    afterAll(() => desk.close());

    test('is split by its matches, and the day that was filled in late leaves the balance', async () => {
      desk.stored = await createDatabase();
      await upgrade(desk.stored);
      desk.clock.advance(Date.parse(saved.at) - desk.clock.now().getTime());
      await desk.open({ adapters: { statements: undefined } });
      expect(await books()).toEqual(SPLIT);
      await desk.advance(0);
      expect([await books(), await desk.problems()]).toEqual([SPLIT, []]);
    });

    test('reopens the credits that it took for domestic, and finds the Dutch IBAN in the text of one', async () => {
      const credits = (await get('compliance/ifti/transfers?status=due')).filter(
        ({ direction }) => direction === 'in',
      );
      const byAmount = Object.fromEntries(credits.map((each) => [each.amount, each]));
      expect(byAmount).toMatchObject({
        '250.00': { originUnknown: false, details: { payerCountry: 'NL' } },
        '700.00': { originUnknown: true, dueOn: '2026-06-30', details: { payeeType: 'organisation' } },
        '10000.00': { originUnknown: true },
      });
    });

    test('gains nothing from the same statements, though their text is now read differently', async () => {
      const imported = [];
      for (const text of saved.mt940) imported.push(await importStatement(desk, null, text));
      imported.push(await importStatement(desk, await accountNamed('Coastal trust'), saved.missedDay));
      expect(imported.map(({ statements: [{ newLines, knownLines }] }) => [newLines, knownLines])).toEqual([
        [0, 3],
        [0, 1],
        [0, 3],
        [0, 1],
      ]);
      expect(await books()).toEqual(SPLIT);
      expect((await balancesOf(await desk.as(saved.client))).AUD).toEqual(['12260.00', '240.00']);
    });

    test("keeps a filed payment to its own account's statement, and files the next", async () => {
      const [officer, coastal, inland] = [
        await desk.as('settlement'),
        await accountNamed('Coastal trust'),
        await accountNamed('Inland trust'),
      ];
      expect((await get(`payment/funds?id=${inland.id}`))[0].available).toBe('4250.00');
      const debit = [{ amount: -150, text: `${saved.inFlight.referenceNo}-1` }];
      await importStatement(desk, coastal, camt(coastal, '2026-06-19', 7637.5, debit));
      expect((await readPayment(officer, saved.inFlight)).status).toBe('sentToBank');
      await importStatement(desk, inland, camt(inland, '2026-06-19', 4400, debit));
      expect((await books())['Inland trust']).toEqual(['4250.00', '4250.00', '0.00']);

      await officer.post('payment/restored/confirm');
      expect((await officer.post('payment/bankfiles', { channelId: saved.channelId })).totals).toEqual([
        { currencyCode: 'AUD', amount: '90.00' },
      ]);
      expect([await desk.problems(), desk.errors]).toEqual([[], []]);
    });
  },
);
