import { describe, expect, test } from 'vitest';
import { DEPOSIT_STATUSES_SEEN } from '#shared/modules/transfers/deposits/contract';
import { amend } from '../../scenarios/forwards';
import { bankCredit, convert, newClient, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { expectFiltersAgree } from '../../support/filters';
import { moneyInSteps } from './money-in-steps';

const desk = useDesk();
const { as, put, announce, aud, setStatus } = moneyInSteps(desk);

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
