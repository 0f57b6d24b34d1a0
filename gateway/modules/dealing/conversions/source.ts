import { conversionRefusals } from '#shared/modules/dealing/conversions/contract';
import { isOffBy, type Rate } from '#shared/money/exchange';

/** The liquidity provider with which treasury covered a deal, and its rate. */
export interface Source {
  readonly providerId: string;
  readonly costRate: string;
  /** A second person has already seen it. */
  readonly isChecked?: boolean;
}

/** Further from the market than this, a typed rate is a slip or a gift, which one person cannot book. */
export const MAX_PERCENT_OFF_MARKET = 1;

export function requireNearMarket({ costRate }: Pick<Source, 'costRate'>, market: Rate): void {
  if (isOffBy(MAX_PERCENT_OFF_MARKET, costRate, market.value))
    throw conversionRefusals.costRateOffMarket({ rate: market.value });
}
