import { addDays } from '#shared/calendar/date';
import { tradeDateAt } from '#shared/calendar/zone';
import { rateDecimals } from '#shared/money/pair';
import { pairIn, structure, type Product } from '#shared/modules/dealing/options/structure';
import { midOf } from '#shared/money/market';
import {
  attachConfirmation,
  executeQuotation,
  moveQuotation,
  quoteQuotation,
  requestQuotation,
  volatilities,
} from '../../modules/dealing/options/index.js';
import { knownPrice } from '../../modules/market/pricing/index.js';
import { ownCompanyId } from '../../platform/actor.js';
import type { DemoPart } from '../part.js';
import { BACKGROUND_CLIENTS, FEATURED_CLIENTS, HISTORY_DAYS, type DemoClient } from '../cast.js';
import { topUp } from '../client-stories.js';
import { specimen } from '../specimen.js';
import type { Stage } from '../stage.js';

/** Invented, as percentages for one month. Each longer tenor adds a little. */
export const VOLATILITIES = {
  AUDUSD: 8.6,
  NZDUSD: 9,
  EURUSD: 6.8,
  GBPUSD: 7.2,
  USDJPY: 9.4,
  EURAUD: 6.6,
  GBPAUD: 6.4,
  AUDJPY: 9.8,
  AUDNZD: 4.4,
  EURNZD: 7,
  GBPNZD: 6.9,
  NZDJPY: 9.9,
};

/** An importer's request for six monthly expiries. Its level is the spot times `factor`. */
async function request(
  stage: Stage,
  client: DemoClient | string,
  product: Product,
  amount: string,
  factor: number,
) {
  const whose =
    typeof client === 'string'
      ? { prospectName: client }
      : { companyId: ownCompanyId(await stage.user(client.users[0].username)) };
  return stage.as('sales', (context) => {
    const sides = { sellCurrencyCode: stage.tenant.baseCurrency, buyCurrencyCode: 'USD' };
    const level = midOf(knownPrice(context.market, pairIn(sides)))
      .times(factor)
      .toFixed(rateDecimals(pairIn(sides)) - 2);
    const levels = product === 'knockInForward' ? { barrier: level, barrierType: 'up' } : { strike: level };
    const schedule = {
      firstExpiry: addDays(tradeDateAt(context.now), HISTORY_DAYS + 7),
      repeatType: 'monthly',
      totalExpiries: 6,
    };
    return requestQuotation(context, {
      ...structure.parse({ ...sides, ...levels, ...schedule, product, fixedSide: 'buy', amount }),
      ...whose,
    });
  });
}

function quote(stage: Stage, { id }: { id: string }, solveFor: 'strike' | 'obligationStrike') {
  return stage.as('treasury', async (context) => {
    await moveQuotation(context, id, 'taken', {});
    return quoteQuotation(context, id, { solveFor, marginPercent: '0.3', validMinutes: 240 });
  });
}

async function execute(stage: Stage, client: DemoClient, { id }: { id: string }) {
  await topUp(stage, client, stage.tenant.baseCurrency, 40_000);
  const confirmation = await specimen('Client confirmation');
  await stage.as('sales', async (context) => {
    await attachConfirmation(context, id, [confirmation]);
    await executeQuotation(context, id);
  });
}

export const optionsDemo: DemoPart = {
  async populate(context) {
    for (const [pair, percent] of Object.entries(VOLATILITIES)) {
      const plus = (points: number) => (percent + points).toFixed(1);
      await volatilities.seed(context, pair, {
        '1M': plus(0),
        '3M': plus(0.3),
        '6M': plus(0.5),
        '1Y': plus(0.7),
        '2Y': plus(0.8),
      });
    }
  },

  async firstDay(stage) {
    const [importer] = FEATURED_CLIENTS;
    await execute(
      stage,
      importer,
      await quote(stage, await request(stage, importer, 'collar', '50000', 0.975), 'obligationStrike'),
    );
  },

  async today(stage) {
    const [[, other], [miner]] = [FEATURED_CLIENTS, BACKGROUND_CLIENTS];
    await execute(
      stage,
      miner,
      await quote(stage, await request(stage, miner, 'knockInForward', '30000', 1.04), 'strike'),
    );
    await quote(stage, await request(stage, other, 'participatingForward', '40000', 0.98), 'strike');
    await request(stage, 'Saltbush Cycles', 'vanilla', '25000', 0.97);
  },
};
