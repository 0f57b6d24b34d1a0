import * as help from '../modules/services/help/contract.js';
import * as support from '../modules/services/support/contract.js';
import * as tenantAdministration from '../modules/parties/tenants/administration.js';

export const SUPPORT_CONTRACTS = [help, support, tenantAdministration];
