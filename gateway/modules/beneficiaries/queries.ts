import { beneficiariesFeed } from '#shared/beneficiaries/contract';
import { maskAccountNumber } from '#shared/beneficiaries/masking';
import { contains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { toIndividuals } from '../clients/index.js';

export const beneficiaryRows = feedSource({
  feed: beneficiariesFeed,
  scope: 'company',
  confinement: toIndividuals(beneficiariesFeed.access),
  topics: ['beneficiary'],
  sorts: sortsForAll({ name: 'name' }),

  query(tx, { currencyCode, category, search }) {
    let query = tx
      .selectFrom('beneficiaries')
      .innerJoin('companies', 'companies.id', 'beneficiaries.companyId')
      .selectAll('beneficiaries')
      .select('companies.name as companyName')
      .where('removedAt', 'is', null);
    if (category) query = query.where('companies.category', '=', category);
    if (currencyCode) query = query.where('currency', '=', currencyCode);
    if (search)
      query = query.where(contains(['beneficiaries.name', 'nickname', 'bankName', 'companies.name'], search));
    return query;
  },

  present: (beneficiary) => ({
    currencyCode: beneficiary.currency,
    ...beneficiary,
    accountNumber: maskAccountNumber(beneficiary.accountNumber),
    identificationNumber:
      beneficiary.identificationNumber && maskAccountNumber(beneficiary.identificationNumber),
    creationTime: beneficiary.createdAt.toISOString(),
  }),
});
