import { sideOf } from '#shared/money/exchange';
import { amountOf, money, parseMoney, type Money } from '#shared/money/money';
import { pairOf, rateDecimals } from '#shared/money/pair';
import { midOf, valueIn } from '#shared/money/market';
import { getCompany } from '../modules/parties/clients/index.js';
import { bookConversion } from '../modules/dealing/conversions/index.js';
import { announceDeposit, receiveBankCredit } from '../modules/transfers/deposits/index.js';
import { availableMinor } from '../modules/money/ledger/index.js';
import { placeOrder } from '../modules/dealing/orders/index.js';
import { createPayment } from '../modules/transfers/payments/index.js';
import { createQuote, livePrice } from '../modules/market/pricing/index.js';
import { ownCompanyId, type User } from '../platform/actor.js';
import type { CommandContext, ReadContext } from '../platform/commands/context.js';
import { WATCHED_PAYEE, type DemoClient } from './cast.js';
import type { Stage } from './stage.js';

export type Story = (stage: Stage, client: DemoClient) => Promise<unknown>;

/** About the client's usual size, in two significant digits of the currency. */
function usualAmount(stage: Stage, { market }: ReadContext, client: DemoClient, currency: string): Money {
  const size = parseMoney(
    String(Math.round(client.usualAmount * (0.3 + stage.random()))),
    stage.tenant.baseCurrency,
  );
  const worth = valueIn(currency, size, market) ?? size;
  return parseMoney(String(Math.ceil(Number(Number(amountOf(worth)).toPrecision(2)))), currency);
}

function ordinaryPayee(stage: Stage, client: DemoClient) {
  return stage.pick(
    client.payees.filter(
      (payee) => payee !== WATCHED_PAYEE && payee.currencyCode !== stage.tenant.baseCurrency,
    ),
  );
}

/** The client announces a deposit, and the sandbox bank reports it. */
export async function deposit(stage: Stage, client: DemoClient, amount: Money): Promise<void> {
  const announced = await stage.as(client.users[0].username, (context) =>
    announceDeposit(context, { currencyCode: amount.currency, amount: amountOf(amount) }),
  );
  await stage.asSystem(async (context) => {
    const payerName = (await getCompany(context, announced.companyId)).name;
    await receiveBankCredit(
      context,
      await stage.sandbox.bank.credit(context.tx, {
        amount,
        payerName,
        paymentReference: announced.referenceNo,
        payerDetails: { bankName: '', countryCode: '', address: '', rail: 'domestic' },
      }),
    );
  });
}

/** Deposits enough, in round thousands, to bring the wallet up to this amount. */
export async function topUp(
  stage: Stage,
  client: DemoClient,
  currency: string,
  target: number,
): Promise<void> {
  const companyId = ownCompanyId(await stage.user(client.users[0].username));
  const available = money(
    currency,
    await stage.read((context) => availableMinor(context, companyId, currency)),
  );
  const short = Math.ceil((target - Number(amountOf(available))) / 1000) * 1000;
  if (short > 0) await deposit(stage, client, parseMoney(String(short), currency));
}

async function topUpIfLow(stage: Stage, client: DemoClient): Promise<void> {
  const { baseCurrency } = stage.tenant;
  const companyId = ownCompanyId(await stage.user(client.users[0].username));
  const available = await stage.read((context) => availableMinor(context, companyId, baseCurrency));
  if (available < parseMoney(String(client.usualAmount * 2), baseCurrency).minor)
    await topUp(stage, client, baseCurrency, client.usualAmount * 7);
}

export async function convert(
  context: CommandContext<User>,
  sellCurrencyCode: string,
  buy: Money,
  settlementType: 'eWallet' | 'wireTransfer' = 'eWallet',
) {
  const request = {
    sellCurrencyCode,
    buyCurrencyCode: buy.currency,
    fixedSide: 'buy',
    amount: amountOf(buy),
  } as const;
  const quote = await createQuote(context, ownCompanyId(context.actor), request);
  return bookConversion(context, { quoteId: quote.id, settlementType });
}

