import { featureOf } from '#shared/access/families';
import type { RoleCategory } from '#shared/modules/parties/identity/contract';

export const FAMILIES: readonly (readonly [RoleCategory, string])[] = [
  ['internal', 'Internal'],
  ['company', 'Company'],
  ['individual', 'Individual'],
];

const SPELLINGS: Readonly<Record<string, string>> = {
  AML: 'AML',
  AUTHORIZATION: 'authorisation',
  CASHFLOW: 'cash flow',
  CASHLADDER: 'cash ladder',
  CONSUMER: 'clients',
  DD: 'due diligence',
  EWALLET: 'wallet',
  HRR: 'HRR',
  IFTI: 'IFTI',
  PAYINPAYOUT: 'money in and out',
  PTR: 'PTR',
};

function inWords(key: string): string {
  const words = key.split(/[.-]/).map((word) => SPELLINGS[word] ?? word.toLowerCase());
  return words.join(' ').replace(/^./, (first) => first.toUpperCase());
}

/** `BUSINESS-CENTRE.RISK-HEDGING` is "Risk hedging", in the group "Business centre". */
export function nameOf(feature: string): { group: string; label: string } {
  const [first = '', ...rest] = feature.split('.');
  return rest.length === 0
    ? { group: 'General', label: inWords(first) }
    : { group: inWords(first), label: inWords(rest.join('.')) };
}

export function byGroup(features: readonly string[]): [string, string[]][] {
  const groups = new Set(features.map((feature) => nameOf(feature).group));
  return [...groups].map((group) => [group, features.filter((feature) => nameOf(feature).group === group)]);
}

/** A line for each feature, with its actions. */
export function describePermissions(permissions: readonly string[]): string[] {
  return [...new Set(permissions.map(featureOf))].map((feature) => {
    const actions = permissions
      .filter((each) => featureOf(each) === feature)
      .map((each) => each.slice(feature.length + 1));
    return `${nameOf(feature).group}, ${nameOf(feature).label} (${actions.join(', ')})`;
  });
}
