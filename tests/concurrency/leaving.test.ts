// Compliance decides while money is on its way out, in the moment between choosing it and locking it.
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { authoriseAndSend, newClient, pay } from '../support/business';
import { LISTED, ownChannel, trueStatusOf } from '../support/compliance';
import { onPostgres } from '../support/databases';
import { useDesk } from '../support/desk';
import { newAccount, newMandate, transferIn } from '../support/money-in';
import { act } from '../support/payments';

const desk = useDesk();
const move = async (verb, { id }) =>
  (await desk.as('compliance')).put(`company/companies/${verb}/${id}`, { reason: 'Enquiry' });

/** Another client's payment to the listed person at this account. Gives the call that confirms the match. */
async function matchAt(account) {
  const payment = await pay((await newClient(desk, { AUD: '1' })).admin, '1', {
    payee: { ...LISTED, ...account },
  });
  await desk.settle();
  const officer = await desk.as('compliance');
  const [{ id }] = await officer.get(`compliance/alerts?subjectId=${payment.id}`);
  return () => officer.put(`compliance/alerts/handle/${id}`, { action: 'freeze', comment: 'It is him' });
}

describe.runIf(onPostgres)('while a command waits for the lock', () => {
  /** Holds the company's lock until `release`. Requests get it in the order in which they queue. */
  async function holdLock({ id }) {
    const holder = new pg.Client(desk.stored.location.url);
    await holder.connect();
    onTestFinished(() => holder.end());
    await holder.query(`begin; select pg_advisory_xact_lock(hashtextextended('${id}', 0))`);
    const waiting = async () =>
      (
        await desk.query(`select count(*)::int from pg_locks where locktype = 'advisory' and not granted
        and database = (select oid from pg_database where datname = current_database())`)
      )[0].count;
    return {
      queued: (count) => expect.poll(waiting, { timeout: 60_000 }).toBe(count),
      release: () => holder.query('commit'),
    };
  }

  const WAYS = {
    async 'a bank file'(client, account, officer) {
      const { id: channelId } = await ownChannel(desk, client, 'pain.001.001.09');
      await authoriseAndSend(desk, await pay(client.admin, '10', { payee: account }));
      return () => officer.send('POST', 'payment/bankfiles', { channelId });
    },
    async 'keying in'(client, account, officer) {
      await ownChannel(desk, client, 'manual');
      const payment = await pay(client.admin, '10', { payee: account });
      await authoriseAndSend(desk, payment);
      return () => act(officer, 'keyin', payment);
    },
    async 'a refund'(client, from, officer) {
      await transferIn(desk, '33', { reference: client.referenceNo, payerName: client.name, from });
      const [deposit] = await client.admin.get('payment/deposits');
      const { id } = await (
        await desk.as('sales')
      ).post(`payment/deposits/refund/${deposit.id}`, { amount: '3', reason: 'Too much' });
      await desk.settle();
      return () => officer.send('PUT', `payment/refunds/approve/${id}`, {});
    },
    async 'a debit file'(client, _, officer) {
      await client.admin.post('payment/deposits', {
        currencyCode: 'AUD',
        amount: '5',
        method: 'directDebit',
      });
      return () => officer.send('POST', 'payment/debitfiles', {});
    },
  };

  describe.each([
    ['a bank file', 'nothingToFile', 'nothingToFile'],
    ['keying in', 'wrongStatus', 'wrongStatus'],
    ['a refund', 'companyNotActive', 'underReview'],
    ['a debit file', 'nothingToCollect', 'nothingToCollect'],
  ])('%s is refused', (way, whenFrozen, whenStopped) => {
    async function prepare() {
      const client = await newClient(desk, { AUD: '100' });
      const { bankCode, accountNumber } = await newMandate(desk, client);
      const account = { bankCode, accountNumber };
      return { client, account, send: await WAYS[way](client, account, await desk.as('settlement')) };
    }

    test('if the client is frozen first', async () => {
      const { client, send } = await prepare();
      const lock = await holdLock(client);
      const frozen = move('freeze', client);
      await lock.queued(1);
      const sent = send();
      await lock.queued(2);
      await lock.release();
      await frozen;
      expect((await sent).code).toBe(whenFrozen);
    });

    test("if the account is confirmed on another client's ticket", async () => {
      const { client, account, send } = await prepare();
      const confirm = await matchAt(account);
      const lock = await holdLock(client);
      const sent = send();
      await lock.queued(1);
      await confirm();
      await lock.release();
      expect((await sent).code).toBe(whenStopped);
    });
  });
});

describe('while the connected bank is asked about an earlier attempt', () => {
  function duringEnquiry(decide) {
    const { bank } = desk.sandbox;
    const enquire = bank.enquire.bind(bank);
    const spy = vi.spyOn(bank, 'enquire').mockImplementationOnce(async (...asked) => {
      await decide();
      return enquire(...asked);
    });
    onTestFinished(() => spy.mockRestore());
  }

  test('a freeze keeps the payment back, until it is lifted', async () => {
    const client = await newClient(desk, { AUD: '100' });
    const payment = await pay(client.admin, '10', { payee: newAccount() });
    duringEnquiry(() => move('freeze', client));
    await authoriseAndSend(desk, payment);
    expect(await trueStatusOf(desk, payment)).toBe('sending');
    await move('unfreeze', client);
    expect(await trueStatusOf(desk, payment)).toBe('sentToBank');
  });

  test('a confirmed match keeps the payment back', async () => {
    const [{ admin }, account] = [await newClient(desk, { AUD: '100' }), newAccount()];
    const payment = await pay(admin, '10', { payee: account });
    duringEnquiry(await matchAt(account));
    await authoriseAndSend(desk, payment);
    expect(await trueStatusOf(desk, payment)).toBe('sending');
  });

  test('a freeze keeps an approved refund back, until it is lifted', async () => {
    const [client, officer] = [await newClient(desk), await desk.as('settlement')];
    await transferIn(desk, '34', {
      reference: client.referenceNo,
      payerName: client.name,
      from: newAccount(),
    });
    const [deposit] = await client.admin.get('payment/deposits');
    const { id } = await (
      await desk.as('sales')
    ).post(`payment/deposits/refund/${deposit.id}`, { amount: '34', reason: 'In error' });
    const lastStep = async () => {
      await desk.settle();
      return (await officer.get(`payment/refunds?id=${id}`))[0].timeline.at(-1).step;
    };
    duringEnquiry(() => move('freeze', client));
    await officer.put(`payment/refunds/approve/${id}`);
    expect(await lastStep()).toBe('approved');
    await move('unfreeze', client);
    expect(await lastStep()).toBe('sent');
  });
});
