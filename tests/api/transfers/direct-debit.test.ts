import { describe, expect, test } from 'vitest';
import { amend } from '../../scenarios/forwards';
import { bankCredit, convert, newClient, quote } from '../../support/business';
import { useDesk } from '../../support/desk';
import { applyForAccount, decideOn, newAccount, newMandate, transferIn } from '../../support/money-in';
import { moneyInSteps } from './money-in-steps';

const desk = useDesk();
const { as, put, get, announce, aud, depositsOf, newestLine, bankHolds } = moneyInSteps(desk);
const DAY = 86_400_000;

describe('funding accounts', () => {
  test('one application at a time, with real details and the current terms, verified by someone else', async () => {
    const client = await newClient(desk);
    expect((await applyForAccount(client.admin, { bankCode: '62000' })).errors).toHaveProperty('bankCode');
    expect(
      (await applyForAccount(client.admin, { directDebit: true, acceptedTermsVersion: 'old' })).code,
    ).toBe('termsChanged');
    expect(
      (
        await applyForAccount(client.admin, {
          directDebit: true,
          accountName: 'A name that is far too long for a Direct Entry file',
        })
      ).code,
    ).toBe('doesNotFitDebitFile');
    const staff = await desk.as('admin');
    expect((await applyForAccount(staff, { companyId: client.id, directDebit: true })).code).toBe(
      'clientMustAccept',
    );
    const { data: account } = await applyForAccount(staff, { companyId: client.id });
    expect((await applyForAccount(client.admin)).code).toBe('applicationInProgress');
    expect((await put('admin', `account/fundings/verify/${account.id}`)).code).toBe('enteredByYou');
    await put('compliance', `account/fundings/verify/${account.id}`, { copStatus: 'match' });
    expect(await client.admin.get('account/fundings')).toMatchObject([
      {
        status: 'enabled',
        isDefault: true,
        copStatus: 'match',
        accountNumber: `•••• ${account.accountNumber.slice(-3)}`,
      },
    ]);
  });

  test('an account with an unfinished debit cannot be disabled, edited or cancelled', async () => {
    const client = await newClient(desk);
    const mandate = await newMandate(desk, client);
    const debit = await announce(client, '10', { method: 'directDebit' });
    for (const [path, body] of [
      ['enable/', { enabled: false }],
      ['', { ...mandate, ...newAccount() }],
      ['cancel/', {}],
    ])
      expect((await client.admin.send('PUT', `account/fundings/${path}${mandate.id}`, body)).code).toBe(
        'accountInUse',
      );
    await client.admin.put(`payment/deposits/cancel/${debit.id}`);
    await client.admin.put(`account/fundings/enable/${mandate.id}`, { enabled: false });
    expect((await client.admin.put(`account/fundings/enable/${mandate.id}`)).status).toBe('enabled');
  });
});

