import { describe, expect, test } from 'vitest';
import { bankCredit, newClient } from '../../support/business';
import { newIndividual } from '../../support/compliance';
import { useDesk } from '../../support/desk';
import { decideOn, newAccount, newMandate, transferIn, whitelisted } from '../../support/money-in';
import { moneyInSteps } from './money-in-steps';

const desk = useDesk();
const { put, get, announce, aud, depositsOf, newestLine, bankHolds, setStatus } = moneyInSteps(desk);

describe('compliance', () => {
  const LISTED = { payerName: 'Tomas Verano' };
  const withoutIdentity = (row) =>
    JSON.parse(JSON.stringify(row).replaceAll(row.id, '').replaceAll(row.referenceNo, ''));

  test('a held deposit shows, allows and sends a client exactly what one that has not arrived does', async () => {
    const client = await newClient(desk);
    const [held, slow] = [await announce(client, '301'), await announce(client, '301')];
    const feed = await client.admin.follow('deposits');
    await desk.settle();
    const frames = (await feed.frames()).length;
    await transferIn(desk, '299', { reference: held.referenceNo, ...LISTED });
    await transferIn(desk, '55', { reference: client.referenceNo, ...LISTED });
    expect((await depositsOf(client)).map((each) => [each.status, each.arrivedAmount])).toEqual([
      ['held', '55.00'],
      ['pendingFund', null],
      ['held', '299.00'],
    ]);
    expect(await feed.frames()).toHaveLength(frames);
    expect(await client.admin.get('payment/deposits?status=held,frozen')).toEqual([]);
    expect(await client.admin.get('account/transactions')).toEqual([]);

    for (const { id, version } of [held, slow])
      await client.admin.put(`payment/deposits/cancel/${id}`, { expectedVersion: version });
    const [one, other, ...rest] = await client.admin.get('payment/deposits');
    expect([withoutIdentity(one), rest]).toEqual([withoutIdentity(other), []]);
    await decideOn(desk, held, 'pass');
    expect(await aud(client)).toEqual(['299.00', '0.00']);
  });

  test('money in suspense is not returned to a listed payer', async () => {
    await transferIn(desk, '77.71', { from: newAccount(), ...LISTED });
    const line = await newestLine();
    await put('admin', `payment/suspense/return/${line.id}`, { reason: 'Not a client' });
    const [{ id }] = await get('settlement', `payment/refunds?sourceId=${line.id}`);
    expect((await put('settlement', `payment/refunds/approve/${id}`)).code).toBe('payerNotCleared');
  });

  test('a rejected deposit goes back to its payer, and never through the wallet', async () => {
    const [client, before] = [await newClient(desk), await bankHolds()];
    const deposit = await announce(client, '302');
    await transferIn(desk, '302', { reference: deposit.referenceNo, from: newAccount(), ...LISTED });
    await decideOn(desk, deposit, 'reject');
    const [back] = await get('settlement', `payment/refunds?sourceId=${deposit.id}`);
    expect(back).toMatchObject({ kind: 'rejection', allowedActions: ['approve'] });
    await put('settlement', `payment/refunds/approve/${back.id}`);
    await desk.advance(5000);
    const seen = await client.admin.get(`payment/deposits/${deposit.id}`);
    expect([seen.status, seen.timeline.map((entry) => entry.step)]).toEqual([
      'rejected',
      ['announced', 'sentBack'],
    ]);
    expect([await client.admin.get('payment/refunds'), await aud(client), await bankHolds()]).toEqual([
      [],
      undefined,
      before,
    ]);
  });

  test('frozen money is neither credited nor handed back until two officers release it', async () => {
    const client = await newClient(desk);
    const deposit = await announce(client, '303');
    await transferIn(desk, '303', { reference: deposit.referenceNo, ...LISTED });
    await decideOn(desk, deposit, 'freeze');
    await decideOn(desk, deposit, 'release');
    expect(await depositsOf(client)).toMatchObject([{ status: 'frozen', allowedActions: ['attach'] }]);
    expect(await client.admin.get(`payment/deposits/${deposit.id}`)).toEqual(deposit);
    await decideOn(desk, deposit, 'release', 'admin');
    expect(await aud(client)).toEqual(['303.00', '0.00']);
  });

  test("money from an account that is not the client's or on its whitelist is held, unless it bears the client's name", async () => {
    const client = await newClient(desk);
    const [listed, own] = [await whitelisted(desk, client), await newMandate(desk, client)];
    const send = (amount, from, payerName = 'Someone Else') =>
      transferIn(desk, amount, { reference: client.referenceNo, payerName, from });
    await send('20000', newAccount(), `${client.name.toUpperCase()} P/L`);
    await send('20001', listed);
    await send('20002', own);
    await send('20003', newAccount());
    const compliance = await desk.as('compliance');
    const [{ id }] = await compliance.get(`company/accountwhitelists?companyId=${client.id}`);
    await compliance.ok('DELETE', `company/accountwhitelists/${id}`);
    await send('20004', listed);
    expect((await depositsOf(client)).map((each) => each.status)).toEqual([
      'held',
      'held',
      'completed',
      'completed',
      'completed',
    ]);
  });

  test("a person's own money is credited however the bank writes the name, and a relative's is held", async () => {
    const client = await newIndividual(desk, 'Anh Thư Nguyễn');
    for (const [amount, payerName] of [
      ['1', 'ANH THU NGUYEN'],
      ['2', 'MS A T NGUYEN'],
      ['4', 'MINH NGUYEN'],
      ['8', 'THU ANH NGUYEN'],
    ])
      await transferIn(desk, amount, { reference: client.referenceNo, payerName, from: newAccount() });
    expect(await aud(client)).toEqual(['3.00', '0.00']);
  });

  test("a frozen company's money waits until it is active again", async () => {
    const client = await newClient(desk);
    await setStatus(client, 'frozen');
    await bankCredit(desk, client.referenceNo, '304');
    expect(await depositsOf(client)).toMatchObject([{ status: 'held' }]);
    await setStatus(client, 'active');
    await desk.advance(0);
    expect(await aud(client)).toEqual(['304.00', '0.00']);
  });
});
