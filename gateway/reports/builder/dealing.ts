// The datasets of deals, and of the loans that pay for them.
import { sql } from 'kysely';
import {
  CONVERSION_STATUSES,
  CONVERSION_TYPES,
  SETTLEMENT_TYPES,
} from '#shared/modules/dealing/conversions/contract';
import { COVER_ORIGINS, COVER_STATUSES } from '#shared/modules/dealing/hedging/contract';
import { OPTION_STATUSES } from '#shared/modules/dealing/options/contract';
import { PRODUCTS } from '#shared/modules/dealing/options/structure';
import { ORDER_STATUSES } from '#shared/modules/dealing/orders/contract';
import { LOAN_STATUSES } from '#shared/modules/money/credit/contract';
import { inMajorUnits } from '#gateway/platform/db/major-units';
import { settledOnIn } from '../../modules/dealing/conversions/index.js';
import { NOT_STANDING } from '../standing.js';
import {
  code,
  created,
  currency,
  date,
  moment,
  number,
  record,
  sum,
  text,
  when,
  type Dataset,
} from './columns.js';

const sides = {
  pair: text('Pair', 'r.pair'),
  sellCurrency: text('Sell currency', 'r.sell_currency'),
  sellAmount: sum('Sell amount', 'r.sell_minor', 'r.sell_currency', 'sellCurrency'),
  buyCurrency: text('Buy currency', 'r.buy_currency'),
  buyAmount: sum('Buy amount', 'r.buy_minor', 'r.buy_currency', 'buyCurrency'),
  rate: number('Client rate', 'r.rate::numeric'),
  createdBy: text('Entered by', 'r.created_by'),
};
const usualSides = [
  'referenceNo',
  'day',
  'client',
  'status',
  'sellCurrency',
  'sellAmount',
  'buyCurrency',
  'buyAmount',
  'rate',
];

/** When the family headed by `head` began. A correction to another client or sold currency heads a family of its own. */
const FIRST_ENTERED = sql`(
  select case when head.corrects_id is null then head.created_at else (
    with recursive earlier (corrects_id, created_at) as (
      select head.corrects_id, head.created_at
      union all
      select its.corrects_id, its.created_at from earlier
      join conversions as wrong on wrong.id = earlier.corrects_id join conversions as its on its.id = wrong.family_id
    ) select min(created_at) from earlier
  ) end as created_at
)`;

const NOTIONAL_CURRENCY = "(r.terms ->> ((r.terms ->> 'fixedSide') || 'CurrencyCode'))";

/** A structure's premium is posted once, under its first expiry. It is negative when the client receives it. */
const PREMIUM_MINOR = `(
  select coalesce(sum(case t.credit_kind when 'position' then t.minor else -t.minor end), 0)
  from journals as j join transfers as t on t.journal_id = j.id
  where j.cause_id = r.id and j.cause_kind = 'option' and j.cause_step = 'premium')`;

const COUNTER_MINOR = 'abs(coalesce(r.unchecked_counter_minor, r.counter_minor))';

/** One side of a cover, which is the pair's base currency when `isBase` holds. */
function houseSide(key: 'sell' | 'buy', header: string, isBase: string) {
  const [minor, within] = [
    `case when ${isBase} then abs(r.base_minor) else ${COUNTER_MINOR} end`,
    `(case when ${isBase} then left(r.pair, 3) else right(r.pair, 3) end)`,
  ];
  return {
    [`${key}Currency`]: text(`${header} currency`, within),
    [`${key}Amount`]: sum(`${header} amount`, minor, within, `${key}Currency`),
  };
}

