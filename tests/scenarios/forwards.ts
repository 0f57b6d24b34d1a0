// Steps that the tests of forwards and amendments share. The market is AUDUSD 0.65000 / 0.65010 unless a test moves it.
import { Decimal } from '#shared/money/money';
import { convert } from '../support/business';

/** Three months from spot. */
export const FAR = '2026-09-18';

export const forward = (client, amount = '100000', changes = {}) =>
  convert(client, amount, { settlementDate: FAR, ...changes });

export const read = (caller, { id }) => caller.get(`trade/conversions/${id}`);

export const childrenOf = (caller, parent) =>
  Promise.all(parent.childConversions.map((child) => read(caller, child)));

export const previewPath = ({ id }, change) =>
  change === 'cancel'
    ? `trade/conversions/cancel/${id}`
    : `trade/conversions/rate/${id}?${new URLSearchParams(change)}`;

export const preview = (caller, conversion, change) => caller.get(previewPath(conversion, change));

/** The arguments of the call that accepts a preview. */
export function acceptance({ id, kind, conversionId }) {
  const calls = {
    split: ['POST', 'trade/conversions/split'],
    dateChange: ['PUT', `trade/conversions/${conversionId}`],
    cancel: ['PUT', `trade/conversions/cancel/${conversionId}`],
  };
  return [...calls[kind], { previewId: id }];
}

export const accept = (caller, offer) => caller.ok(...acceptance(offer));

export const amend = async (caller, conversion, change) =>
  accept(caller, await preview(caller, conversion, change));

export async function walletOf(client, currency = 'AUD') {
  return (await client.get('account/accounts/balances')).find((row) => row.currencyCode === currency);
}

export const sum = (...amounts) =>
  amounts.reduce((total, amount) => total.plus(amount), Decimal(0)).toFixed(2);
export const less = (one, other) => Decimal(one).minus(other).toFixed(2);
