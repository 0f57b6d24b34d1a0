import { countryNamed } from '#shared/identifiers/country-names';
import { beneficiaryDetails } from '#shared/modules/transfers/beneficiaries/contract';
import { beneficiaryTypeFrom } from '../../../transfers/batches/index.js';
import { addUnlessAlike } from '../../../transfers/beneficiaries/index.js';
import type { Kind } from './kind.js';

export const beneficiaries: Kind = ({ values, companyId, parse, refuse }) => {
  const countryCode =
    countryNamed(values.countryCode ?? '') ??
    refuse('countryCode', 'Give a country by its name or its two-letter code');
  const type = beneficiaryTypeFrom(values.type ?? '') ?? refuse('type', 'Write Company or Individual');
  const details = parse(beneficiaryDetails, { ...values, countryCode, type });
  return (
    details && {
      key: [companyId, details.currencyCode, details.bankCode, details.accountNumber].join(' '),
      // A list that is moving in may well hold two accounts of one supplier.
      bringIn: async (context) =>
        (await addUnlessAlike(context, companyId, details, { onlyPaid: true })).companyId,
    }
  );
};
