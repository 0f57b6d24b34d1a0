import { describe, expect, test } from 'vitest';
import { newClient } from '../../support/business';
import { useDesk } from '../../support/desk';
import { transferIn } from '../../support/money-in';
import { moneyInSteps } from './money-in-steps';

const desk = useDesk();
const { put, announce, aud, newestLine, creditByHand } = moneyInSteps(desk);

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
