// Decisions are made through the API, the database is put back as 0.1.0 stored them, and it is then migrated.
import { beforeAll, expect, test } from 'vitest';
import { MIGRATIONS } from '#gateway/migrations/index';
import { migrate } from '#gateway/platform/db/migrate';
import { addBeneficiary, authoriseAndSend, balancesOf, newClient, pay } from '../support/business';
import { creditByHand, LISTED, release, ticketsOn, trueView } from '../support/compliance';
import { useDesk } from '../support/desk';
import { decideOn, newAccount, transferIn } from '../support/money-in';
import { CAUSES_AS_RELEASED } from './causes-as-released';

const desk = useDesk();

// 0.1.0 kept no account or record with a match, and keyed it by the name and the list's entry alone.
const AS_RELEASED = `
  update clearances set hit_key = lower(party_name);
  update alerts set hits = (
    select coalesce(jsonb_agg(hit #- '{party,account}' #- '{party,recordId}' || jsonb_build_object('key', lower(hit #>> '{party,name}'))), '[]')
    from jsonb_array_elements(hits) as hit where not hit ? 'stop');
  ${CAUSES_AS_RELEASED};
  drop table stopped_accounts, wallet_holds;
  drop function account_digits, read_account, account_likeness;
  alter table clearances drop party, drop listed_key;
  alter table alerts drop counterparty;
  update refunds set reason = 'Compliance decided AL-7K3M9QXB';
  alter table report_runs drop for_compliance;
  insert into report_runs (tenant_id, id, name, dataset, from_day, to_day, row_count, created_at)
    values ('harbour', gen_random_uuid(), 'Payments', 'payments', '2026-06-01', '2026-06-15', 0, now());
  delete from kysely_migration where name in ('034-stopped-accounts', '035-wallet-holds', '036-staff-sight')`;

const accounts = Object.fromEntries(
  ['paid', 'saved', 'movedTo', 'payer', 'cleared', 'namesake', 'doubtful', 'swapped', 'undecided'].map(
    (name) => [name, newAccount()],
  ),
);
const old = {};

async function decided(subject, action) {
  await desk.settle();
  await decideOn(desk, subject, action);
  return subject;
}

beforeAll(async () => {
  for (const name of ['confirmed', 'cleared', 'doubtful', 'undecided', 'owned', 'credited'])
    old[name] = await newClient(desk, { AUD: '100' });
  const listedAt = (name) => ({ ...LISTED, ...accounts[name] });
  const edit = ({ admin }, payee, changes) =>
    admin.put(`company/beneficiaries/${payee.id}`, { ...payee, ...changes, nickname: undefined });

  old.payment = await decided(await pay(old.confirmed.admin, '1', { payee: listedAt('paid') }), 'freeze');
  const saved = await decided(await addBeneficiary(old.confirmed.admin, listedAt('saved')), 'freeze');
  await edit(old.confirmed, saved, { name: 'An Honest Firm', ...accounts.movedTo });
  await transferIn(desk, '5', {
    reference: old.confirmed.referenceNo,
    payerName: LISTED.name,
    from: accounts.payer,
  });
  await decided(
    (await (await desk.as('admin')).get(`payment/deposits?companyId=${old.confirmed.id}`))[0],
    'freeze',
  );

  await decided(await pay(old.cleared.admin, '1', { payee: listedAt('cleared') }), 'pass');
  const doubtful = await decided(await addBeneficiary(old.doubtful.admin, listedAt('doubtful')), 'pass');
  await edit(old.doubtful, doubtful, accounts.swapped);
  old.waiting = await pay(old.undecided.admin, '1', { payee: listedAt('undecided') });
  await decided(
    await (
      await desk.as('admin')
    ).post('company/contacts', { companyId: old.owned.id, name: LISTED.name, isDirector: true }),
    'pass',
  );

  await transferIn(desk, '6', {
    reference: old.owned.referenceNo,
    payerName: 'A Stranger',
    from: newAccount(),
  });
  await decided(
    (await (await desk.as('admin')).get(`payment/deposits?companyId=${old.owned.id}`))[0],
    'reject',
  );

  // Its whole wallet is reserved, so that the hold of this release takes nothing, as 0.1.0 took nothing.
  old.deposit = await creditByHand(desk, old.credited, '900');
  old.spending = await pay(old.credited.admin, '1000', { payee: newAccount() });
  await transferIn(desk, '900', {
    reference: old.deposit.referenceNo,
    payerName: LISTED.name,
    from: newAccount(),
  });

  await desk.query(AS_RELEASED);
  await desk.stop();
  await desk.open();
  await migrate(desk.database, MIGRATIONS);
  await desk.database.confine();
});

async function statusOfPaying(client, payee) {
  return (await trueView(desk, 'payments', await pay(await desk.as(client.admin.username), '1', { payee })))
    .status;
}

test('the accounts that were confirmed are stopped, as they stood then, until their tickets are released', async () => {
  const other = await newClient(desk, { AUD: '100' });
  const statuses = [];
  for (const name of ['paid', 'saved', 'payer', 'movedTo'])
    statuses.push(await statusOfPaying(other, accounts[name]));
  expect(statuses).toEqual(['held', 'held', 'held', 'awaitingAuthorisation']);
  await release(desk, old.payment);
  expect(await statusOfPaying(other, accounts.paid)).toBe('awaitingAuthorisation');
});

test('a clearance keeps to the account or the owner that was reviewed, and lapses if that is in doubt', async () => {
  expect([
    await statusOfPaying(old.cleared, { ...LISTED, ...accounts.cleared }),
    await statusOfPaying(old.cleared, { ...LISTED, ...accounts.namesake }),
    await statusOfPaying(old.doubtful, { ...LISTED, ...accounts.swapped }),
    await statusOfPaying(old.owned, newAccount()),
  ]).toEqual(['awaitingAuthorisation', 'held', 'held', 'awaitingAuthorisation']);
});

test('a ticket that was open is passed once, with its beneficiary', async () => {
  await decided(old.waiting, 'pass');
  await authoriseAndSend(desk, old.waiting);
  expect([
    (await trueView(desk, 'payments', old.waiting)).status,
    (await ticketsOn(desk, old.waiting)).length,
  ]).toEqual(['completed', 1]);
});

test('credited money whose ticket was open is held', async () => {
  await authoriseAndSend(desk, old.spending);
  expect((await trueView(desk, 'payments', old.spending)).status).toBe('sending');
  await decided(old.deposit, 'pass');
  await desk.advance(5000);
  expect(await balancesOf(await desk.as(old.credited.admin.username))).toEqual({ AUD: ['0.00', '0.00'] });
});

test("other staff no longer read of compliance in a refund's reason or an earlier report", async () => {
  const [settlement, treasury] = [await desk.as('settlement'), await desk.as('treasury')];
  expect(await settlement.get('payment/refunds')).toMatchObject([
    { reason: 'The transfer could not be accepted' },
  ]);
  const [run] = await treasury.get('report/runs');
  expect((await treasury.send('GET', `report/runs/${run.id}/file`)).code).toBe('noPermission');
});
