import { expect, test } from 'vitest';
import { prepareDatabase } from '#gateway/main';
import { amend } from '../scenarios/forwards';
import { newClient } from '../support/business';
import { LOSS, unfundedSpot } from '../support/debts';
import { useDesk } from '../support/desk';
import { executed } from '../support/options';

const desk = useDesk();

const AS_IN_0_1_0 = `
  delete from kysely_migration where name in ('043-approved-figures', '044-missed-cuts');
  drop index approvals_subject_id_seq_idx;
  alter table approvals drop action, drop cost_currency, drop cost_minor;
  alter table conversion_previews drop seen;
  alter table options drop missed_cut;
  update conversions set amendment = amendment - '{shortfall,approved}'::text[];
  update options set proposal = proposal - 'cost'`;

test('what 0.1.0 left waiting for a decision says what it is, and is bound to its figure', async () => {
  const [rich, poor] = [await newClient(desk, { AUD: '9000' }), await newClient(desk)];
  const [forAdmin, forCredit] = [await unfundedSpot(rich.admin), await unfundedSpot(poor.admin)];
  const [option] = await executed(desk, rich, { product: 'vanilla' }, {});
  await (await desk.as('treasury')).put(`trade/options/${option.id}/closeout`);
  await amend(rich.member, forAdmin, 'cancel');
  desk.tick('AUDUSD', '0.68000');
  await amend(poor.admin, forCredit, 'cancel');
  await desk.settle();

  await desk.query(`do $$ begin ${AS_IN_0_1_0}; end $$`);
  await prepareDatabase(desk.database);
  await desk.stop();
  await desk.open();
  const [admin, staff] = [await desk.as(rich.admin.username), await desk.as('admin')];
  expect(await admin.get('company/approvals')).toMatchObject([
    { action: 'cancel', cost: { amount: '95.07' } },
  ]);
  expect((await admin.send('PUT', `trade/conversions/approval/${forAdmin.id}`, {})).code).toBe('costMoved');
  expect((await staff.put(`trade/conversions/creditapprove/${forCredit.id}`)).amendmentCost).toBe(LOSS);

  const path = `trade/options/${option.id}/closeout`;
  expect((await staff.send('PUT', path, {})).code).toBe('optionCostMoved');
  expect((await staff.put(path, { maxCost: (await staff.get(path)).cost })).status).toBe('closedOut');
});
