import * as aml from '../aml/contract.js';
import * as audit from '../audit/contract.js';
import * as monitoring from '../monitoring/contract.js';
import * as matters from '../monitoring/matters.js';
import * as rules from '../monitoring/rules.js';
import { ifti, ptr } from '../regulatory/contract.js';
import * as screening from '../screening/contract.js';

export const COMPLIANCE_CONTRACTS = [aml, audit, ifti, matters, monitoring, ptr, rules, screening];
