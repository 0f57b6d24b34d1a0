// What a report says of a transfer beside its amount. A detail that is not known is empty.
import { z } from 'zod';
import { countryCode, date, historicDate, optionalText } from '../../../contract/fields.js';
import { IDENTIFICATION_TYPES } from '../../parties/clients/contract.js';

export const ROLES = ['payer', 'payee'] as const;
export type Role = (typeof ROLES)[number];

const line = optionalText(200);
const orBlank = <Schema extends z.ZodType<string, string>>(schema: Schema) =>
  z.union([schema, z.literal('')]);
const country = orBlank(countryCode);

/** `address` and `bank` are whole: they end in the city, state and postcode, and in the bank's code. */
const PARTY = {
  name: [line, 'name'],
  type: [z.enum(['individual', 'organisation', '']), 'type'],
  address: [optionalText(500), 'address'],
  city: [line, 'city'],
  state: [line, 'state'],
  postcode: [line, 'postcode'],
  country: [country, 'country'],
  birthDate: [orBlank(historicDate), 'birth date'],
  idType: [z.enum([...IDENTIFICATION_TYPES, '']), 'ID type'],
  idNumber: [line, 'ID number'],
  idCountry: [country, 'ID country'],
  businessNumber: [line, 'business number'],
  occupation: [line, 'occupation or business'],
  phone: [line, 'phone'],
  email: [line, 'e-mail'],
  account: [line, 'account'],
  bank: [line, 'bank'],
  bankCode: [line, 'bank code'],
  bankAddress: [line, 'bank address'],
  bankCity: [line, 'bank city'],
  bankCountry: [country, 'bank country'],
} as const;
export type PartyPart = keyof typeof PARTY;
export type Party = Record<PartyPart, string>;
export const PARTY_PARTS = Object.keys(PARTY) as PartyPart[];

/** The intermediary is abroad: it sent an incoming instruction for the payer's bank, or took an outgoing one for the payee's. */
const OF_TRANSFER = {
  purpose: [line, 'Purpose'],
  acceptedOn: [orBlank(date), 'Accepted from the payer on'],
  availableOn: [orBlank(date), 'Available to the payee on'],
  originalAmount: [line, 'Amount as sent'],
  intermediaryName: [line, "Intermediary's name"],
  intermediaryAddress: [line, "Intermediary's address"],
  intermediaryCity: [line, "Intermediary's city"],
  intermediaryCountry: [country, "Intermediary's country"],
  payerIdentifier: [line, "Payer's ID or birth date"],
} as const;

export type DetailField = `${Role}${Capitalize<PartyPart>}` | keyof typeof OF_TRANSFER;
export type TransferDetails = Record<DetailField, string>;

export const fieldOf = (role: Role, part: PartyPart) =>
  `${role}${part.charAt(0).toUpperCase()}${part.slice(1)}` as DetailField;

type Field = readonly [DetailField, z.ZodType<string, string>, name: string];
const fieldsOf = (role: Role, whose: string) =>
  PARTY_PARTS.map((part): Field => [fieldOf(role, part), PARTY[part][0], `${whose} ${PARTY[part][1]}`]);
const GROUPS = {
  Payer: fieldsOf('payer', "Payer's"),
  Payee: fieldsOf('payee', "Payee's"),
  Instruction: Object.entries(OF_TRANSFER).map(([field, [schema, name]]): Field => [
    field as DetailField,
    schema,
    name,
  ]),
};
const FIELDS = Object.values(GROUPS).flat();
const byField = <Value>(valueOf: (field: Field) => Value) =>
  Object.fromEntries(FIELDS.map((field) => [field[0], valueOf(field)])) as Record<DetailField, Value>;

export const DETAIL_GROUPS = Object.entries(GROUPS).map(([title, fields]) => ({
  title,
  fields: fields.map(([field]) => field),
}));
export const DETAIL_NAMES = byField(([, , name]) => name);
export const transferDetails = z.object(byField(([, schema]) => schema));
export const detailField = transferDetails.keyof();

const BLANK = byField(() => '');
/** Only what is known is stored. */
export const withBlanks = (known: Partial<TransferDetails>): TransferDetails => ({ ...BLANK, ...known });

export const partyIn = (details: Partial<TransferDetails>, role: Role) =>
  Object.fromEntries(PARTY_PARTS.map((part) => [part, details[fieldOf(role, part)] ?? ''])) as Party;

/** Such as "payer's ID number", for the middle of a sentence. */
export const listOfDetails = (fields: readonly DetailField[]) =>
  fields.map((field) => DETAIL_NAMES[field].replace(/^./, (first) => first.toLowerCase())).join(', ');