export const DEALING = {
  conversions: {
    title: 'Conversions',
    dated:
      'First entered in the period. The parts of a split or changed deal keep its day, and only they are counted',
    permission: 'CLIENT-SERVICE.CONVERSION:read',
    rows: (start, end) =>
      sql`conversions as r join conversions as head on head.id = r.family_id join companies as c on c.id = r.company_id
        cross join lateral ${FIRST_ENTERED} as first
        where head.created_at >= ${start} and (head.created_at < ${end} or head.corrects_id is not null)
          and first.created_at >= ${start} and first.created_at < ${end} and r.created_at >= ${start}`,
    columns: {
      ...record,
      ...when('first.created_at'),
      status: code('Status', 'r.status', CONVERSION_STATUSES),
      type: code('Type', 'r.type', CONVERSION_TYPES),
      ...sides,
      costRate: number('Cost rate', 'r.cost_rate::numeric'),
      tradeDate: date('Trade date', 'r.trade_date'),
      settlementDate: {
        ...date('Value date', ''),
        value: sql`coalesce(${settledOnIn('r')}, r.settlement_date)`,
      },
      dueDate: date('Due date', 'r.settlement_date'),
      settlementType: code('Paid by', 'r.settlement_type', SETTLEMENT_TYPES),
    },
    notStanding: NOT_STANDING.conversions,
    usual: usualSides,
  },
  orders: {
    title: 'Orders',
    dated: 'Placed in the period',
    permission: 'CLIENT-SERVICE.ORDER:read',
    rows: created('orders'),
    columns: {
      ...record,
      status: code('Status', 'r.status', ORDER_STATUSES),
      ...sides,
      expiresAt: moment('Expires', 'r.expires_at'),
    },
    notStanding: NOT_STANDING.orders,
    usual: usualSides,
  },
  options: {
    title: 'Options',
    dated: "Dealt in the period. Each expiry is a row, and the first has the whole structure's premium",
    permission: 'CLIENT-SERVICE.OPTION:read',
    rows: created('options'),
    columns: {
      ...record,
      status: code('Status', 'r.status', OPTION_STATUSES),
      product: code('Product', "r.terms ->> 'product'", PRODUCTS),
      pair: sides.pair,
      sellCurrency: text('Sell currency', "r.terms ->> 'sellCurrencyCode'"),
      buyCurrency: text('Buy currency', "r.terms ->> 'buyCurrencyCode'"),
      currency: text('Currency', NOTIONAL_CURRENCY),
      amount: {
        ...sum('Protected amount', '0'),
        value: sql`round((r.terms ->> 'amount')::numeric, scale(${inMajorUnits('1', NOTIONAL_CURRENCY)}))`,
      },
      strike: number('Strike', "(r.terms ->> 'strike')::numeric"),
      barrier: number('Barrier', "(r.terms ->> 'barrier')::numeric"),
      premiumCurrency: text('Premium currency', 'r.margin_currency'),
      premium: sum('Premium', PREMIUM_MINOR, 'r.margin_currency', 'premiumCurrency'),
      closeOutCost: sum('Close-out cost', 'r.cost_minor', 'r.margin_currency', 'premiumCurrency'),
      expiryDate: date('Expiry date', 'r.expiry_date'),
      settlementDate: date('Value date', 'r.delivery_date'),
    },
    notStanding: NOT_STANDING.options,
    usual: [
      'referenceNo',
      'client',
      'status',
      'product',
      'pair',
      'currency',
      'amount',
      'strike',
      'expiryDate',
    ],
  },
  covers: {
    title: 'Covers',
    dated: 'Ordered or recorded in the period. Amounts are what the house sold and bought',
    permission: 'BUSINESS-CENTRE.RISK-HEDGING:read',
    rows: (start, end) => sql`covers as r where r.created_at >= ${start} and r.created_at < ${end}`,
    columns: {
      referenceNo: record.referenceNo,
      ...when('r.created_at'),
      status: code('Status', 'r.status', COVER_STATUSES),
      origin: code('Origin', 'r.origin', COVER_ORIGINS),
      provider: text('Provider', 'r.provider_name'),
      pair: sides.pair,
      ...houseSide('sell', 'Sell', 'r.ordered_minor < 0'),
      ...houseSide('buy', 'Buy', 'r.ordered_minor > 0'),
      rate: number('Rate', 'r.rate::numeric'),
      settlementDate: date('Value date', 'r.value_date'),
      settled: text('Settled', "case when r.settled then 'Yes' else 'No' end"),
      conversion: text('Conversion', '(select reference_no from conversions where id = r.deal_id)'),
      createdBy: sides.createdBy,
    },
    notStanding: NOT_STANDING.covers,
    usual: usualSides.map((key) => (key === 'client' ? 'provider' : key)),
  },
  loans: {
    title: 'Loans',
    dated: 'Drawn in the period, with what is owed now',
    permission: 'CLIENT-SERVICE.LOAN:read',
    rows: created('loans'),
    columns: {
      ...record,
      status: code('Status', 'r.status', LOAN_STATUSES),
      conversion: text('Conversion', '(select reference_no from conversions where id = r.conversion_id)'),
      currency,
      principal: sum('Principal', 'r.drawn_minor + r.margin_minor'),
      margin: sum('Credit margin', 'r.margin_minor'),
      fee: sum('Fee', 'r.fee_minor'),
      interest: sum(
        'Interest and penalty charged',
        "(select coalesce(sum(interest + penalty), 0) from loan_entries where loan_id = r.id and kind = 'accrual')",
      ),
      owed: sum('Owed', 'r.principal_owed + r.interest_owed + r.penalty_owed + r.fee_owed'),
      interestPercent: number('Interest % a year', 'r.interest_percent'),
      startDate: date('Start date', 'r.start_date'),
      dueDate: date('Due date', 'r.due_date'),
    },
    notStanding: NOT_STANDING.loans,
    usual: ['referenceNo', 'day', 'client', 'status', 'currency', 'principal', 'owed', 'dueDate'],
  },
} satisfies Record<string, Dataset>;
