import * as conversions from '../modules/dealing/conversions/contract.js';
import * as corrections from '../modules/dealing/conversions/corrections.js';
import * as derivativeTerms from '../modules/dealing/derivative-terms/contract.js';
import * as hedging from '../modules/dealing/hedging/contract.js';
import * as margin from '../modules/dealing/margin/contract.js';
import * as defaults from '../modules/dealing/margin/defaults.js';
import * as whatIf from '../modules/dealing/margin/what-if.js';
import * as options from '../modules/dealing/options/contract.js';
import * as orders from '../modules/dealing/orders/contract.js';
import * as replay from '../modules/dealing/replay/contract.js';

export const DEALING_CONTRACTS = [
  conversions,
  corrections,
  derivativeTerms,
  hedging,
  margin,
  defaults,
  whatIf,
  options,
  orders,
  replay,
];
