import type { RowOf } from '#shared/contract/feed';
import type { rulesFeed, RuleTest, RuleType } from '#shared/modules/compliance/monitoring/rules';
import { showMoney, type Formats } from '#console/platform/hooks/use-format';

export type Rule = RowOf<typeof rulesFeed>;

export const MODES = { realTime: 'Real-time: holds it', retrospective: 'Retrospective: opens a ticket' };
export const DIRECTIONS = { both: 'Payments and deposits', out: 'Payments', in: 'Deposits' };

/** Where the form starts when a type is chosen. */
export const STARTING_TESTS: { [Type in RuleType]: RuleTest & { type: Type } } = {
  largeAmount: { type: 'largeAmount', direction: 'both', minAmount: '100000' },
  velocity: { type: 'velocity', direction: 'out', count: 20, hours: 24 },
  structuring: {
    type: 'structuring',
    direction: 'both',
    threshold: '10000',
    belowPercent: 10,
    count: 3,
    hours: 72,
  },
  highRiskCountry: { type: 'highRiskCountry', direction: 'both', countries: [] },
  newBeneficiary: { type: 'newBeneficiary', days: 7, minAmount: '50000' },
  thirdPartyPayer: { type: 'thirdPartyPayer' },
  passThrough: { type: 'passThrough', hours: 24, percent: 90, minAmount: '50000' },
  dormantAccount: { type: 'dormantAccount', days: 180, minAmount: '10000' },
  profileDeparture: { type: 'profileDeparture', volumePercent: 200, checksCountries: true },
};

export function describeTest(test: RuleTest, currency: string, format: Formats): string {
  const which = 'direction' in test ? DIRECTIONS[test.direction] : '';
  const size =
    'minAmount' in test && test.minAmount ? ` of ${showMoney(test.minAmount, currency)} or more` : '';
  switch (test.type) {
    case 'largeAmount':
      return which + size;
    case 'velocity':
      return `${which}: ${test.count} or more the same way in ${test.hours} hours`;
    case 'structuring':
      return `${which}: ${test.count} or more within ${test.belowPercent}% under ${showMoney(test.threshold, currency)} in ${test.hours} hours`;
    case 'highRiskCountry':
      return `${which}${size} with ${test.countries.map(format.country).join(', ')}`;
    case 'newBeneficiary':
      return `Payments${size} to a beneficiary first paid within ${test.days} days`;
    case 'thirdPartyPayer':
      return `Deposits${size} from a payer who is neither the client nor whitelisted`;
    case 'passThrough':
      return `${test.percent}% of receipts${size} paid out again within ${test.hours} hours`;
    case 'dormantAccount':
      return `A transaction${size} after ${test.days} days without one`;
    case 'profileDeparture':
      return `Over ${test.volumePercent}% of the declared monthly volume${test.checksCountries ? ', or an undeclared country' : ''}`;
  }
}
