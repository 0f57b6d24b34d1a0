import { z } from 'zod';
import type { CalendarDate } from '#shared/calendar/date';
import { amount, checkDecimals, currencyCode, date, rate, text } from '#shared/contract/fields';
import { marginCurrencyOf } from '#shared/modules/dealing/conversions/home-side';
import { convert } from '#shared/money/exchange';
import { Decimal, describeMoney, fitsCurrency, money, parseMoney, type Money } from '#shared/money/money';
import { pairOf, type Pair } from '#shared/money/pair';
import { midOf } from '#shared/money/market';
import { carryInForward } from '../../../dealing/conversions/index.js';
import { findProvider } from '../../../dealing/hedging/index.js';
import { availableMinor } from '../../../money/ledger/index.js';
import type { Kind, RowCheck } from './kind.js';

const blankOr = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value || undefined, schema.optional());

const forward = z
  .object({
    reference: text(100),
    sellCurrencyCode: currencyCode,
    sellAmount: amount,
    buyCurrencyCode: currencyCode,
    buyAmount: amount,
    rate,
    tradeDate: date,
    settlementDate: date,
    startDate: blankOr(date),
    costRate: blankOr(rate),
  })
  .superRefine((given, context) => {
    checkDecimals(context, 'sellAmount', given.sellAmount, given.sellCurrencyCode);
    checkDecimals(context, 'buyAmount', given.buyAmount, given.buyCurrencyCode);
  });

/** Catches a slipped point or an inverted rate, and lets any real move of the market through. */
const isNear = (value: string, other: Decimal, share: number) =>
  other.minus(value).abs().lte(other.times(share));

/** The other system worked one side out from the other, and may have rounded it either way. */
function agrees(exact: Money, other: Money, pair: string, value: string): boolean {
  return (
    convert(exact, { pair, value }, 'down').minor <= other.minor &&
    other.minor <= convert(exact, { pair, value }, 'up').minor
  );
}

async function marginOf(
  { context, values, companyId, claimed, refuse }: RowCheck,
  currency: string,
): Promise<bigint | undefined> {
  const given = values.margin || '0';
  if (!/^\d{1,12}(\.\d+)?$/.test(given) || !fitsCurrency(given, currency))
    return refuse('margin', `Enter an amount in ${currency}`);
  const [{ minor }, key] = [parseMoney(given, currency), companyId + currency];
  if (minor === 0n || companyId === '') return minor;
  const left = (await availableMinor(context, companyId, currency)) - (claimed.get(key) ?? 0n);
  if (minor > left)
    return refuse(
      'margin',
      `The wallet has only ${describeMoney(money(currency, left))} left. Bring balances in first, with their margin`,
    );
  claimed.set(key, (claimed.get(key) ?? 0n) + minor);
  return minor;
}

async function providerOf({
  context,
  values: { provider },
  refuse,
}: RowCheck): Promise<string | null | undefined> {
  if (!provider) return null;
  const found = await findProvider(context, provider);
  return (
    found?.id ?? refuse('provider', 'There is no liquidity provider of this name. Add it under Providers')
  );
}

function warningOn({ today, pricer }: RowCheck, pair: Pair, day: CalendarDate): string | undefined {
  if (day <= today)
    return `It fell due on ${day}. It settles at once if the wallet covers it, and otherwise is overdue, which stops the client`;
  return pricer.isOpen(pair, day)
    ? undefined
    : `${pair} does not settle on ${day}. It keeps that date, so check it or change it afterwards`;
}

export const forwards: Kind = async (row) => {
  const { context, companyId, today, refuse } = row;
  const given = row.parse(forward, row.values);
  if (!given) return undefined;
  const { reference, tradeDate, settlementDate, startDate = null, rate: value, costRate = value } = given;
  const [sell, buy] = [
    parseMoney(given.sellAmount, given.sellCurrencyCode),
    parseMoney(given.buyAmount, given.buyCurrencyCode),
  ];
  if (sell.currency === buy.currency) return refuse('buyCurrencyCode', 'The two currencies must differ');
  const pair = pairOf(sell.currency, buy.currency);
  const price = context.market.priceOf(pair);

  if (!price) refuse('buyCurrencyCode', `There is no rate for ${pair}`);
  else if (!isNear(value, midOf(price), 0.3))
    refuse('rate', `This is more than 30% from the market. Give it as ${pair}, which is near ${price.bid}`);
  if (!isNear(costRate, Decimal(value), 0.2))
    refuse('costRate', "This is more than 20% from the client's rate");
  const fixedSide = agrees(sell, buy, pair, value)
    ? 'sell'
    : agrees(buy, sell, pair, value)
      ? 'buy'
      : refuse('buyAmount', 'The two amounts do not agree with the rate');
  if (tradeDate > today) refuse('tradeDate', 'This is still to come');
  if (settlementDate < tradeDate) refuse('settlementDate', 'This is before the trade date');
  if (startDate !== null && startDate >= settlementDate)
    refuse('startDate', 'The window must start before the value date');

  const sides = {
    sellCurrency: sell.currency,
    sellMinor: sell.minor,
    buyCurrency: buy.currency,
    buyMinor: buy.minor,
  };
  const [marginMinor, providerId] = [
    await marginOf(row, marginCurrencyOf(sides, row.baseCurrency)),
    await providerOf(row),
  ];
  if (!fixedSide || marginMinor === undefined || providerId === undefined) return undefined;
  const deal = {
    ...sides,
    pair,
    fixedSide,
    rate: value,
    costRate,
    companyId,
    reference,
    tradeDate,
    settlementDate,
    startDate,
    marginMinor,
    providerId,
  } as const;
  return {
    key: reference.toUpperCase(),
    amount: sell,
    warning: warningOn(row, pair, settlementDate),
    bringIn: async (command) => (await carryInForward(command, deal)).companyId,
  };
};
