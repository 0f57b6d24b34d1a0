import * as roles from '../modules/parties/administration/roles.js';
import * as staffChanges from '../modules/parties/administration/staff-changes.js';
import * as users from '../modules/parties/administration/users.js';
import * as audit from '../modules/parties/audit/contract.js';
import * as companies from '../modules/parties/clients/companies.js';
import * as contacts from '../modules/parties/clients/contacts.js';
import * as clients from '../modules/parties/clients/contract.js';
import * as integrations from '../modules/parties/connections/integrations.js';
import * as customers from '../modules/parties/customers/contract.js';
import * as geos from '../modules/parties/geos/contract.js';
import * as identity from '../modules/parties/identity/contract.js';
import * as inbox from '../modules/parties/inbox/contract.js';
import * as members from '../modules/parties/members/contract.js';
import * as notifications from '../modules/parties/notifications/contract.js';
import * as signIn from '../modules/parties/sign-in/contract.js';
import * as phones from '../modules/parties/sign-in/phone.js';
import * as secondFactors from '../modules/parties/sign-in/second-factors.js';
import * as singleSignOn from '../modules/parties/sign-in/single-sign-on.js';
import * as tenantAdministration from '../modules/parties/tenants/administration.js';
import * as tenants from '../modules/parties/tenants/contract.js';

export const PARTY_CONTRACTS = [
  roles,
  staffChanges,
  users,
  audit,
  companies,
  contacts,
  clients,
  integrations,
  customers,
  geos,
  identity,
  inbox,
  members,
  notifications,
  signIn,
  phones,
  secondFactors,
  singleSignOn,
  tenantAdministration,
  tenants,
];
