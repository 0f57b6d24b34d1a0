import { randomInt, randomUUID } from 'node:crypto';
import { createCompany } from '#gateway/modules/parties/clients/index';
import { newClient, newUser, pay } from './business';
import { decideOn } from './money-in';
import { fileChannel } from './payments';

/** The demo's watchlist has him. */
export const LISTED = { type: 'individual', name: 'Tomas Verano' };

/** A firm's name that resembles no other. */
export function newName() {
  const word = () =>
    Array.from({ length: 4 }, () => 'bdgklmnrstvz'[randomInt(12)] + 'aeiou'[randomInt(5)]).join('');
  return `${word()} ${word()} Ltd`.replace(/\b\w/g, (letter) => letter.toUpperCase());
}

export async function addToWatchlist(desk, name) {
  await (await desk.as('compliance')).post('compliance/watchlist', { name, entityType: 'organisation' });
  await desk.settle();
}

/** As compliance sees it. */
export async function trueView(desk, kind, { id }) {
  await desk.settle();
  return (await desk.as('compliance')).get(`payment/${kind}/${id}`);
}

/** The latest first. */
export async function ticketsOn(desk, { id }) {
  await desk.settle();
  const tickets = await (await desk.as('compliance')).get(`compliance/alerts?subjectId=${id}`);
  return tickets.filter(({ queue }) => queue !== 'retrospective');
}

export async function tryDeciding(desk, subject, action) {
  const [{ id }] = await ticketsOn(desk, subject);
  return (await desk.as('compliance')).send('PUT', `compliance/alerts/handle/${id}`, {
    action,
    comment: 'Checked',
  });
}

export async function release(desk, subject) {
  for (const officer of ['compliance', 'admin']) await decideOn(desk, subject, 'release', officer);
}

/** A new client pays the listed person at this account, and compliance confirms the match. */
export async function confirmAccount(desk, account) {
  const client = await newClient(desk, { [account.currencyCode ?? 'AUD']: '500' });
  const payment = await pay(client.admin, '10', { payee: { ...LISTED, ...account } });
  await desk.settle();
  await decideOn(desk, payment, 'freeze');
  return { client, payment };
}

export async function newIndividual(desk, name) {
  const company = await desk.run((context) =>
    createCompany(context, { name, category: 'individual', countryCode: 'AU' }),
  );
  return { ...company, admin: await newUser(desk, 'Individual', company.id) };
}

/** Gives the client a channel of its own, with this delivery. */
export async function ownChannel(desk, client, delivery) {
  const officer = await desk.as('settlement');
  const channel = await officer.post('tenant/globalconfigs/channels', {
    ...fileChannel({ name: 'Harbour Client Money', accountNumber: '55201101', bic: 'SBOXAU20' }),
    name: randomUUID(),
    delivery,
  });
  await officer.post(`company/settings/channel/${client.id}`, {
    channelIds: [channel.id],
    blockedChannelIds: [],
    audMethod: null,
  });
  return channel;
}

/** A deposit that two staff members credit by hand, before the bank has named its payer. */
export async function creditByHand(desk, client, amount, payerName?) {
  const deposit = await client.admin.post('payment/deposits', { currencyCode: 'AUD', amount });
  for (const username of ['settlement', 'settlement2'])
    await (
      await desk.as(username)
    ).put(`payment/deposits/confirm/${deposit.id}`, { payerName, separateMoney: true });
  return deposit;
}

export const trueStatusOf = async (desk, payment) => (await trueView(desk, 'payments', payment)).status;

export const trueDepositsOf = async (desk, { id }) =>
  (await desk.as('compliance')).get(`payment/deposits?companyId=${id}`);
