import { z } from 'zod';
import { countryNamed } from '#shared/identifiers/country-names';
import { legalFields, REGISTRY_FORMATS } from '#shared/modules/parties/clients/profile';
import { optionalText, text } from '#shared/contract/fields';
import { beneficiaryTypeFrom } from '../../../transfers/batches/index.js';
import { createCompany } from '../../../parties/clients/index.js';
import { inviteAdmin } from '../../../parties/members/index.js';
import type { Kind } from './kind.js';

const details = z.object({
  client: text(60),
  name: text(140),
  businessNumber: z.preprocess((value) => value || null, legalFields.businessNumber),
  address: optionalText(200),
  city: optionalText(60),
  postcode: optionalText(16),
  email: z.union([z.literal(''), z.email().max(200)], 'This is not an e-mail address'),
});

export const clients: Kind = ({ values, parse, refuse }) => {
  const countryCode =
    countryNamed(values.countryCode ?? '') ??
    refuse('countryCode', 'Give a country by its name or its two-letter code');
  const type = beneficiaryTypeFrom(values.type ?? '') ?? refuse('type', 'Write Company or Individual');
  const given = parse(details, values);
  if (!given || !countryCode || !type) return undefined;
  const format = REGISTRY_FORMATS[countryCode]?.businessNumber;
  if (format && given.businessNumber && !format.pattern.test(given.businessNumber))
    return refuse('businessNumber', `The ${format.name} has ${format.digits} digits`);

  const profile = {
    businessNumber: given.businessNumber ?? null,
    address: given.address || null,
    city: given.city || null,
    postcode: given.postcode || null,
    contactEmail: given.email || null,
  };
  return {
    key: given.client.toUpperCase(),
    async bringIn(context) {
      const { id } = await createCompany(context, {
        name: given.name,
        category: type === 'company' ? 'enterprise' : type,
        countryCode,
        profile,
      });
      if (given.email) await inviteAdmin(context, id, given.email);
      return id;
    },
  };
};
