// What can be reported on.
import { sql } from 'kysely';
import { COMPANY_STATUSES } from '#shared/modules/parties/clients/contract';
import { DEPOSIT_METHODS, DEPOSIT_STATUSES } from '#shared/modules/transfers/deposits/contract';
import { TRANSACTION_KINDS } from '#shared/modules/money/ledger/contract';
import { PAYMENT_REASONS, PAYMENT_STATUSES } from '#shared/modules/transfers/payments/contract';
import type { DatasetName } from '#shared/reports/contract';
import { REVENUE_PARTS } from '#shared/reports/revenue';
import { valuedBefore } from '../../modules/money/ledger/index.js';
import { companyStatusSeen } from '../../modules/parties/clients/index.js';
import { depositSeen } from '../../modules/transfers/deposits/index.js';
import { paymentStatusSeen } from '../../modules/transfers/payments/index.js';
import { joinOrigin } from '../causes.js';
import { revenuePostings } from '../revenue.js';
import { NOT_STANDING } from '../standing.js';
import { transactionKindIn } from '../transactions.js';
import { code, created, currency, date, ofClient, record, sum, text, when, type Dataset } from './columns.js';
import { DEALING } from './dealing.js';

export const DATASET: Readonly<Record<DatasetName, Dataset>> = {
  ...DEALING,
  payments: {
    title: 'Payments',
    dated: 'Entered in the period',
    permission: 'CLIENT-SERVICE.PAYMENT:read',
    rows: (start, end, sight) =>
      created(
        'payments',
        sql`cross join lateral (select ${paymentStatusSeen(sight, 'r')} as status) as seen`,
      )(start, end),
    columns: {
      ...record,
      status: code('Status', 'seen.status', [...PAYMENT_STATUSES, 'systemProcessing']),
      beneficiary: text('Beneficiary', "r.payee ->> 'name'"),
      country: text('Country', "r.payee ->> 'countryCode'"),
      currency,
      amount: sum('Amount', 'r.minor'),
      fee: sum('Fee', 'r.fee_minor'),
      chargeType: text('Charges', 'r.charge_type'),
      reason: code('Reason', 'r.reason', PAYMENT_REASONS),
      reference: text("Client's reference", 'r.reference'),
      channel: text('Channel', '(select name from channels where id = r.channel_id)'),
      sendDate: date('Send date', 'r.send_date'),
    },
    notStanding: NOT_STANDING.payments,
    usual: ['referenceNo', 'day', 'client', 'status', 'beneficiary', 'country', 'currency', 'amount', 'fee'],
  },
  deposits: {
    title: 'Deposits',
    dated: 'Announced or received in the period',
    permission: 'CLIENT-SERVICE.DEPOSIT:read',
    rows(start, end, sight) {
      const { status, exists, showsPayer } = depositSeen(sight, 'r');
      const seen = sql`join lateral (select ${status} as status, case when ${showsPayer} then r.payer_name end as payer_name) as seen on ${exists}`;
      return created('deposits', seen)(start, end);
    },
    columns: {
      ...record,
      status: code('Status', 'seen.status', DEPOSIT_STATUSES),
      method: code('Method', 'r.method', DEPOSIT_METHODS),
      payer: text('Payer', 'seen.payer_name'),
      currency,
      amount: sum('Amount', 'r.minor'),
      refunded: sum('Refunded', 'r.refunded_minor'),
      valueDate: date('Value date', 'r.value_date'),
    },
    notStanding: NOT_STANDING.deposits,
    usual: ['referenceNo', 'day', 'client', 'status', 'method', 'payer', 'currency', 'amount'],
  },
  revenue: {
    title: 'Revenue',
    dated: 'Valued in the period',
    permission: 'BUSINESS-CENTRE.REVENUE:read',
    rows: (start, end) =>
      sql`${revenuePostings} as r left join companies as c on c.id = r.client_id where not ${valuedBefore('r', start)} and r.value_date >= ${start}::timestamptz::date - 1 and ${valuedBefore('r', end)}`,
    columns: {
      referenceNo: text('Reference', 'r.record_reference_no'),
      ...when('r.posted_at', sql`r.value_date`),
      ...ofClient,
      dealer: text('Dealer', 'r.dealer'),
      pair: text('Pair', 'r.pair'),
      product: code('Product', 'r.product'),
      part: code('Kind', 'r.part', REVENUE_PARTS),
      currency,
      amount: sum('Amount', 'r.minor'),
    },
    usual: ['referenceNo', 'day', 'client', 'product', 'part', 'currency', 'amount'],
  },
  transactions: {
    title: 'Wallet transactions',
    dated: 'Posted in the period',
    permission: 'CLIENT-SERVICE.STATEMENT:read',
    rows: created('wallet_entries', joinOrigin('r')),
    columns: {
      ...record,
      referenceNo: text('Reference', 'origin.record_reference_no'),
      type: { ...code('Type', '', TRANSACTION_KINDS), value: transactionKindIn('r') },
      currency,
      amount: sum('Amount', 'r.minor'),
      balance: { ...sum('Balance', 'r.balance_minor'), kind: 'number' },
    },
    usual: ['time', 'client', 'type', 'referenceNo', 'currency', 'amount', 'balance'],
  },
  balances: {
    title: 'Client balances',
    dated: 'As at the end of the period',
    isAsAt: true,
    permission: 'CLIENT-SERVICE.STATEMENT:read',
    rows: (_, end) => sql`(
      select company_id, currency, min(seq) as seq, sum(minor) as minor from wallet_entries where created_at < ${end} group by 1, 2
    ) as r join companies as c on c.id = r.company_id where r.minor <> 0`,
    columns: { ...ofClient, currency, balance: sum('Balance', 'r.minor') },
    usual: ['client', 'clientReference', 'currency', 'balance'],
  },
  clients: {
    title: 'Clients',
    dated: 'Taken on in the period',
    permission: 'CLIENT-MANAGEMENT.COMPANY:read',
    rows: (start, end, sight) =>
      sql`companies as r join companies as c using (id) cross join lateral (select ${companyStatusSeen(sight, 'r')} as status) as seen
        where r.created_at >= ${start} and r.created_at < ${end}`,
    columns: {
      ...ofClient,
      ...when('r.created_at'),
      status: code('Status', 'seen.status', COMPANY_STATUSES),
      country: text('Country', 'r.country_code'),
      businessNumber: text('Business number', "r.profile ->> 'businessNumber'"),
      email: text('E-mail', "r.profile ->> 'contactEmail'"),
    },
    usual: ['client', 'clientReference', 'clientType', 'status', 'country', 'accountManager', 'day'],
  },
};
