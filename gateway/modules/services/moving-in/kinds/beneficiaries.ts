import { beneficiaryDetails } from '#shared/modules/transfers/beneficiaries/contract';
import { beneficiaryTypeFrom } from '../../../transfers/batches/index.js';
import { addUnlessAlike } from '../../../transfers/beneficiaries/index.js';
import { countryIn } from './cells.js';
import type { Kind } from './kind.js';

export const beneficiaries: Kind = (row) => {
  const { values, companyId, parse, refuse } = row;
  const countryCode = countryIn(row, 'countryCode');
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
