import { companiesFeed, listCompanies } from '#shared/clients/contract';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';

export {
  companiesQuotedIn,
  createCompany,
  getCompany,
  lockActiveCompany,
  lockOpenCompany,
  setStop,
  type Company,
} from './store.js';

const companyRows = feedSource({
  feed: companiesFeed,
  scope: 'tenant',
  topics: ['company'],
  sorts: { staff: { name: 'name' } },
  query(tx, { search }) {
    const query = tx.selectFrom('companies').selectAll();
    return search ? query.where(contains(['name', 'referenceNo'], search)) : query;
  },
  present: (company) => company,
});

export const clientsModule: Module = { feeds: [companyRows], routes: [readList(companyRows, listCompanies)] };
