import { compact } from '#shared/identifiers/check';
import type { Party } from '#shared/modules/compliance/screening/party';
import { isBic } from './matcher/identity.js';

/** A branch is its bank, as in `Karsovia Bank, Lima Branch` or `Karsovia Bank Lima Branch`. */
const BRANCH =
  /(?:\s*[,(]|\s-\s)[^,(]*\b(?:branch|office)\b.*|\s(?:\S+\s)?(?:sub-?)?branch$|(?<=银行|銀行).*[分支]行$/i;

/** The bank of a payee or a payer, as a party of its own, if its name or its BIC is known. */
export function bankOf({ role, bankName, account }: Party): Party | undefined {
  const code = compact(account?.bankCode ?? '');
  const idNumber = isBic(code) ? code.replace(/(?<=^\w{8})XXX$/, '') : null;
  const name = bankName?.replace(BRANCH, '').trim() || idNumber;
  if (role === 'bank' || !name) return undefined;
  return {
    role: 'bank',
    name,
    idNumber,
    countryCode: idNumber?.slice(4, 6) ?? account?.countryCode,
    account,
  };
}
