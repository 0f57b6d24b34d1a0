// 0.1.0 wrote this backup with one proposal of each of its kinds pending, made as in support/proposal-kinds.ts. With
// AUDUSD at 0.65, a member also asked to cancel a deal and treasury to close out an option. At 0.68, a client with no
// money asked to cancel another. The JSON file has the records' ids.
import fs from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { prepareDatabase } from '#gateway/main';
import { crossrate } from '../concurrency/crossrate-process';
import { createDatabase } from '../support/databases';
import { LOSS } from '../support/debts';
import { Desk } from '../support/desk';
import { installFirstRelease, onDatabase } from '../support/first-release';
import { figuresIn, KINDS } from '../support/proposal-kinds';

const BACKUP = 'tests/compatibility/backups/0.1.0-proposals';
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

describe.each(Object.entries(UPGRADES))('what 0.1.0 left waiting, upgraded %s', (_, upgrade) => {
  const desk = new Desk();
  const inboxOf = async (username, id) =>
    (await (await desk.as(username)).get('tenant/proposals')).filter(({ subjectId }) => subjectId === id);

  afterAll(() => desk.close());

  test('opens, with every kind that 0.1.0 had', async () => {
    desk.stored = await createDatabase();
    await upgrade(desk.stored);
    desk.clock.advance(Date.parse(saved.at) - desk.clock.now().getTime());
    await desk.open();
    expect(Object.keys(saved.subjects)).toHaveLength(32);
  });

  test('its open forwards and options are due to be reported, by those who reported transfers', async () => {
    const [officer, path] = [await desk.as('compliance'), 'compliance/derivativereports'];
    await officer.get(`${path}/preview`);
    const lines = await officer.get(`${path}/lines?scope=events&status=due`);
    const open = await desk.query(`
      select id from conversions where type <> 'spot' and status = 'processing' union select id from options where status = 'live'`);
    expect(open.length).toBeGreaterThan(1);
    expect(lines.map(({ dealId }) => dealId)).toEqual(expect.arrayContaining(open.map(({ id }) => id)));
    expect(lines[0].missing).toEqual(expect.arrayContaining(['ownLei', 'upi']));
  });

  test.each(Object.entries(saved.subjects))(
    '%s is in the inbox, and anyone but its maker decides it',
    async (kind, subject) => {
      const { approve, own, figures, approver = saved.second } = KINDS[kind];
      const [row] = await inboxOf('admin', subject.id);
      expect(row).toMatchObject({ kind, proposedBy: 'Alex Morgan', objection: 'made' });
      expect(figuresIn(row)).toEqual(expect.arrayContaining(figures));
      expect((await (await desk.as('admin')).send(...approve(subject))).code).toBe(own);
      const second = await desk.as(approver);
      // 0.1.0 showed neither of these figures, so whoever approves must first get the current one.
      const shown =
        ['creditCheck', 'correction'].includes(kind) &&
        (await second.get(`trade/conversions/amendment/${subject.id}`));
      await second.ok(...approve(subject, shown ? { previewId: shown.id } : {}));
      expect((await inboxOf('admin', subject.id)).filter((each) => each.kind === kind)).toEqual([]);
    },
  );

  test("keeps a payment's first authorisation", async () => {
    const path = `payment/payments/authorise/${saved.halfAuthorised}`;
    expect(await inboxOf('settlement', saved.halfAuthorised)).toMatchObject([{ objection: 'approved' }]);
    expect((await (await desk.as('settlement')).send('PUT', path, {})).code).toBe('alreadyAuthorised');
    expect((await (await desk.as('settlement2')).put(path)).authorisations).toBe(2);
  });

  test('says what it is, and is bound to its figure', async () => {
    desk.tick('AUDUSD', '0.68000');
    const [admin, staff] = [await desk.as(saved.client.admin), await desk.as('admin')];
    expect(await admin.get('company/approvals')).toMatchObject([
      { action: 'cancel', status: 'pending', cost: { amount: '95.07' } },
    ]);
    expect(await inboxOf('admin', saved.forAdmin)).toEqual([]);
    expect((await admin.send('PUT', `trade/conversions/approval/${saved.forAdmin}`, {})).code).toBe(
      'costMoved',
    );
    expect((await staff.put(`trade/conversions/creditapprove/${saved.forCredit}`)).amendmentCost).toBe(LOSS);

    const path = `trade/options/${saved.closeOut}/closeout`;
    expect((await staff.send('PUT', path, {})).code).toBe('optionCostMoved');
    expect((await staff.put(path, { maxCost: (await staff.get(path)).cost })).status).toBe('closedOut');
  });
});
