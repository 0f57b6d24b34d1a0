import { describe, expect, test } from 'vitest';
import { DEPOSIT_STATUSES_SEEN } from '#shared/modules/transfers/deposits/contract';
import { amend } from '../../scenarios/forwards';
import { balancesOf, bankCredit, convert, newClient, pay, quote } from '../../support/business';
import { newIndividual } from '../../support/compliance';
import { useDesk } from '../../support/desk';
import { expectFiltersAgree } from '../../support/filters';
import {
  applyForAccount,
  decideOn,
  newAccount,
  newMandate,
  transferIn,
  whitelisted,
} from '../../support/money-in';

const desk = useDesk();
const DAY = 86_400_000;
const as = async (username, method, path, body = {}) =>
  (await desk.as(username)).send(method, path, method === 'GET' ? undefined : body);
const put = (username, path, body?) => as(username, 'PUT', path, body);
const get = async (username, path) => (await desk.as(username)).get(path);
const announce = (client, amount, changes = {}) =>
  client.admin.post('payment/deposits', { currencyCode: 'AUD', amount, ...changes });
const aud = async (client) => (await balancesOf(await desk.as(client.admin.username))).AUD;
const depositsOf = (client, username = 'admin') => get(username, `payment/deposits?companyId=${client.id}`);
const newestLine = async () => (await get('settlement', 'payment/suspense'))[0];
const bankHolds = async () =>
  -Number(
    (await get('admin', 'report/ledger/verify')).houseBalances.find(
      (each) => each.account === 'bank' && each.currencyCode === 'AUD',
    )?.balance ?? 0,
  );
const setStatus = (client, status) =>
  desk.query(`update companies set status = '${status}' where id = '${client.id}'`);

async function confirmTwice(deposit, body = {}) {
  await put('settlement', `payment/deposits/confirm/${deposit.id}`, body);
  return put('settlement2', `payment/deposits/confirm/${deposit.id}`, body);
}

async function creditByHand(client, amount) {
  const { data: deposit } = await as('settlement', 'POST', 'payment/deposits/manual', {
    companyId: client.id,
    currencyCode: 'AUD',
    amount,
    payerName: client.name,
    reason: 'On the statement',
    valueDate: '2026-06-15',
  });
  await put('settlement2', `payment/deposits/confirm/${deposit.id}`);
  return deposit;
}

async function allocate(line, body) {
  expect(
    await put('settlement', `payment/suspense/allocate/${line.id}`, {
      reason: 'The client sent proof',
      ...body,
    }),
  ).toMatchObject({ status: 200 });
  return put('settlement2', `payment/suspense/approve/${line.id}`);
}

