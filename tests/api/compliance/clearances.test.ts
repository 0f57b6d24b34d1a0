import { expect, test } from 'vitest';
import { addBeneficiary, authoriseAndSend, IN_THE_US, newClient, pay } from '../../support/business';
import { LISTED, ticketsOn, trueStatusOf, tryDeciding } from '../../support/compliance';
import { useDesk } from '../../support/desk';
import { decideOn, newAccount, transferIn } from '../../support/money-in';

const desk = useDesk();
const statusesOn = async (subject) => (await ticketsOn(desk, subject)).map(({ status }) => status);

test('passing a payee clears that account, and no other account, bank or country of the name', async () => {
  const { admin, id } = await newClient(desk, { AUD: '100', USD: '500' });
  const reviewed = { ...LISTED, ...newAccount() };
  const namesake = await addBeneficiary(admin, { ...reviewed, ...IN_THE_US });
  const first = await pay(admin, '1', { payee: reviewed });
  await desk.settle();
  await decideOn(desk, first, 'pass');
  expect([await statusesOn({ id: first.beneficiaryId }), await statusesOn(namesake)]).toEqual([
    ['passed'],
    ['open'],
  ]);
  expect(await (await desk.as('compliance')).get(`compliance/clearances?companyId=${id}`)).toMatchObject([
    { party: { account: { accountNumber: reviewed.accountNumber } } },
  ]);

  const statuses = [];
  for (const changes of [{ name: 'TOMAS VERANO' }, newAccount(), { bankCode: '083004' }, IN_THE_US])
    statuses.push(await trueStatusOf(desk, await pay(admin, '1', { payee: { ...reviewed, ...changes } })));
  expect(statuses).toEqual(['awaitingAuthorisation', 'held', 'held', 'held']);
  await authoriseAndSend(desk, first);
  expect(await trueStatusOf(desk, first)).toBe('completed');
});

test('a cleared beneficiary whose account is changed is screened afresh', async () => {
  const { admin } = await newClient(desk);
  const payee = await addBeneficiary(admin, { ...LISTED, ...newAccount() });
  await desk.settle();
  await decideOn(desk, payee, 'pass');
  await admin.put(`company/beneficiaries/${payee.id}`, { ...payee, ...newAccount(), nickname: undefined });
  expect(await statusesOn(payee)).toEqual(['open', 'passed']);
});

test('of two payees of one name, one can be confirmed and the other passed', async () => {
  const { admin } = await newClient(desk, { AUD: '100' });
  const [guilty, innocent] = [
    await pay(admin, '1', { payee: { ...LISTED, ...newAccount() } }),
    await pay(admin, '2', { payee: { ...LISTED, ...newAccount() } }),
  ];
  await desk.settle();
  await decideOn(desk, guilty, 'freeze');
  await decideOn(desk, innocent, 'pass');
  await authoriseAndSend(desk, innocent);
  expect([await trueStatusOf(desk, guilty), await trueStatusOf(desk, innocent)]).toEqual([
    'held',
    'completed',
  ]);
});

test('a payer is cleared at the account that it paid from, and one with no account is not told from a confirmed one', async () => {
  const [client, from] = [await newClient(desk), newAccount()];
  async function send(amount, account?) {
    await transferIn(desk, amount, { reference: client.referenceNo, payerName: LISTED.name, from: account });
    const [deposit] = await (await desk.as('compliance')).get(`payment/deposits?companyId=${client.id}`);
    return { id: deposit.id, matches: (await ticketsOn(desk, deposit))[0].hits.length };
  }
  await decideOn(desk, await send('1', from), 'pass');
  const [again, elsewhere, unknown] = [await send('2', from), await send('3', newAccount()), await send('4')];
  expect([again.matches, elsewhere.matches, unknown.matches]).toEqual([0, 1, 1]);
  await decideOn(desk, elsewhere, 'freeze');
  expect((await tryDeciding(desk, unknown, 'pass')).code).toBe('decisionDoesNotApply');
});

test('an owner, a customer and a payee of one name are each a question of their own', async () => {
  const { admin, id: companyId } = await newClient(desk, { AUD: '100' });
  const addOwner = async () =>
    (await desk.as('admin')).post('company/contacts', { companyId, name: LISTED.name, isDirector: true });
  const addCustomer = () =>
    admin.post('company/customers', {
      type: 'company',
      name: LISTED.name,
      identifier: '600100200',
      natureOfBusiness: 'Design',
      address: '2 Mill Lane',
      city: 'Hobart',
      countryCode: 'AU',
    });
  for (const reviewed of [await addOwner(), await addCustomer()]) {
    await desk.settle();
    await decideOn(desk, reviewed, 'pass');
  }
  const [son, shop] = [await addOwner(), await addCustomer()];
  expect([await statusesOn(son), await statusesOn(shop)]).toEqual([['open'], ['open']]);

  const payment = await pay(admin, '1', { payee: { ...LISTED, ...newAccount() } });
  const [{ hits }] = await ticketsOn(desk, payment);
  expect(hits.map(({ party }) => party.recordId ?? party.role).sort()).toEqual(
    [son.id, 'beneficiary'].sort(),
  );
});
