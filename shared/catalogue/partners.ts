import * as accounting from '../modules/services/xero/contract.js';
import * as integrations from '../modules/parties/connections/integrations.js';
import * as zai from '../modules/transfers/zai/contract.js';

export const PARTNERS_CONTRACTS = [accounting, integrations, zai];