describe('staff and deposits', () => {
  test('staff announce, change and cancel for a client, and a change voids the confirmation before it', async () => {
    const client = await newClient(desk);
    const { data: deposit } = await as('sales', 'POST', 'payment/deposits', {
      companyId: client.id,
      currencyCode: 'AUD',
      amount: '101',
      method: 'rtgsTransfer',
    });
    await put('settlement', `payment/deposits/confirm/${deposit.id}`);
    expect(
      (await put('settlement2', `payment/deposits/${deposit.id}`, { amount: '101.001' })).errors,
    ).toHaveProperty('amount');
    await put('settlement2', `payment/deposits/${deposit.id}`, { amount: '9101' });
    expect((await put('settlement2', `payment/deposits/confirm/${deposit.id}`)).data).toMatchObject({
      status: 'pendingFund',
      confirmations: 1,
    });
    await put('sales', `payment/deposits/cancel/${deposit.id}`);
    expect(await client.admin.get('payment/deposits')).toMatchObject([
      { status: 'cancelled', amount: '9101.00', method: 'rtgsTransfer' },
    ]);
  });

  test('a manual deposit is unseen and uncredited until a second person confirms it', async () => {
    const client = await newClient(desk);
    const manual = {
      companyId: client.id,
      currencyCode: 'AUD',
      amount: '102',
      payerName: client.name,
      reason: 'Cheque',
    };
    expect(
      (await as('settlement', 'POST', 'payment/deposits/manual', { ...manual, valueDate: '2030-01-01' }))
        .code,
    ).toBe('valueDateAhead');
    const { data: deposit } = await as('settlement', 'POST', 'payment/deposits/manual', {
      ...manual,
      valueDate: '2026-06-15',
    });
    expect((await put('settlement', `payment/deposits/confirm/${deposit.id}`)).code).toBe('alreadyConfirmed');
    expect(await client.admin.get('payment/deposits')).toEqual([]);
    expect((await client.admin.send('PUT', `payment/deposits/${deposit.id}`, { amount: '999' })).status).toBe(
      404,
    );
    await put('settlement2', `payment/deposits/confirm/${deposit.id}`);
    expect(await aud(client)).toEqual(['102.00', '0.00']);
  });

  test('a method is offered only where it works', async () => {
    const client = await newClient(desk);
    expect(await client.admin.get('payment/deposits/methods?currencyCode=USD')).toEqual(['wireTransfer']);
    for (const [method, code] of [
      ['payId', 'methodNotOffered'],
      ['directDebit', 'noMandate'],
    ])
      expect(
        (await client.admin.send('POST', 'payment/deposits', { currencyCode: 'AUD', amount: '5', method }))
          .code,
      ).toBe(code);
  });

  test('money that arrives after its conversion was cancelled lands in the wallet', async () => {
    const client = await newClient(desk, { AUD: '50' });
    const conversion = await convert(client.admin, '1000', { settlementType: 'wireTransfer' });
    const deposit = await announce(client, '1000');
    await amend(client.admin, conversion, 'cancel');
    const [before] = await aud(client);
    await bankCredit(desk, deposit.referenceNo, '1000');
    expect(await aud(client)).toEqual([(Number(before) + 1000).toFixed(2), '0.00']);
  });
});

describe('the same money is counted once', () => {
  test('when it is in suspense and staff try to confirm it, or to record it by hand', async () => {
    const [client, before] = [await newClient(desk), await bankHolds()];
    const deposit = await announce(client, '201');
    await transferIn(desk, '201', { payerName: client.name });
    expect((await confirmTwice(deposit)).code).toBe('mayBeCountedTwice');
    const manual = {
      companyId: client.id,
      currencyCode: 'AUD',
      amount: '201',
      payerName: client.name,
      reason: 'On the statement',
      valueDate: '2026-06-15',
    };
    expect((await as('settlement', 'POST', 'payment/deposits/manual', manual)).code).toBe(
      'mayBeCountedTwice',
    );

    const line = await newestLine();
    await put('settlement', `payment/suspense/allocate/${line.id}`, {
      companyId: client.id,
      reason: 'Theirs',
    });
    expect((await put('settlement', `payment/suspense/approve/${line.id}`)).code).toBe('needsAnotherPerson');
    expect(await aud(client)).toBeUndefined();
    await put('settlement2', `payment/suspense/approve/${line.id}`);
    expect(await depositsOf(client)).toMatchObject([
      { id: deposit.id, status: 'completed', bankReference: line.bankReference },
    ]);
    expect([await aud(client), (await bankHolds()) - before]).toEqual([['201.00', '0.00'], 201]);
  });

  test('when staff confirmed it and the bank then reports it with no reference', async () => {
    const [client, other, before] = [await newClient(desk), await newClient(desk), await bankHolds()];
    await confirmTwice(await announce(client, '202'));
    await transferIn(desk, '202', { payerName: client.name });
    const line = await newestLine();
    expect((await put('settlement', `payment/suspense/return/${line.id}`, { reason: 'Unknown' })).code).toBe(
      'mayBeCountedTwice',
    );
    expect(
      (
        await put('settlement', `payment/suspense/allocate/${line.id}`, {
          companyId: other.id,
          reason: 'A guess',
        })
      ).code,
    ).toBe('mayBeCountedTwice');
    await allocate(line, { companyId: client.id });
    expect([await aud(client), (await bankHolds()) - before]).toEqual([['202.00', '0.00'], 202]);
  });

  test('when staff recorded it as a manual deposit, and the bank then quotes the one that was announced', async () => {
    const [client, before] = [await newClient(desk), await bankHolds()];
    const announced = await announce(client, '205');
    const manual = await creditByHand(client, '205');
    await bankCredit(desk, announced.referenceNo, '205');
    const line = await newestLine();
    expect(
      (
        await put('settlement', `payment/suspense/allocate/${line.id}`, {
          companyId: client.id,
          reason: 'Quoted',
        })
      ).code,
    ).toBe('mayBeCountedTwice');
    await allocate(line, { companyId: client.id, depositId: manual.id });
    expect([await aud(client), (await bankHolds()) - before]).toEqual([['205.00', '0.00'], 205]);
  });

  test.each([
    ['188', '188.00'],
    ['303', '303.00'],
  ])('when staff confirmed 203 and the bank reports %s', async (amount, held) => {
    const [client, before] = [await newClient(desk), await bankHolds()];
    const deposit = await announce(client, '203');
    await confirmTwice(deposit);
    await bankCredit(desk, deposit.referenceNo, amount);
    await allocate(await newestLine(), { companyId: client.id });
    expect([await aud(client), (await bankHolds()) - before]).toEqual([[held, '0.00'], Number(amount)]);
  });

  test('when the bank reported it before the client announced it, unless both people say that it is separate', async () => {
    const client = await newClient(desk, { AUD: '204' });
    const deposit = await announce(client, '204');
    expect((await confirmTwice(deposit)).code).toBe('mayBeCountedTwice');
    expect(await get('settlement', `payment/deposits/${deposit.id}/lookalikes`)).toMatchObject([
      { kind: 'deposit' },
    ]);
    await confirmTwice(deposit, { separateMoney: true });
    expect(await aud(client)).toEqual(['408.00', '0.00']);
  });
});

