import * as dueDiligence from '../modules/compliance/due-diligence/contract.js';
import * as monitoring from '../modules/compliance/monitoring/contract.js';
import * as matters from '../modules/compliance/monitoring/matters.js';
import * as rules from '../modules/compliance/monitoring/rules.js';
import * as onboarding from '../modules/compliance/onboarding/contract.js';
import * as screening from '../modules/compliance/screening/contract.js';

export const COMPLIANCE_CONTRACTS = [dueDiligence, monitoring, matters, rules, onboarding, screening];
