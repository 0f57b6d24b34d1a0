// What the rest of the platform takes from a form's answers. It relies on the keys that every shipped form uses.
import anyAscii from 'any-ascii';
import { amlProfileInput } from '#shared/modules/compliance/due-diligence/profile';
import { IDENTIFICATION_TYPES } from '#shared/modules/parties/clients/contract';
import { compact } from '#shared/identifiers/check';
import {
  sectionsOf,
  type Answers,
  type Choice,
  type Contents,
  type FormSchema,
} from '#shared/modules/compliance/onboarding/form';
import type { Party } from '#shared/modules/compliance/screening/party';

interface Filled {
  readonly form: FormSchema;
  readonly contents: Contents;
}

const textOf = (record: Answers | undefined, key: string) =>
  typeof record?.[key] === 'string' && record[key] ? record[key] : undefined;
const listOf = (record: Answers | undefined, key: string) =>
  Array.isArray(record?.[key]) ? record[key] : [];
const fullName = (record: Answers | undefined) =>
  [textOf(record, 'givenNames'), textOf(record, 'familyName')].filter(Boolean).join(' ');
const isBusiness = ({ form }: Filled) => form.schemaType === 'enterprise';

export function nameOf(filled: Filled): string {
  const { company, contact } = filled.contents;
  return isBusiness(filled) ? (textOf(company?.[0], 'legalName') ?? '') : fullName(contact?.[0]);
}

export const emailOf = ({ contents }: Filled) => textOf(contents.contact?.[0], 'email')?.toLowerCase();

const LEGAL_FORMS = /\b(the|and|pty|proprietary|ltd|limited|co|company|inc)\b/g;

/** The same however the name is spelt out. People share names, so a person's has their date of birth too. */
export function barKeyOf(filled: Filled): string {
  const name = anyAscii(nameOf(filled))
    .toLowerCase()
    .replace(/\./g, '')
    .replace(LEGAL_FORMS, '')
    .replace(/[^a-z\d]/g, '');
  return isBusiness(filled) ? name : `${name} ${textOf(filled.contents.contact?.[0], 'dateOfBirth') ?? ''}`;
}

export function profileOf({ contents }: Filled) {
  const [company, address, contact] = [contents.company?.[0], contents.address?.[0], contents.contact?.[0]];
  const number = (key: string) => compact(textOf(company, key) ?? '') || undefined;
  return {
    tradeName: textOf(company, 'tradeName'),
    businessType: textOf(company, 'businessType'),
    incorporationDate: textOf(company, 'incorporationDate'),
    companyNumber: number('companyNumber'),
    businessNumber: number('businessNumber'),
    website: textOf(company, 'website'),
    businessPhone: textOf(contact, 'phone')?.replace(/[\s()-]/g, ''),
    contactEmail: textOf(contact, 'email'),
    address: textOf(address, 'street'),
    city: textOf(address, 'city'),
    state: textOf(address, 'state'),
    postcode: textOf(address, 'postcode'),
  };
}

function identificationsIn(record: Answers | undefined) {
  const type = IDENTIFICATION_TYPES.find((each) => each === record?.idType);
  const [number, issueCountryCode] = [textOf(record, 'idNumber'), textOf(record, 'idCountry')];
  return type && number && issueCountryCode
    ? [{ type, number, issueCountryCode, expiryDate: textOf(record, 'idExpiry') }]
    : [];
}

function ownerFrom(record: Answers) {
  return {
    name: fullName(record),
    dateOfBirth: textOf(record, 'dateOfBirth'),
    countryCode: textOf(record, 'residence'),
    address: textOf(record, 'homeAddress'),
    ownershipPercent: textOf(record, 'share'),
    isDirector: listOf(record, 'roles').includes('director'),
    identifications: identificationsIn(record),
  };
}

/** The main contact comes first. When they are also an owner, they are one person. */
export function contactsOf(filled: Filled) {
  const { contact: [record] = [], owners = [], identity } = filled.contents;
  const { businessPhone: phone, contactEmail: email } = profileOf(filled);
  const own = owners.find((owner) => fullName(owner).toLowerCase() === fullName(record).toLowerCase());
  const details = own ?? {
    ...record,
    ...identity?.[0],
    residence: isBusiness(filled) ? undefined : filled.form.countryCode,
  };
  const main = {
    ...ownerFrom(details),
    email,
    phone,
    jobTitle: textOf(record, 'jobTitle'),
    isAuthorised: true,
  };
  return [main, ...owners.filter((owner) => owner !== own).map(ownerFrom)];
}

export function partiesOf(filled: Filled): Party[] {
  const people = contactsOf(filled).map(
    ({ name, dateOfBirth, countryCode, ownershipPercent, identifications }): Party => ({
      role: !isBusiness(filled) ? 'applicant' : ownershipPercent ? 'owner' : 'contact',
      name,
      countryCode,
      birthDate: dateOfBirth,
      idNumber: identifications[0]?.number,
    }),
  );
  if (!isBusiness(filled)) return people;
  const { tradeName, businessNumber: idNumber } = profileOf(filled);
  const names = tradeName ? [nameOf(filled), tradeName] : [nameOf(filled)];
  return [
    ...names.map((name): Party => ({
      role: 'applicant',
      name,
      countryCode: filled.form.countryCode,
      idNumber,
    })),
    ...people,
  ];
}

function labelsAlong(options: readonly Choice[] | undefined, [first, ...rest]: readonly string[]): string[] {
  const chosen = options?.find(({ value }) => value === first);
  return chosen ? [chosen.label['en-AU'], ...labelsAlong(chosen.children, rest)] : [];
}

/** A draft's answers may be unfit, and then suggest nothing. */
export function declaredProfileOf({ form, contents }: Filled) {
  const use = contents.use?.[0];
  const cascader = sectionsOf(form)
    .flatMap((section) => section.schema)
    .find(({ key }) => key === 'industry' || key === 'occupation');
  const path = [...listOf(contents.company?.[0], 'industry'), ...listOf(contents.contact?.[0], 'occupation')];
  const declared = {
    industry: labelsAlong(cascader?.options, path).slice(1).join(': '),
    paymentCycle: textOf(use, 'paymentCycle'),
    expectedMonthlyVolume: textOf(use, 'monthlyVolume'),
    expectedCountries: listOf(use, 'countries'),
  };
  return amlProfileInput.omit({ riskRating: true }).safeParse(declared).data ?? {};
}