test('two confirmations, two approvals and the bank, all at once, credit each transfer once', async () => {
  const client = await newClient(desk);
  const deposit = await announce(client, '205');
  await transferIn(desk, '206', { payerName: client.name });
  const line = await newestLine();
  await put('admin', `payment/suspense/allocate/${line.id}`, { companyId: client.id, reason: 'Theirs' });
  await Promise.all([
    ...['settlement', 'settlement2'].flatMap((name) => [
      put(name, `payment/deposits/confirm/${deposit.id}`),
      put(name, `payment/suspense/approve/${line.id}`),
    ]),
    bankCredit(desk, deposit.referenceNo, '205'),
  ]);
  expect(await aud(client)).toEqual(['411.00', '0.00']);
});

describe('refunds', () => {
  async function deposited(announced, arrived) {
    const client = await newClient(desk);
    const [deposit, from] = [await announce(client, announced), await whitelisted(desk, client)];
    await transferIn(desk, arrived, { reference: deposit.referenceNo, from });
    return { client, deposit, from };
  }
  const refund = (username, deposit, amount) =>
    as(username, 'POST', `payment/deposits/refund/${deposit.id}`, { amount, reason: 'Not needed' });
  const statusOf = async (deposit) => (await get('settlement', `payment/deposits/${deposit.id}`)).status;

  test('take a second person, go to the account that paid, and total at most the deposit', async () => {
    const { client, deposit, from } = await deposited('500', '500');
    await bankCredit(desk, client.referenceNo, '900');
    const { data: first } = await refund('settlement', deposit, '200');
    expect(first.payerAccount).toEqual(from);
    expect(await aud(client)).toEqual(['1200.00', '200.00']);
    expect((await refund('sales', deposit, '1')).code).toBe('refundInProgress');
    expect((await put('settlement2', `payment/refunds/account/${first.id}`, newAccount())).code).toBe(
      'payerAccountKnown',
    );
    expect((await put('settlement', `payment/refunds/approve/${first.id}`)).code).toBe('needsAnotherPerson');
    await put('settlement2', `payment/refunds/approve/${first.id}`);
    expect(await statusOf(deposit)).toBe('returnInitiated');
    expect((await put('settlement', `payment/refunds/outcome/${first.id}`, { outcome: 'failed' })).code).toBe(
      'bankDecides',
    );
    await desk.advance(5000);

    expect((await refund('sales', deposit, '300.01')).code).toBe('refundTooLarge');
    await put('settlement', `payment/refunds/approve/${(await refund('sales', deposit, '300')).data.id}`);
    await desk.advance(5000);
    expect([await statusOf(deposit), await aud(client)]).toEqual(['returned', ['900.00', '0.00']]);
    expect(
      await desk.query(`select minor from sandbox_bank_payments where reference = '${first.referenceNo}'`),
    ).toEqual([{ minor: 20000n }]);
  });

  test('wait for compliance when the payer has been listed since, before or after the asking', async () => {
    const [client, compliance] = [await newClient(desk), await desk.as('compliance')];
    const [payerName, from] = ['Quorvane Maritime Holdings', await whitelisted(desk, client)];
    for (const amount of ['51', '52'])
      await transferIn(desk, amount, { reference: client.referenceNo, from, payerName });
    const [one, other] = await depositsOf(client);
    const { data: earlier } = await refund('sales', one, '10');
    await desk.settle();
    await compliance.post('compliance/watchlist', { name: payerName, entityType: 'organisation' });
    const approve = ({ id }) => put('settlement', `payment/refunds/approve/${id}`);
    expect((await approve(earlier)).code).toBe('underReview');
    await desk.settle();
    expect((await approve(earlier)).code).toBe('underReview');
    expect((await refund('sales', other, '10')).code).toBe('notCleared');

    // Both tickets ask the same question.
    await decideOn(desk, one, 'pass');
    const { data: later } = await refund('sales', other, '10');
    expect([(await approve(earlier)).status, (await approve(later)).status]).toEqual([200, 200]);
    await desk.advance(5000);
  });

  test('a client can ask only for an overpayment, and a failed refund frees its money', async () => {
    const { client, deposit } = await deposited('500', '550');
    expect(await client.admin.get(`payment/deposits/${deposit.id}`)).toMatchObject({
      overpaid: '50.00',
      allowedActions: ['refundOverpayment'],
    });
    expect((await refund(client.admin.username, deposit, '51')).code).toBe('refundTooLarge');
    const { data: asked } = await refund(client.admin.username, deposit, '50');
    expect(asked.kind).toBe('overpayment');
    desk.sandbox.bank.setMode('harbour', 'fail');
    await put('settlement', `payment/refunds/approve/${asked.id}`);
    await desk.advance(5000);
    desk.sandbox.bank.setMode('harbour', 'complete');
    expect([await statusOf(deposit), await aud(client)]).toEqual(['completed', ['550.00', '0.00']]);
  });

  test('spent money cannot be refunded, and nor can a frozen company', async () => {
    const { client, deposit } = await deposited('500', '500');
    await pay(client.admin, '400');
    expect((await refund('sales', deposit, '101')).code).toBe('notCleared');
    const { data: asked } = await refund('sales', deposit, '50');
    await setStatus(client, 'frozen');
    expect((await put('settlement', `payment/refunds/approve/${asked.id}`)).code).toBe('companyNotActive');
    await put('settlement', `payment/refunds/decline/${asked.id}`, { reason: 'Not now' });
    expect((await refund('sales', deposit, '50')).code).toBe('companyNotActive');
  });

  test('money leaves suspense for its payer only when a second person approves the account that was typed', async () => {
    const before = await bankHolds();
    await transferIn(desk, '77.70');
    const line = await newestLine();
    await put('admin', `payment/suspense/return/${line.id}`, { reason: 'Not a client' });
    const [{ id }] = await get('settlement', `payment/refunds?sourceId=${line.id}`);
    expect((await put('settlement', `payment/refunds/approve/${id}`)).code).toBe('payerAccountUnknown');
    await put('settlement', `payment/refunds/account/${id}`, newAccount());
    expect((await put('settlement', `payment/refunds/approve/${id}`)).code).toBe('needsAnotherPerson');
    await put('settlement2', `payment/refunds/approve/${id}`);
    await desk.advance(5000);
    expect([(await newestLine()).status, await bankHolds()]).toEqual(['returned', before]);
  });
});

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

