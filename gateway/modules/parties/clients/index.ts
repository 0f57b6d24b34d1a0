import type { Module } from '#gateway/platform/module';
import { companyRows, contactRows } from './queries.js';
import { routes } from './routes.js';

export { requireInReach, toIndividuals } from './individuals.js';
export { addContact, contactsOf } from './contacts.js';
export { assignAccountManager, changeCompany, onboardCompany } from './details.js';
export { addIdentification, maskedNumber } from './identifications.js';
export { openersOf, recordOpener } from './openers.js';
export { employees, freezingTickets } from './questions.js';
export { activateCompany, approveCompany, freezeCompany, moveCompany } from './status.js';
export {
  companiesHintedIn,
  companiesQuotedIn,
  createCompany,
  getCompany,
  hasHadClient,
  lockClient,
  lockOpenCompany,
  setStop,
  type Company,
} from './store.js';

export const clientsModule: Module = { feeds: [companyRows, contactRows], routes };
export { companyStatusSeen } from './sight.js';