// These move the clock by days, so they come last.
describe('direct debit', () => {
  const collect = (username = 'settlement') => as(username, 'POST', 'payment/debitfiles');
  const debit = async (client, amount) =>
    (await desk.as(client.admin.username)).post('payment/deposits', {
      currencyCode: 'AUD',
      amount,
      method: 'directDebit',
    });
  const dishonour = (deposit) =>
    put('settlement', `payment/deposits/dishonour/${deposit.id}`, { reason: 'Refer to customer' });

  test('a conversion is debited once, and only if the money can be spendable by its date', async () => {
    const client = await newClient(desk, { AUD: '20' });
    const book = async (amount) =>
      client.admin.send('POST', 'trade/conversions', {
        quoteId: (await quote(client.admin, amount)).id,
        settlementType: 'directDebit',
      });
    expect((await book('100')).code).toBe('noMandate');
    await newMandate(desk, client, '1000');
    expect((await book('1001')).code).toBe('debitTooSlow');
    const [{ data: kept }, { data: dropped }] = [await book('600'), await book('300')];
    await desk.advance(0);
    await amend(client.admin, dropped, 'cancel');
    await desk.advance(0);
    await collect();
    await desk.advance(0);
    expect((await depositsOf(client)).map(({ amount, status }) => `${amount} ${status}`).sort()).toEqual([
      '20.00 completed',
      '300.00 cancelled',
      '600.00 completed',
    ]);

    expect((await client.admin.get(`trade/conversions/${kept.id}`)).status).toBe('completed');
  });

  test('debits go in one file, are released within the limit in all, and clear after three business days', async () => {
    const client = await newClient(desk);
    const mandate = await newMandate(desk, client, '1000');
    const [first] = [await debit(client, '700'), await debit(client, '400'), await debit(client, '300')];
    const { data: file } = await collect();
    expect((await collect()).code).toBe('nothingToCollect');
    const download = async () => (await get('settlement', `payment/debitfiles/${file.id}`)).toString('ascii');
    const records = (await download()).split('\r\n').slice(0, -1);
    expect(records.map((record) => record.length)).toEqual(Array(6).fill(120));
    expect(records[1].slice(0, 80)).toBe(
      `1062-000 ${mandate.accountNumber} 130000070000${'Test Trading'.padEnd(32)}${first.referenceNo.padEnd(18)}`,
    );
    expect(await download()).toContain(records[5]);

    expect(await aud(client)).toEqual(['1000.00', '0.00']);
    expect((await client.admin.send('PUT', `payment/deposits/cancel/${first.id}`, {})).code).toBe(
      'wrongStatus',
    );
    expect(
      (await as('sales', 'POST', `payment/deposits/refund/${first.id}`, { amount: '1', reason: 'Asked' }))
        .code,
    ).toBe('notCleared');
    await transferIn(desk, '1400', { reference: file.referenceNo });
    expect(await newestLine()).toBeUndefined();
    await desk.advanceTo('2026-06-18T23:59:00+10:00');
    expect(await aud(client)).toEqual(['1000.00', '0.00']);
    await desk.advance(60_000);
    expect(await aud(client)).toEqual(['1400.00', '0.00']);
  });

  test('nobody collects a debit that they entered', async () => {
    const client = await newClient(desk);
    await newMandate(desk, client, '1000');
    await as('settlement', 'POST', 'payment/deposits', {
      companyId: client.id,
      currencyCode: 'AUD',
      amount: '5',
      method: 'directDebit',
    });
    expect((await collect('settlement')).code).toBe('nothingToCollect');
    expect((await collect('settlement2')).data.debits).toBe(1);
  });

  test('a dishonour takes the money back or leaves a debt, and three in a row disable the mandate', async () => {
    const client = await newClient(desk);
    const mandate = await newMandate(desk, client, '1000');
    const debits = [await debit(client, '1000'), await debit(client, '20'), await debit(client, '30')];
    await collect();
    await convert(client.admin, '600');
    const uncollected = await debit(client, '40');
    for (const each of debits) await dishonour(each);
    expect((await dishonour(debits[0])).code).toBe('wrongStatus');
    expect([await aud(client), await client.admin.get('account/accounts/receivables')]).toMatchObject([
      ['0.00', '0.00'],
      [{ owed: '600.00' }],
    ]);
    expect(await client.admin.get(`account/fundings/${mandate.id}`)).toMatchObject({
      status: 'disabled',
      consecutiveDishonours: 3,
    });
    expect((await client.admin.get(`payment/deposits/${uncollected.id}`)).status).toBe('cancelled');
    expect((await client.admin.send('PUT', `account/fundings/enable/${mandate.id}`, {})).code).toBe(
      'askToEnable',
    );
    await bankCredit(desk, client.referenceNo, '650');
    expect(await aud(client)).toEqual(['50.00', '0.00']);
  });

  test('a debit that compliance rejected and the bank then dishonours is not also sent back', async () => {
    const [client, before] = [await newClient(desk), await bankHolds()];
    await newMandate(desk, client, '1000');
    await desk.query(
      `update funding_accounts set account_name = 'Tomas Verano' where company_id = '${client.id}'`,
    );
    const rejected = await debit(client, '66');
    await collect();
    await decideOn(desk, rejected, 'reject');
    expect(await depositsOf(client)).toMatchObject([{ status: 'rejected', allowedActions: ['dishonour'] }]);
    expect((await dishonour(rejected)).data.status).toBe('dishonoured');
    expect(await get('settlement', `payment/refunds?sourceId=${rejected.id}`)).toMatchObject([
      { status: 'declined' },
    ]);
    expect([await bankHolds(), await desk.problems()]).toEqual([before, []]);
  });

  test('two people raise an early-release limit, unseen by the client until then, and one lowers it', async () => {
    const client = await newClient(desk);
    const { id } = await newMandate(desk, client, '100');
    const set = (username, limit) => put(username, `account/fundings/earlyrelease/${id}`, { limit });
    const before = await client.admin.get(`account/fundings/${id}`);
    expect((await set('compliance', '500')).data).toMatchObject({
      earlyReleaseLimit: '100.00',
      proposedEarlyReleaseLimit: '500.00',
    });
    expect((await set('compliance', '500')).code).toBe('raisedByYou');
    expect((await set('treasury', '600')).data.earlyReleaseLimit).toBe('100.00');
    expect(await client.admin.get(`account/fundings/${id}`)).toEqual(before);
    expect((await set('compliance', '600')).data.earlyReleaseLimit).toBe('600.00');
    await set('compliance', '700');
    expect((await set('treasury', '50')).data).toMatchObject({
      earlyReleaseLimit: '50.00',
      proposedEarlyReleaseLimit: null,
    });
  });

  test('a frozen debit is dishonoured only on the word of two people', async () => {
    const [client, before] = [await newClient(desk), await bankHolds()];
    await newMandate(desk, client, '1000');
    await desk.query(
      `update funding_accounts set account_name = 'Tomas Verano' where company_id = '${client.id}'`,
    );
    const frozen = await debit(client, '67');
    await collect();
    await decideOn(desk, frozen, 'freeze');
    expect((await dishonour(frozen)).data).toMatchObject({ status: 'processing', allowedActions: [] });
    expect([(await dishonour(frozen)).code, await bankHolds()]).toEqual([
      'needsAnotherPerson',
      expect.closeTo(before + 67),
    ]);
    await put('settlement2', `payment/deposits/dishonour/${frozen.id}`, { reason: 'Refer to customer' });
    expect([await bankHolds(), await desk.problems()]).toEqual([before, []]);
  });

  test('a debit that clears starts the count again, and a late transfer is reminded of once', async () => {
    const client = await newClient(desk);
    const mandate = await newMandate(desk, client);
    const [bad, transfer] = [await debit(client, '1'), await announce(client, '9'), await debit(client, '2')];
    await collect();
    await dishonour(bad);
    for (const days of [6, 1]) await desk.advance(days * DAY);
    expect((await get('compliance', `account/fundings/${mandate.id}`)).consecutiveDishonours).toBe(0);
    expect(
      await desk.query(
        `select subject from mails where recipient = '${client.admin.username}@example.com' and subject like '%${transfer.referenceNo}%'`,
      ),
    ).toEqual([{ subject: expect.stringContaining('not yet received 9.00 AUD') }]);
  });
});