test('staff filter deposits by the status that they see', async () => {
  const client = await newClient(desk, { AUD: '5' });
  await setStatus(client, 'frozen');
  await bankCredit(desk, client.referenceNo, '77');
  await expectFiltersAgree(await desk.as('sales'), 'payment/deposits', DEPOSIT_STATUSES_SEEN.staff);
  await expectFiltersAgree(await desk.as('settlement'), 'payment/deposits', DEPOSIT_STATUSES_SEEN.settlement);
  const rows = await expectFiltersAgree(
    await desk.as('admin'),
    'payment/deposits',
    DEPOSIT_STATUSES_SEEN.compliance,
  );
  expect(rows.filter(({ companyId }) => companyId === client.id)).toMatchObject([
    { amount: '77.00', status: 'held' },
    { amount: '5.00', status: 'completed' },
  ]);
});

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

test('clients are shown a collection account only once a second person has approved those very details', async () => {
  const client = await newClient(desk);
  const propose = async (accountNumber) =>
    (
      await put('treasury', 'account/collectionaccounts', {
        currencyCode: 'FJD',
        bankName: 'Suva Bank',
        accountName: 'Harbour',
        accountNumber,
        routingNumber: '',
        swiftCode: 'SUVAFJFJ',
      })
    ).data;
  const decide = (username, { id, proposal }, approve = true) =>
    put(username, `account/collectionaccounts/decision/${id}`, { proposalId: proposal.id, approve });
  const shown = async () => {
    const { data, code } = await client.admin.send('POST', 'payment/deposits', {
      currencyCode: 'FJD',
      amount: '5',
    });
    return code ?? data.payTo.accountNumber;
  };
  const [replaced, first] = [await propose('11110000'), await propose('22220000')];
  expect([
    (await decide('treasury', first)).code,
    (await decide('settlement', replaced)).code,
    await shown(),
  ]).toEqual(['accountEnteredByYou', 'changedSinceRead', 'noCollectionAccount']);
  await decide('settlement', first);
  const change = await propose('33330000');
  expect([change.allowedActions, await shown()]).toEqual([['edit', 'decline'], '22220000']);
  await decide('settlement', change, false);
  expect([(await decide('settlement2', change)).code, await shown()]).toEqual([
    'changedSinceRead',
    '22220000',
  ]);
});

