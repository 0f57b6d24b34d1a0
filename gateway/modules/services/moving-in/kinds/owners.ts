import { contactDetails, identificationDetails } from '#shared/modules/parties/clients/contacts';
import { Decimal } from '#shared/money/money';
import { nameKeyOf } from '#shared/text/fold';
import { addContact, addIdentification, contactsOf } from '../../../parties/clients/index.js';
import { choiceIn, countryIn, filledIn, isTicked } from './cells.js';
import type { Kind, RowCheck } from './kind.js';

const DOCUMENTS = {
  passport: /passport|护照/i,
  driverLicence: /driv|licen[cs]e|驾/i,
  nationalId: /national|identity card|id card|hkid|身份证/i,
  residencePermit: /residen|居留/i,
  other: /^other$/i,
};
const WHOLE = 100_00n;
const hundredthsOf = (percent?: string | null) =>
  BigInt(
    Decimal(percent ?? '0')
      .times(100)
      .toFixed(0),
  );

function documentIn(row: RowCheck) {
  const { type, number, issueCountryCode, expiryDate } = row.values;
  if (!type && !number && !issueCountryCode && !expiryDate) return undefined;
  const words = 'Write Passport, Driver licence, National ID, Residence permit or Other';
  return row.parse(identificationDetails, {
    ...filledIn(row.values),
    type: choiceIn(row, 'type', DOCUMENTS, words) ?? row.refuse('type', words),
    issueCountryCode: countryIn(row, 'issueCountryCode'),
  });
}

/** Owners, directors and contacts. An individual's own row gives their birth date and identity document. */
export const owners: Kind = async (row) => {
  const { context, values, companyId, today, claimed, refuse } = row;
  const document = documentIn(row);
  const person = row.parse(contactDetails, {
    ...filledIn(values),
    countryCode: countryIn(row, 'countryCode'),
    isDirector: isTicked(row, 'isDirector'),
    isAuthorised: isTicked(row, 'isAuthorised'),
  });
  if (!person || companyId === '') return undefined;
  if ((person.dateOfBirth ?? '') > today) return refuse('dateOfBirth', 'This is still to come');
  const keyOf = ({ name, dateOfBirth }: typeof person) => [companyId, nameKeyOf(name), dateOfBirth].join(' ');
  const known = await contactsOf(context, companyId);
  if (known.some((contact) => keyOf(contact) === keyOf(person)))
    return refuse('name', 'The client already has this contact');

  const share = hundredthsOf(person.ownershipPercent);
  const taken =
    claimed.get(companyId) ?? known.reduce((sum, each) => sum + hundredthsOf(each.ownershipPercent), 0n);
  if (taken + share > WHOLE)
    return refuse('ownershipPercent', "The client's owners would hold more than 100%");
  claimed.set(companyId, taken + share);
  return {
    key: keyOf(person),
    warning:
      share > 0n && share <= 100n
        ? `The share is read as ${person.ownershipPercent}%. Write 25 for a quarter`
        : undefined,
    async bringIn(command) {
      const { id: contactId } = await addContact(command, { ...person, companyId });
      if (document) await addIdentification(command, { ...document, contactId });
      return companyId;
    },
  };
};
