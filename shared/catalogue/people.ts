import * as clientApi from '../client-api/contract.js';
import * as accounts from '../accounts/contract.js';
import * as phones from '../accounts/phone.js';
import * as secondFactors from '../accounts/second-factors.js';
import * as singleSignOn from '../accounts/single-sign-on.js';
import * as roles from '../administration/roles.js';
import * as staffChanges from '../administration/staff-changes.js';
import * as users from '../administration/users.js';
import * as companies from '../clients/companies.js';
import * as contacts from '../clients/contacts.js';
import * as clients from '../clients/contract.js';
import * as geos from '../geos/contract.js';
import * as identity from '../identity/contract.js';
import * as onboarding from '../onboarding/contract.js';
import * as members from '../members/contract.js';
import * as notifications from '../notifications/contract.js';
import * as tenants from '../tenants/contract.js';

export const PEOPLE_CONTRACTS = [
  clientApi,
  clients,
  contacts,
  members,
  onboarding,
  companies,
  identity,
  accounts,
  phones,
  secondFactors,
  singleSignOn,
  roles,
  staffChanges,
  users,
  geos,
  notifications,
  tenants,
];