describe('virtual accounts', () => {
  async function issue(account, details) {
    return put('admin', `account/virtualaccounts/${account.id}`, {
      bankName: 'Sandbox Bank',
      routingNumber: '',
      swiftCode: '',
      ...details,
    });
  }

  test("money sent to a client's number or PayID is the client's, whatever it quotes, until the account closes", async () => {
    const [client, other] = [await newClient(desk), await newClient(desk)];
    const account = await client.admin.post('account/fundings/virtualaccount', { kind: 'local' });
    expect((await client.admin.send('POST', 'account/fundings/virtualaccount', { kind: 'local' })).code).toBe(
      'virtualAccountExists',
    );
    const { payTo } = await announce(other, '1');
    expect((await issue(account, { routingNumber: '999001', accountNumber: payTo.accountNumber })).code).toBe(
      'accountNumberTaken',
    );
    await issue(account, { routingNumber: '999-001', accountNumber: '7001 0055' });
    for (const name of ['Upper', '.lead', 'two..dots', 'trail.'])
      expect((await client.admin.send('PUT', `account/fundings/payid/${account.id}`, { name })).status).toBe(
        400,
      );
    const { name, payId } = await client.admin.get(`company/companies/uniquepayid/${client.id}`);
    await client.admin.put(`account/fundings/payid/${account.id}`, { name });
    expect((await other.admin.get(`company/companies/uniquepayid/${other.id}`)).payId).toBe(
      'test.trading2@harbour.example',
    );
    expect((await announce(client, '2', { method: 'payId' })).payTo.payId).toBe(payId);

    await transferIn(desk, '1', {
      creditedTo: '999-001 70010055',
      reference: other.referenceNo,
      payerName: client.name,
    });
    await transferIn(desk, '2', { creditedTo: payId.toUpperCase(), payerName: client.name });
    await client.admin.put(`account/virtualaccounts/close/${account.id}`);
    await transferIn(desk, '4', { creditedTo: payId, reference: other.referenceNo });
    expect([await aud(client), await aud(other), (await newestLine()).amount]).toEqual([
      ['3.00', '0.00'],
      undefined,
      '4.00',
    ]);
  });

  test('only a trusted money-service business opens accounts for customers, and losing trust closes none', async () => {
    const client = await newClient(desk);
    const customer = await client.admin.post('company/customers', {
      type: 'company',
      name: 'Wattle Imports Pty Ltd',
      identifier: '004085616',
      natureOfBusiness: 'Imports',
      address: '1 Example Street',
      city: 'Sydney',
      postcode: '2000',
      countryCode: 'AU',
    });
    const open = (kind) =>
      client.admin.send('POST', 'account/fundings/customer', { customerId: customer.id, kind });
    expect((await open('iban')).code).toBe('notTrusted');
    await put('compliance', `account/fundings/msbtrust/${client.id}`, { trusted: true });
    const { data: account } = await open('iban');
    expect(
      (await issue(account, { accountNumber: 'DE89370400440532013001', swiftCode: 'WESRDE22' })).code,
    ).toBe('wrongAccountDetails');
    await issue(account, { accountNumber: 'DE89370400440532013000', swiftCode: 'WESRDE22' });
    await put('compliance', `account/fundings/msbtrust/${client.id}`, { trusted: false });
    expect((await open('gbpLocal')).code).toBe('notTrusted');
    await transferIn(desk, '90', { currencyCode: 'EUR', creditedTo: 'DE89 3704 0044 0532 0130 00' });
    expect(await client.admin.get('payment/deposits')).toMatchObject([
      { status: 'completed', customerName: 'Wattle Imports Pty Ltd' },
    ]);

    await creditByHand(client, '91');
    await transferIn(desk, '91', { creditedTo: 'DE89370400440532013000' });
    expect(await aud(client)).toEqual(['91.00', '0.00']);
  });
});

