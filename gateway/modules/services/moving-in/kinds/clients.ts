import { z } from 'zod';
import { legalFields, REGISTRY_FORMATS } from '#shared/modules/parties/clients/profile';
import { optionalText, text } from '#shared/contract/fields';
import { beneficiaryTypeFrom } from '../../../transfers/batches/index.js';
import { createCompany } from '../../../parties/clients/index.js';
import { inviteAdmin } from '../../../parties/members/index.js';
import { countryIn } from './cells.js';
import type { Kind } from './kind.js';
import { ratingIn } from './ratings.js';

const details = z.object({
  client: text(60),
  name: text(140),
  businessNumber: z.preprocess((value) => value || null, legalFields.businessNumber),
  address: optionalText(200),
  city: optionalText(60),
  state: optionalText(100).optional(),
  postcode: optionalText(16),
  email: z.union([z.literal(''), z.email().max(200)], 'This is not an e-mail address'),
});

export const clients: Kind = async (row) => {
  const { values, parse, refuse } = row;
  const countryCode = countryIn(row, 'countryCode');
  const type = beneficiaryTypeFrom(values.type ?? '') ?? refuse('type', 'Write Company or Individual');
  const given = parse(details, values);
  const { warning, rate } = await ratingIn(row);
  if (!given || !countryCode || !type) return undefined;
  const format = REGISTRY_FORMATS[countryCode]?.businessNumber;
  if (format && given.businessNumber && !format.pattern.test(given.businessNumber))
    return refuse('businessNumber', `The ${format.name} has ${format.digits} digits`);

  const profile = {
    businessNumber: given.businessNumber ?? null,
    address: given.address || null,
    city: given.city || null,
    state: given.state || null,
    postcode: given.postcode || null,
    contactEmail: given.email || null,
  };
  return {
    key: given.client.toUpperCase(),
    warning,
    async bringIn(context) {
      const { id } = await createCompany(context, {
        name: given.name,
        category: type === 'company' ? 'enterprise' : type,
        countryCode,
        profile,
      });
      await rate?.(context, id);
      if (given.email) await inviteAdmin(context, id, given.email);
      return id;
    },
  };
};
