import { expect, test } from 'vitest';
import { authoriseAndSend, balancesOf, convert, IN_THE_US, newClient, pay } from '../support/business';
import { useDesk } from '../support/desk';

const desk = useDesk();

test('a deposit that two people confirm settles the conversion, whose proceeds make the bound payment', async () => {
  const { admin } = await newClient(desk);
  const [first, second] = [await desk.as('settlement'), await desk.as('settlement2')];
  const queue = await first.follow('payments', { status: ['awaitingAuthorisation'] });

  const conversion = await convert(admin, '10000', { settlementType: 'wireTransfer' });
  expect(conversion).toMatchObject({
    status: 'processing',
    exchangeRate: '0.64675',
    buyAmount: '6467.50',
    settlementDate: '2026-06-18',
  });
  const payment = await pay(admin, '6000', { payee: IN_THE_US, conversionId: conversion.id });
  const watched = await admin.follow('payments', { id: payment.id });
  const deposit = await admin.post('payment/deposits', { currencyCode: 'AUD', amount: '10000' });

  await first.put(`payment/deposits/confirm/${deposit.id}`);
  await desk.settle();
  expect(await balancesOf(admin)).toEqual({});
  expect(await queue.rows()).toEqual([]);

  await second.put(`payment/deposits/confirm/${deposit.id}`);
  await desk.settle();
  expect(await admin.get(`trade/conversions/${conversion.id}`)).toMatchObject({ status: 'completed' });
  expect(await balancesOf(admin)).toEqual({ AUD: ['0.00', '0.00'], USD: ['457.50', '6010.00'] });
  expect(await queue.rows()).toMatchObject([
    { id: payment.id, allowedActions: expect.arrayContaining(['authorise']) },
  ]);

  await authoriseAndSend(desk, payment);
  expect(await queue.rows()).toEqual([]);
  expect(await balancesOf(admin)).toEqual({ AUD: ['0.00', '0.00'], USD: ['457.50', '0.00'] });

  const [seen] = await watched.rows();
  expect(seen.status).toBe('completed');
  expect(seen.timeline.map((entry) => entry.step)).toEqual([
    'created',
    'funded',
    'released',
    'sentToBank',
    'completed',
  ]);

  const { houseBalances } = await (await desk.as('admin')).get('report/ledger/verify');
  expect(houseBalances).toEqual([
    { account: 'bank', currencyCode: 'AUD', balance: '-10000.00' },
    { account: 'bank', currencyCode: 'USD', balance: '6000.00' },
    { account: 'feeRevenue', currencyCode: 'USD', balance: '10.00' },
    { account: 'position', currencyCode: 'AUD', balance: '10000.00' },
    { account: 'position', currencyCode: 'USD', balance: '-6500.00' },
    { account: 'spreadRevenue', currencyCode: 'USD', balance: '32.50' },
  ]);
});
