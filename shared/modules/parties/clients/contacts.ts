import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { byId, countryCode, date, expectedVersion, id, text } from '../../../contract/fields.js';
import { phoneNumber } from '../../../contract/phone.js';
import { emailAddress, personName } from '../identity/contract.js';
import {
  CLIENT_KEEPERS,
  CLIENT_VETTERS,
  clientRefusals,
  contactsFeed,
  identification,
  IDENTIFICATION_TYPES,
} from './contract.js';
import { ownershipPercent } from './profile.js';

const { row: reply } = contactsFeed;
const access = [...CLIENT_KEEPERS, ...CLIENT_VETTERS, 'MANAGE.COMPANY:update'] as const;
const { askAccountManager, ownershipAboveWhole, primaryContactNeeded } = clientRefusals;

export const contactDetails = z.object({
  name: personName,
  jobTitle: text(100).nullish(),
  email: emailAddress.nullish(),
  phone: phoneNumber.nullish(),
  dateOfBirth: z.iso
    .date()
    .refine((value) => value >= '1900')
    .nullish(),
  countryCode: countryCode.nullish(),
  address: text(300).nullish(),
  ownershipPercent: ownershipPercent.nullish(),
  isDirector: z.boolean().optional(),
  isAuthorised: z.boolean().optional(),
});

export const identificationDetails = z.object({
  type: z.enum(IDENTIFICATION_TYPES),
  number: text(40),
  issueCountryCode: countryCode,
  expiryDate: date.nullish(),
});

export const getContact = endpoint({
  method: 'GET',
  path: 'company/contacts/{id}',
  summary: 'One contact',
  access: contactsFeed.access,
  params: byId,
  reply,
});

export const addContact = endpoint({
  method: 'POST',
  path: 'company/contacts',
  summary: 'Add a contact. Only staff mark an authorised person, a director or an owner',
  access,
  body: contactDetails.extend({ companyId: id.optional() }),
  reply,
  refusals: [askAccountManager, ownershipAboveWhole],
});

export const changeContact = endpoint({
  method: 'PUT',
  path: 'company/contacts/{id}',
  summary: 'Change a contact',
  access,
  params: byId,
  body: contactDetails.partial().extend({ expectedVersion }),
  reply,
  refusals: [askAccountManager, ownershipAboveWhole],
});

export const makePrimaryContact = endpoint({
  method: 'PATCH',
  path: 'company/contacts/primary/{id}',
  summary: 'Make this the main contact',
  access,
  params: byId,
  reply,
  refusals: [primaryContactNeeded],
});

export const enableContact = endpoint({
  method: 'PATCH',
  path: 'company/contacts/enable/{id}',
  summary: 'Deactivate a contact, or bring one back',
  access,
  params: byId,
  body: z.object({ isActive: z.boolean(), expectedVersion }),
  reply,
  refusals: [askAccountManager, primaryContactNeeded, ownershipAboveWhole],
});

export const addIdentification = endpoint({
  method: 'POST',
  path: 'company/identifications',
  summary: 'Record an identity document, and with `contactId` whose it is',
  access,
  body: identificationDetails.extend({ companyId: id.optional(), contactId: id.optional() }),
  reply: identification,
  refusals: [askAccountManager],
});

export const changeIdentification = endpoint({
  method: 'PUT',
  path: 'company/identifications/{id}',
  summary: 'Correct or renew an identity document',
  access,
  params: byId,
  body: identificationDetails.extend({ expectedVersion }),
  reply: identification,
  refusals: [askAccountManager],
});

export const linkIdentification = endpoint({
  method: 'POST',
  path: 'company/contacts/identificationlink',
  summary: 'Say whose an identity document is',
  access,
  body: z.object({ contactId: id, identificationId: id, expectedVersion }),
  reply,
  refusals: [askAccountManager],
});

export const relinkIdentification = endpoint({
  ...linkIdentification,
  method: 'PUT',
  summary: 'Move an identity document to another contact',
});
