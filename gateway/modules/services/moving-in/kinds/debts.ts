import { z } from 'zod';
import { amount, checkDecimals, currencyCode, optionalText } from '#shared/contract/fields';
import { describeMoney, least, money, parseMoney } from '#shared/money/money';
import { collect } from '../../../money/funding/index.js';
import { availableMinor, house } from '../../../money/ledger/index.js';
import type { Kind } from './kind.js';

const debt = z
  .object({ currencyCode, amount, reference: optionalText(100) })
  .superRefine((given, context) => checkDecimals(context, 'amount', given.amount, given.currencyCode));

/** The old system has already counted it as earned or paid out, so it is part of the house's opening capital. */
export const debts: Kind = async ({ context, values, companyId, claimed, parse }) => {
  const given = parse(debt, values);
  if (!given || companyId === '') return undefined;
  const owed = parseMoney(given.amount, given.currencyCode);
  const wallet = `${companyId} ${owed.currency}`;
  const before = claimed.get(wallet) ?? 0n;
  const paid = least(owed.minor, (await availableMinor(context, companyId, owed.currency)) - before);
  claimed.set(wallet, before + paid);
  return {
    key: `${wallet} ${given.reference.toUpperCase()}`,
    amount: owed,
    warning:
      paid > 0n ? `The wallet pays ${describeMoney(money(owed.currency, paid))} of this at once` : undefined,
    async bringIn(command, cause) {
      await collect(command, { ...cause, step: 'debt' }, { companyId, amount: owed, to: house('capital') });
      return companyId;
    },
  };
};
