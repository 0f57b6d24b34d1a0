import * as accounting from '../accounting/contract.js';
import * as integrations from '../connections/integrations.js';
import * as zai from '../zai/contract.js';

export const PARTNERS_CONTRACTS = [accounting, integrations, zai];
