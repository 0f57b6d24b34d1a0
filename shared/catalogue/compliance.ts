import * as aml from '../modules/compliance/due-diligence/contract.js';
import * as audit from '../modules/parties/audit/contract.js';
import * as monitoring from '../modules/compliance/monitoring/contract.js';
import * as matters from '../modules/compliance/monitoring/matters.js';
import * as rules from '../modules/compliance/monitoring/rules.js';
import { ifti, ptr } from '../modules/compliance/regulatory/contract.js';
import * as screening from '../modules/compliance/screening/contract.js';

export const COMPLIANCE_CONTRACTS = [aml, audit, ifti, matters, monitoring, ptr, rules, screening];
