import * as clientApi from '../modules/services/client-api/contract.js';
import * as accounts from '../modules/parties/sign-in/contract.js';
import * as phones from '../modules/parties/sign-in/phone.js';
import * as secondFactors from '../modules/parties/sign-in/second-factors.js';
import * as singleSignOn from '../modules/parties/sign-in/single-sign-on.js';
import * as roles from '../modules/parties/administration/roles.js';
import * as staffChanges from '../modules/parties/administration/staff-changes.js';
import * as users from '../modules/parties/administration/users.js';
import * as companies from '../modules/parties/clients/companies.js';
import * as contacts from '../modules/parties/clients/contacts.js';
import * as clients from '../modules/parties/clients/contract.js';
import * as geos from '../modules/parties/geos/contract.js';
import * as identity from '../modules/parties/identity/contract.js';
import * as onboarding from '../modules/compliance/onboarding/contract.js';
import * as members from '../modules/parties/members/contract.js';
import * as notifications from '../modules/parties/notifications/contract.js';
import * as tenants from '../modules/parties/tenants/contract.js';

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
