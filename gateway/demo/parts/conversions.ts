import { addDays, type CalendarDate } from '#shared/calendar/date';
import { pairOf } from '#shared/money/pair';
import {
  acceptPreview,
  askCorrection,
  bookConversion,
  decideCorrection,
  previewAmendment,
} from '../../modules/dealing/conversions/index.js';
import { createQuote, pricerOf } from '../../modules/market/pricing/index.js';
import { approveGoodwill, proposeGoodwill } from '../../modules/money/goodwill/index.js';
import { ownCompanyId } from '../../platform/actor.js';
import type { DemoPart } from '../part.js';
import { BACKGROUND_CLIENTS, FEATURED_CLIENTS, type DemoClient } from '../cast.js';
import { topUp } from '../client-stories.js';
import type { Stage } from '../stage.js';

/** A client that buys one currency forward. */
class Hedger {
  constructor(
    private readonly stage: Stage,
    private readonly client: DemoClient,
    private readonly currency: string,
  ) {}

  async book(amount: string, days: number, windowFromDays?: number) {
    const { stage, client, currency } = this;
    await topUp(stage, client, stage.tenant.baseCurrency, Number(amount) / 5);
    const request = {
      sellCurrencyCode: stage.tenant.baseCurrency,
      buyCurrencyCode: currency,
      fixedSide: 'buy',
      amount,
      settlementDate: await this.openDayIn(days),
      startDate: windowFromDays === undefined ? null : await this.openDayIn(windowFromDays),
    } as const;
    return stage.as(client.users[0].username, async (context) => {
      const quote = await createQuote(context, ownCompanyId(context.actor), request);
      return bookConversion(context, { quoteId: quote.id, settlementType: 'wireTransfer' });
    });
  }

  async move({ id }: { id: string }, days: number, reason: string, amount?: string) {
    const settlementDate = await this.openDayIn(days);
    return this.stage.as(this.client.users[0].username, async (context) => {
      const { id: previewId, kind } = await previewAmendment(context, id, { amount, settlementDate });
      return acceptPreview(context, { previewId, kind, reason });
    });
  }

  private async openDayIn(days: number): Promise<CalendarDate> {
    const pricer = await this.stage.read(pricerOf);
    const pair = pairOf(this.stage.tenant.baseCurrency, this.currency);
    let date = addDays(pricer.tradeDate, days);
    while (!pricer.isOpen(pair, date)) date = addDays(date, 1);
    return date;
  }
}

/** One mistake has been put right and made good. Another of each waits for treasury. */
async function makeMistakes(stage: Stage, client: Hedger): Promise<void> {
  for (const isDecided of [true, false]) {
    const { id, companyId } = await client.book('9000', 180);
    const reason = 'You asked for 8,000';
    await stage.as('dealer', (context) => askCorrection(context, id, { reason }, { amount: '8000' }));
    const credit = await stage.as('sales', (context) =>
      proposeGoodwill(context, {
        companyId,
        currencyCode: stage.tenant.baseCurrency,
        amount: isDecided ? '50' : '120',
        reason: 'For the trouble that our mistake caused',
      }),
    );
    if (!isDecided) return;
    await stage.as('treasury', (context) => decideCorrection(context, id, 'secondPerson', {}));
    await stage.as('treasury', (context) => approveGoodwill(context, credit.id));
  }
}

export const conversionsDemo: DemoPart = {
  /** They are revalued all through the history. */
  async firstDay(stage) {
    await new Hedger(stage, BACKGROUND_CLIENTS[0], 'USD').book('90000', 150);
    await new Hedger(stage, FEATURED_CLIENTS[0], 'EUR').book('50000', 134, 44);
  },

  async today(stage) {
    const importer = new Hedger(stage, FEATURED_CLIENTS[0], 'USD');
    await importer.move(await importer.book('120000', 90), 45, 'The first shipment is early', '40000');

    const miner = new Hedger(stage, BACKGROUND_CLIENTS[0], 'USD');
    await miner.move(await miner.book('250000', 30), 90, 'The drill rig is delayed');
    await makeMistakes(stage, miner);
  },
};
