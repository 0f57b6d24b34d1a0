import * as help from '../help/contract.js';
import * as support from '../support/contract.js';
import * as tenantAdministration from '../tenants/administration.js';

export const SUPPORT_CONTRACTS = [help, support, tenantAdministration];
