import { connectionsDemo } from './connections.js';
import { conversionsDemo } from './conversions.js';
import { derivativesDemo } from './derivatives.js';
import { ordersDemo } from './orders.js';
import { paymentsDemo } from './payments.js';
import { pricingDemo } from './pricing.js';
import { hedgingDemo } from './hedging.js';
import { moneyInDemo } from './money-in.js';
import { peopleDemo } from './people.js';
import { complianceDemo } from './compliance.js';
import { onboardingDemo } from './onboarding.js';
import { supportDemo } from './support.js';
import { bankDemo } from './bank.js';
import { cashDemo } from './cash.js';
import { safeguardingDemo } from './safeguarding.js';
import { reportingDemo } from './reporting.js';
import { monthEndDemo } from './month-end.js';
import { optionsDemo } from './options.js';
import { creditDemo } from './credit.js';

export const PARTS = [
  pricingDemo,
  connectionsDemo,
  derivativesDemo,
  conversionsDemo,
  ordersDemo,
  hedgingDemo,
  paymentsDemo,
  moneyInDemo,
  peopleDemo,
  complianceDemo,
  onboardingDemo,
  supportDemo,
  optionsDemo,
  creditDemo,
  bankDemo,
  cashDemo,
  safeguardingDemo,
  reportingDemo,
  monthEndDemo,
];
