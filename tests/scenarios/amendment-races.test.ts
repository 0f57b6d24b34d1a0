// The embedded database runs one command at a time, so these race in earnest only on PostgreSQL.
import { expect, test } from 'vitest';
import { bankCredit, convert, newClient } from '../support/business';
import { useDesk } from '../support/desk';
import { acceptance, forward, preview, read, sum, walletOf } from './forwards';

const desk = useDesk();

test('of several previews of one conversion accepted at once, exactly one is carried out', async () => {
  const { admin } = await newClient(desk, { AUD: '20000' });
  const deal = await forward(admin);
  const offers = [];
  for (const change of ['cancel', { amount: '1000' }, { settlementDate: '2026-09-01' }])
    offers.push(await preview(admin, deal, change));
  const replies = await Promise.all([...offers, ...offers].map((offer) => admin.send(...acceptance(offer))));
  expect(replies.map((reply) => reply.status).sort()).toEqual([200, 409, 409, 409, 409, 409]);
});

test('rollovers accepted at once cannot share the low-risk band', async () => {
  const { admin } = await newClient(desk, { AUD: '20000' });
  const deals = [await forward(admin), await forward(admin)];
  desk.tick('AUDUSD', '0.70000', '0.70010');
  const offers = await Promise.all(
    deals.map((deal) => preview(admin, deal, { settlementDate: '2026-10-02' })),
  );
  expect(offers.map((offer) => offer.waitsFor)).toEqual([[], []]);
  const replies = await Promise.all(offers.map((offer) => admin.ok(...acceptance(offer))));
  expect(replies.map((reply) => reply.status).sort()).toEqual(['amended', 'processing']);
  desk.resetRates();
});

test('money that arrives as its conversion is cancelled either settles it or lands in the wallet', async () => {
  const client = await newClient(desk, { AUD: '100' });
  const deal = await convert(client.admin, '1000', { settlementType: 'wireTransfer' });
  const offer = await preview(client.admin, deal, 'cancel');
  await Promise.all([bankCredit(desk, client.referenceNo, '1000'), client.admin.send(...acceptance(offer))]);
  await desk.settle();

  const { status } = await read(client.admin, deal);
  const { available, reserved } = await walletOf(client.admin);
  expect([status, sum(available, status === 'cancelled' ? offer.total : '1000'), reserved]).toEqual([
    expect.stringMatching(/cancelled|completed/),
    '1100.00',
    '0.00',
  ]);
});
