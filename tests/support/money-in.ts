import { randomInt } from 'node:crypto';
import { decideAlert } from '#shared/modules/compliance/monitoring/contract';

export const newAccount = () => ({ bankCode: '062000', accountNumber: String(randomInt(1e7, 1e8)) });

/** The sandbox bank reports a transfer, with whatever details the test gives. */
export async function transferIn(desk, amount, { from = undefined, ...details } = {}) {
  await (
    await desk.as('admin')
  ).post('demo/bank/credits', {
    currencyCode: 'AUD',
    amount,
    payerName: 'A Payer',
    reference: '',
    payerBankCode: from?.bankCode,
    payerAccountNumber: from?.accountNumber,
    ...details,
  });
  await desk.advance(0);
}

export async function applyForAccount(caller, changes = {}) {
  const { termsVersion } = await caller.get('account/fundings/directdebit');
  return caller.send('POST', 'account/fundings', {
    countryCode: 'AU',
    currencyCode: 'AUD',
    bankName: 'Coastal Mutual',
    accountName: 'Test Trading',
    acceptedTermsVersion: termsVersion,
    ...newAccount(),
    ...changes,
  });
}

/** An enabled mandate. The reply has the account's full number. */
export async function newMandate(desk, client, limit = '0') {
  const {
    data: { id },
  } = await applyForAccount(client.admin, { directDebit: true });
  const compliance = await desk.as('compliance');
  await compliance.put(`account/fundings/verify/${id}`);
  for (const staff of [compliance, await desk.as('treasury')])
    await staff.put(`account/fundings/earlyrelease/${id}`, { limit });
  return compliance.put(`account/fundings/enable/${id}`);
}

/** An account that the client is expected to pay from. */
export async function whitelisted(desk, client) {
  const account = newAccount();
  await (
    await desk.as('compliance')
  ).post('company/accountwhitelists', { companyId: client.id, accountName: 'A Payer', ...account });
  return account;
}

export async function decideOn(desk, subject, action, username = 'compliance') {
  const [{ id }] = await desk.query(
    `select id from alerts where subject_id = '${subject.id}' order by seq desc limit 1`,
  );
  await (
    await desk.as(username)
  ).ok(decideAlert.method, decideAlert.path.replace('{id}', id), { action, comment: 'Checked the papers' });
  await desk.settle();
}
