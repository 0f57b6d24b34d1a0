import * as monitoring from '../monitoring/contract.js';
import * as screening from '../screening/contract.js';

export const COMPLIANCE_CONTRACTS = [monitoring, screening];
