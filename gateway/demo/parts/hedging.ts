import { Decimal } from '#shared/money/money';
import { valueExposure, type Exposure, type Position } from '#streams/risk/exposure';
import { bookConversion } from '../../modules/dealing/conversions/index.js';
import { setLimits } from '../../modules/money/limits/index.js';
import { createQuote, pricerOf } from '../../modules/market/pricing/index.js';
import { changeSettings } from '../../modules/parties/tenants/index.js';
import {
  addProvider,
  bookOf,
  coverPosition,
  providerNamed,
  setCoverMode,
  setPositionLimit,
  setProviderTerms,
} from '../../modules/dealing/hedging/index.js';
import { ownCompanyId } from '../../platform/actor.js';
import type { DemoPart } from '../part.js';
import { BACKGROUND_CLIENTS } from '../cast.js';
import { topUp } from '../client-stories.js';
import type { Stage } from '../stage.js';

export const PROVIDERS = ['Meridian Bank', 'Tasman Markets'] as const;
const PROVIDER_TERMS = { limit: '25000000', callThreshold: '20000' };
const POSITION_LIMITS = { USD: '3000000', EUR: '750000', JPY: '750000', CNY: '500000' };
const COVER_EVERY_DAYS = 5;

/** The dealer covers the position that `choose` puts first. */
function coverFirst(stage: Stage, choose: (exposure: Exposure) => readonly Position[]) {
  return stage.as('dealer', async (context) => {
    const exposure = valueExposure(await bookOf(context), context.market, stage.tenant.baseCurrency);
    const position = choose(exposure).find(({ baseAmount }) => Number(baseAmount) !== 0);
    if (!position) return;
    const { currencyPair, baseAmount, valueDate } = position;
    await coverPosition(context, stage.sandbox.provider, {
      currencyPair,
      side: baseAmount.startsWith('-') ? 'buy' : 'sell',
      amount: baseAmount.replace('-', ''),
      valueDate: valueDate ?? undefined,
    });
  });
}

const busiestPairs = ({ pairs }: Exposure) => pairs.toSorted((one, other) => other.deals - one.deals);
const furthestDates = ({ dates }: Exposure) =>
  dates.toSorted((one, other) => (other.valueDate ?? '').localeCompare(one.valueDate ?? ''));

/** A large forward on tight terms, so that the house's own margin is loss enough for a call. */
async function hedgeOnTightTerms(stage: Stage): Promise<void> {
  const [, client = BACKGROUND_CLIENTS[0]] = BACKGROUND_CLIENTS;
  const { baseCurrency } = stage.tenant;
  await topUp(stage, client, baseCurrency, 250_000);
  await stage.as(client.users[0].username, async (context) => {
    const companyId = ownCompanyId(context.actor);
    const settlementDate = (await pricerOf(context))
      .ladder(`${baseCurrency}USD`)
      .find(({ tenor }) => tenor === '3M')?.date;
    const deal = {
      sellCurrencyCode: baseCurrency,
      buyCurrencyCode: 'USD',
      fixedSide: 'sell',
      amount: '800000',
    } as const;
    const quote = await createQuote(context, companyId, { ...deal, settlementDate });
    await bookConversion(context, { quoteId: quote.id, settlementType: 'wireTransfer' });
  });
  const companyId = ownCompanyId(await stage.user(client.users[0].username));
  await stage.as('treasury', (context) =>
    setLimits(context, { companyId, holderId: companyId, setBy: 'staff' }, { maxUnrealisedLoss: 100_000n }),
  );
}

/** A pre-hedge by voice, whose rate has a digit wrong, waits for its check. */
function mistypeCover(stage: Stage) {
  const pair = `${stage.tenant.baseCurrency}USD`;
  return stage.as('dealer', async (context) => {
    const pricer = await pricerOf(context);
    const valueDate = pricer.ladder(pair).find(({ tenor }) => tenor === '3M')?.date ?? pricer.spotDate(pair);
    const rate = Decimal(pricer.costRate(pair, 'sell', valueDate).value)
      .plus('0.01')
      .toFixed(4);
    const { id: providerId } = await providerNamed(context, PROVIDERS[0]);
    const deal = { currencyPair: pair, side: 'sell', amount: '900000', valueDate } as const;
    await coverPosition(context, undefined, { ...deal, dealt: { providerId, rate } });
  });
}

export const hedgingDemo: DemoPart = {
  async populate(context) {
    for (const name of PROVIDERS) await addProvider(context, name);
  },

  async firstDay(stage) {
    await coverFirst(stage, furthestDates);
  },

  async workingDay(stage, daysAgo) {
    if (daysAgo % COVER_EVERY_DAYS === 0) await coverFirst(stage, busiestPairs);
  },

  async today(stage) {
    const largeClientId = ownCompanyId(await stage.user(BACKGROUND_CLIENTS[0].users[0].username));
    await stage.as('treasury', async (context) => {
      await changeSettings(context, { backToBack: { enabled: true, aboveUsd: '400000', deskHours: null } });
      await setCoverMode(context, largeClientId, 'always');
      for (const [currency, limit] of Object.entries(POSITION_LIMITS))
        await setPositionLimit(context, currency, limit);
      const connected = stage.sandbox.provider.providersOf(context.tenantId).map(({ name }) => name);
      for (const name of [...PROVIDERS, ...connected])
        await setProviderTerms(context, (await providerNamed(context, name)).id, PROVIDER_TERMS);
    });
    await hedgeOnTightTerms(stage);
    await mistypeCover(stage);
  },
};