export async function pay(
  stage: Stage,
  context: CommandContext<User>,
  payeeName: string,
  amount: Money,
  conversionId?: string,
) {
  const { id: beneficiaryId } = await context.tx
    .selectFrom('beneficiaries')
    .select('id')
    .where((where) => where.and({ companyId: ownCompanyId(context.actor), name: payeeName }))
    .executeTakeFirstOrThrow();
  const invoiceNumber = `INV${Math.floor(20_000 + stage.random() * 9000)}`;
  const purpose = context.actor.permissions.includes('HOME:read')
    ? ({ reason: 'family' } as const)
    : {
        reason: stage.pick(['goods', 'services'] as const),
        invoiceNumber,
        reference: `Invoice ${invoiceNumber}`,
      };
  return createPayment(context, {
    beneficiaryId,
    conversionId,
    currencyCode: amount.currency,
    amount: amountOf(amount),
    ...purpose,
  });
}

/** A little more than the invoice, which leaves room for the fee and something in the wallet. */
const withHeadroom = ({ currency, minor }: Money) => money(currency, minor + minor / 10n);

export async function payAbroad(
  stage: Stage,
  client: DemoClient,
  payee = ordinaryPayee(stage, client),
): Promise<void> {
  await topUpIfLow(stage, client);
  await stage.as(client.users[0].username, async (context) => {
    const amount = usualAmount(stage, context, client, payee.currencyCode);
    await convert(context, stage.tenant.baseCurrency, withHeadroom(amount));
    await pay(stage, context, payee.name, amount);
  });
}

/** Books a conversion with a payment bound to it, and announces the deposit that will fund both. */
export const payByWire: Story = (stage, client) =>
  stage.as(client.users[0].username, async (context) => {
    const payee = ordinaryPayee(stage, client);
    const amount = usualAmount(stage, context, client, payee.currencyCode);
    const { id, sellCurrency, sellMinor } = await convert(
      context,
      stage.tenant.baseCurrency,
      withHeadroom(amount),
      'wireTransfer',
    );
    await pay(stage, context, payee.name, amount, id);
    await announceDeposit(context, {
      currencyCode: sellCurrency,
      amount: amountOf(money(sellCurrency, sellMinor)),
    });
  });

/** An export receipt arrives in a foreign currency, and most of it is brought home. */
const bringMoneyHome: Story = async (stage, client) => {
  const { currencyCode } = ordinaryPayee(stage, client);
  const received = await stage.read((context) =>
    Promise.resolve(usualAmount(stage, context, client, currencyCode)),
  );
  await deposit(stage, client, withHeadroom(received));
  await stage.as(client.users[0].username, async (context) => {
    const request = {
      sellCurrencyCode: currencyCode,
      buyCurrencyCode: stage.tenant.baseCurrency,
      fixedSide: 'sell',
      amount: amountOf(received),
    } as const;
    const quote = await createQuote(context, ownCompanyId(context.actor), request);
    await bookConversion(context, { quoteId: quote.id, settlementType: 'eWallet' });
  });
};

/** `awayPercent` is how far the market has to move before the order triggers. */
export async function leaveOrder(
  stage: Stage,
  client: DemoClient,
  awayPercent = 0.03 + stage.random() * 0.4,
): Promise<void> {
  await topUpIfLow(stage, client);
  await stage.as(client.users[0].username, (context) => {
    const [sellCurrencyCode, buyCurrencyCode] = [
      stage.tenant.baseCurrency,
      ordinaryPayee(stage, client).currencyCode,
    ];
    const pair = pairOf(sellCurrencyCode, buyCurrencyCode);
    const towardClient = sideOf(pair, sellCurrencyCode) === 'sell' ? 1 : -1;
    const rate = midOf(livePrice(context.market, pair))
      .times(1 + (towardClient * (awayPercent - 0.3)) / 100)
      .toFixed(rateDecimals(pair) - 1);
    const amount = amountOf(usualAmount(stage, context, client, sellCurrencyCode));
    return placeOrder(context, { sellCurrencyCode, buyCurrencyCode, fixedSide: 'sell', amount, rate });
  });
}

/** Repeats make a story more likely. */
export const CLIENT_STORIES: readonly Story[] = [
  payAbroad,
  payAbroad,
  payAbroad,
  payByWire,
  bringMoneyHome,
  bringMoneyHome,
  leaveOrder,
];
