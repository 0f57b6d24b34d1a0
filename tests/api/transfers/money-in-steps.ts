import { balancesOf } from '../../support/business';

/** What staff and clients do about money in, on one desk. */
export function moneyInSteps(desk) {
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

  return { as, put, announce, aud, setStatus, get, depositsOf, newestLine, bankHolds, creditByHand };
}