test('transactions give running balances, skip mere reservations, and arrive live', async () => {
  const client = await newClient(desk, { AUD: '1000' });
  const feed = await client.admin.follow('transactions', { currencyCode: 'AUD' });
  const conversion = await convert(client.admin, '300');
  await pay(client.admin, '100');
  await desk.settle();
  const rows = await client.admin.get('account/transactions?currencyCode=AUD&from=2026-06-16');
  expect(rows.map(({ kind, amount, balance }) => [kind, amount, balance])).toEqual([
    ['conversion', '-300.00', '700.00'],
    ['deposit', '1000.00', '1000.00'],
  ]);
  expect(rows[0].record).toEqual({
    kind: 'conversion',
    id: conversion.id,
    referenceNo: conversion.referenceNo,
  });
  expect(await feed.rows()).toEqual(expect.arrayContaining(rows));
  expect(await client.admin.get('account/transactions?to=2026-06-15')).toEqual([]);
  expect(await client.admin.get('account/transactions?currencyCode=AUD&to=2026-06-16')).toEqual(rows);
  expect(await client.admin.get('account/transactions?from=2026-06-17')).toEqual([]);
  expect(await client.admin.get('account/accounts/balance?currencyCode=JPY')).toMatchObject({
    available: '0',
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
    expect((await newestLine()).amount).not.toBe('1400.00');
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

test('with no bank connected, staff record how a refund ended', async () => {
  const client = await newClient(desk, { AUD: '80' });
  await desk.stop();
  await desk.open({ adapters: { bank: undefined } });
  const [deposit] = await depositsOf(client);
  async function approvedRefund() {
    const { data } = await as('sales', 'POST', `payment/deposits/refund/${deposit.id}`, {
      amount: '80',
      reason: 'Closing',
    });
    await put('settlement', `payment/refunds/account/${data.id}`, newAccount());
    await put('settlement2', `payment/refunds/approve/${data.id}`);
    await desk.advance(5000);
    return data.id;
  }
  const id = await approvedRefund();
  const sayFailed = (username) => put(username, `payment/refunds/outcome/${id}`, { outcome: 'failed' });
  expect((await sayFailed('settlement')).data.status).toBe('returnInitiated');
  expect([(await sayFailed('settlement')).code, await aud(client)]).toEqual([
    'needsAnotherPerson',
    ['0.00', '80.00'],
  ]);
  expect([(await sayFailed('settlement2')).data.status, await aud(client)]).toEqual([
    'failed',
    ['80.00', '0.00'],
  ]);
  await put('settlement2', `payment/refunds/outcome/${await approvedRefund()}`, { outcome: 'returned' });
  expect([await depositsOf(client), await aud(client)]).toMatchObject([
    [{ status: 'returned', refunded: '80.00' }],
    ['0.00', '0.00'],
  ]);
});
