import { randomUUID } from 'node:crypto';
import type { BeneficiaryDetails } from '#shared/modules/transfers/beneficiaries/contract';
import { maskAccountNumber } from '#shared/modules/transfers/beneficiaries/masking';
import { namesOf } from './address-book.js';
import { paysSameAccount, UNCHECKED, type Beneficiary, type Details, type DetailsChange } from './store.js';

/** What was given, as it is stored. */
export function detailsFrom(given: BeneficiaryDetails): Details {
  const { type, method = 'bankAccount', name, countryCode, accountNumber, identificationType } = given;
  const { address = '', city = '', state = '', postcode = '', bankName = '', email = '' } = given;
  const hasCodes = method === 'bankAccount';
  return {
    ...{ type, method, name, countryCode, address, city, state, postcode, bankName, accountNumber, email },
    nickname: given.nickname || null,
    currency: given.currencyCode,
    identificationType: identificationType ?? null,
    identificationNumber: (identificationType && given.identificationNumber) || '',
    identificationCountryCode: (identificationType && given.identificationCountryCode) || null,
    bankCode: (hasCodes && given.bankCode) || '',
    branchCode: (hasCodes && given.branchCode) || '',
  };
}

export const asInput = (details: Details): BeneficiaryDetails => ({
  ...details,
  nickname: details.nickname ?? '',
  currencyCode: details.currency,
});

/** Without anything else that the record holds. */
export const detailsOf = (details: Details) => detailsFrom(asInput(details));

export function shown(details: Details, mask: (number: string) => string = maskAccountNumber) {
  return {
    ...details,
    currencyCode: details.currency,
    accountNumber: mask(details.accountNumber),
    identificationNumber: details.identificationNumber && mask(details.identificationNumber),
  };
}

export function changeFrom(
  previous: Pick<Details, 'name' | 'bankName' | 'bankCode' | 'accountNumber'>,
  by: string,
  at: Date,
): DetailsChange {
  return {
    id: randomUUID(),
    at: at.toISOString(),
    by,
    previousName: previous.name,
    previousAccount: [previous.bankName, previous.bankCode, maskAccountNumber(previous.accountNumber)]
      .filter(Boolean)
      .join(' '),
  };
}

/** All that changes when these details come into force. `resembles` is another beneficiary for which it could now be taken. */
export function inForce(
  before: Beneficiary,
  details: Details,
  { by, at, resembles }: { by: string; at: Date; resembles: Details | null | undefined },
): Partial<Beneficiary> {
  const isSame = paysSameAccount(before, details);
  const previous = isSame || before.awaitsApproval ? resembles : before;
  const names = before.awaitsApproval ? [] : namesOf(before);
  return {
    ...details,
    ...(isSame ? {} : UNCHECKED),
    awaitsApproval: false,
    formerNames: names.filter((name) => name !== details.name && name !== details.nickname),
    lastChange: previous ? changeFrom(previous, by, at) : before.lastChange,
  };
}
