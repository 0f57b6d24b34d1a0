import { RULE_NAMES, type RuleTest } from '#shared/modules/compliance/monitoring/rules';
import type { CommandContext } from '#gateway/platform/commands/context';
import { createRule } from './store.js';

const HOLDING: RuleTest[] = [
  { type: 'highRiskCountry', direction: 'both', countries: ['IR', 'KP', 'MM'] },
  { type: 'thirdPartyPayer' },
];

const RETROSPECTIVE: RuleTest[] = [
  { type: 'largeAmount', direction: 'both', minAmount: '1000000' },
  { type: 'velocity', direction: 'out', count: 50, hours: 24 },
  { type: 'structuring', direction: 'both', threshold: '10000', belowPercent: 10, count: 3, hours: 72 },
  { type: 'newBeneficiary', days: 7, minAmount: '250000' },
  { type: 'passThrough', hours: 24, percent: 90, minAmount: '250000' },
  { type: 'dormantAccount', days: 180, minAmount: '10000' },
  { type: 'profileDeparture', volumePercent: 200, checksCountries: true },
];

/** A new tenant starts with one rule of each type, to tune to its own risk assessment. */
export async function createStandardRules(context: CommandContext): Promise<void> {
  for (const test of [...HOLDING, ...RETROSPECTIVE]) {
    await createRule(context, {
      name: RULE_NAMES[test.type],
      mode: HOLDING.includes(test) ? 'realTime' : 'retrospective',
      enabled: true,
      test,
    });
  }
}
