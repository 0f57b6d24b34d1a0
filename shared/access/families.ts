import type { RoleCategory } from '../modules/parties/identity/contract.js';
import { COMPANY_FEATURES, INDIVIDUAL_FEATURES, STAFF_FEATURES, type Feature } from './permissions.js';

/** The features that a role of each family can hold. */
export const FEATURES_OF: Record<RoleCategory, readonly Feature[]> = {
  internal: STAFF_FEATURES,
  company: COMPANY_FEATURES,
  individual: INDIVIDUAL_FEATURES,
};

export const featureOf = (permission: string) => permission.replace(/:.*/, '');

/** Without these a client would have no home page, or no way to manage itself. */
const ESSENTIAL: readonly string[] = ['DASHBOARD', 'HOME', 'MANAGE.COMPANY', 'MANAGE.MEMBER'];

/** A tenant can stop offering a client feature. Approvals stay, so that nothing waits for ever. */
export function isOptional(feature: string): boolean {
  const isForClients = [...COMPANY_FEATURES, ...INDIVIDUAL_FEATURES].some((each) => each === feature);
  return isForClients && !ESSENTIAL.includes(feature) && !feature.startsWith('RISK.');
}
