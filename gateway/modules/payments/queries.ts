import { sql } from 'kysely';
import type { Access, Audience } from '#shared/access/permissions';
import { maskAccountNumber } from '#shared/beneficiaries/masking';
import { FILE_FORMATS, type Delivery } from '#shared/channels/channel';
import type { ParsedFilterOf } from '#shared/contract/feed';
import { amountOf, money, parseMoney } from '#shared/money/money';
import * as contract from '#shared/payments/contract';
import { may, type User } from '#gateway/platform/actor';
import { isOrContains } from '#gateway/platform/db/search';
import type { Sql } from '#gateway/platform/db/tables';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { awaitsCompanyAdmin, mayDecide } from '../approvals/index.js';
import { isAmendable } from './commands/amend.js';
import { payeeIsMatched } from './commands/freeze.js';
import { hasSource } from './commands/fund.js';
import {
  authorisersOf,
  can,
  canCorrect,
  hasClientRequest,
  isFrozen,
  isOriginator,
  type Payment,
} from './payment.js';
import { hasReceipt } from './receipt.js';

/** Both what a client is shown and what its filters match, so that neither can tell a held payment from a slow one. */
const clientStatus = sql<contract.ClientPaymentStatus>`case
  when payments.status in (${sql.join(contract.SYSTEM_PROCESSING.map((status) => sql.lit(status)))}) then 'systemProcessing'
  when payments.status = 'rejected' and payments.timeline @> '[{"step": "stopped"}]' then 'failed'
  else payments.status end`;

/** In terms of the stored status, whose frequencies the planner knows. */
function hasClientStatus(statuses: readonly string[]) {
  const stored = statuses.flatMap((status) => {
    if (status === 'systemProcessing') return [...contract.SYSTEM_PROCESSING];
    return [...contract.SYSTEM_PROCESSING, 'rejected'].includes(status) ? [] : status;
  });
  return sql<boolean>`(payments.status = any(${stored})
    or payments.status = 'rejected' and ${clientStatus} = any(${statuses}))`;
}

interface Joined extends Payment {
  readonly seq: bigint;
  readonly companyName: string;
  /** Released, but its company is frozen or its payee has matched a list. */
  readonly mustWait: boolean;
  readonly clientStatus: contract.ClientPaymentStatus;
  readonly awaitsCompanyAdmin: boolean;
  readonly channelName: string | null;
  readonly delivery: Delivery | null;
}

function actionsOf(payment: Joined, viewer: User) {
  const { correction, amendment, cancelRequested } = payment;
  const has = ({ access }: { access: Access }) => may(viewer, access);
  const decides = mayDecide(viewer, 'payment', payment);
  const mayAsk = viewer.kind === 'client' && can(payment, 'cancelRequested');
  const authorises = can(payment, 'authorised') && has(contract.authorisePayment);
  const settles = has(contract.completePayment);
  const records = settles && !correction;
  return whichOf({
    approve: decides,
    reject: decides,
    amend: (mayAsk || can(payment, 'amended')) && isAmendable(payment) && has(contract.amendPayment),
    cancel:
      (mayAsk ? !cancelRequested : can(payment, 'cancelled')) && !decides && has(contract.cancelPayment),
    confirm: payment.confirmBy !== null && can(payment, 'confirmed') && has(contract.confirmSendMoney),
    receipt: hasReceipt(payment),
    authorise:
      authorises &&
      !hasClientRequest(payment) &&
      payment.channelId !== null &&
      !isOriginator(payment, viewer.id) &&
      !authorisersOf(payment).includes(viewer.id),
    stop: authorises,
    declineCancel: settles && cancelRequested,
    acceptAmendment: settles && amendment !== null && can(payment, 'amended'),
    declineAmendment: settles && amendment !== null,
    reroute: settles && can(payment, 'rerouted'),
    keyIn: records && can(payment, 'sentToBank') && payment.delivery === 'manual' && !payment.mustWait,
    complete:
      records && (can(payment, 'completed') || (can(payment, 'sentToBank') && payment.delivery === 'manual')),
    failed: records && canCorrect(payment, 'failed'),
    returned: records && canCorrect(payment, 'returned'),
    reversed: records && canCorrect(payment, 'reversed'),
    approveCorrection: settles && correction !== null && correction.byId !== viewer.id,
    rejectCorrection: settles && correction !== null,
    retry: settles && can(payment, 'retried') && !isFrozen(payment),
    enquire: settles && can(payment, 'traced'),
  });
}

const mustWait = sql<boolean>`case when payments.status in ('sending', 'sentToBank')
  then companies.status = 'frozen' or ${payeeIsMatched} else false end`;

const WAITS_FOR = {
  decision: sql<boolean>`(payments.cancel_requested or payments.amendment is not null or payments.correction is not null)`,
  keying: sql<boolean>`(payments.status = 'sending' and channels.delivery = 'manual' and not ${mustWait})`,
  file: sql<boolean>`(payments.status = 'sending' and channels.delivery = any(${FILE_FORMATS}) and not ${mustWait})`,
};

function query(tx: Sql, filter: ParsedFilterOf<typeof contract.paymentsFeed>, audience: Audience) {
  const { status, conversionId, batchId, channelId, waitsFor, search } = filter;
  let query = tx
    .selectFrom('payments')
    .innerJoin('companies', 'companies.id', 'payments.companyId')
    .leftJoin('channels', 'channels.id', 'payments.channelId')
    .selectAll('payments')
    .select(['companies.name as companyName', 'channels.name as channelName', 'channels.delivery'])
    .select([
      clientStatus.as('clientStatus'),
      mustWait.as('mustWait'),
      awaitsCompanyAdmin('payment', 'payments'),
    ]);
  if (status)
    query = query.where(
      audience === 'client' ? hasClientStatus(status) : sql<boolean>`payments.status = any(${status})`,
    );
  if (batchId) query = query.where('payments.batchId', '=', batchId);
  if (conversionId) query = query.where(hasSource({ conversion: { id: conversionId } }));
  if (audience === 'staff' && channelId) query = query.where('payments.channelId', '=', channelId);
  if (audience === 'staff' && waitsFor)
    query = query.where((where) => where.or(waitsFor.map((work) => WAITS_FOR[work])));
  const searched = [
    'payments.referenceNo',
    'companies.name',
    'payments.reference',
    'payments.invoiceNumber',
    sql`payee ->> 'name'`,
  ] as const;
  return search ? query.where(isOrContains('PY', searched, search)) : query;
}

/** Only one person ever sees them, so that two cannot pay it. What would be left out of a file is withheld. */
function keyInOf({ status, delivery, payee, payer, mustWait, correction, timeline }: Joined, viewer: User) {
  if (status !== 'sentToBank' || delivery !== 'manual' || mustWait || correction) return null;
  const latest = timeline.findLast(({ step }) => step === 'sentToBank' || step === 'reopened');
  if (latest?.step !== 'sentToBank' || latest.byId !== viewer.id) return null;
  const line = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(', ');
  return {
    ...payee,
    address: line(payee.address, payee.city, payee.state, payee.postcode, payee.countryCode),
    identificationNumber: payee.identification?.number ?? '',
    payer: line(
      payer.name,
      payer.address,
      payer.city,
      payer.postcode,
      payer.countryCode,
      payer.customerNumber,
      payer.identifier,
    ),
  };
}

function present(payment: Joined, viewer: User) {
  const { currency, payee, returnedMinor, amendment, sendMoney } = payment;
  const isClient = viewer.kind === 'client';
  const timeline = timelineFor(viewer, payment.timeline, contract.STAFF_PAYMENT_STEPS);
  const conversions = payment.sources.flatMap(({ conversion, minor }) =>
    conversion
      ? {
          id: conversion.id,
          referenceNo: conversion.referenceNo,
          amount: amountOf(money(currency, BigInt(minor))),
        }
      : [],
  );
  const isByStaff =
    payment.timeline[0]?.byKind === 'staff' && payment.timeline[0].byId === payment.createdById;
  return {
    currencyCode: currency,
    ...payment,
    // The client's schema refuses any status but its own.
    status: (isClient ? payment.clientStatus : payment.status) as contract.PaymentStatus,
    amount: amountOf(payment),
    fee: amountOf(money(currency, payment.feeMinor)),
    returnedAmount: returnedMinor === null ? null : amountOf(money(currency, returnedMinor)),
    uetr: isClient && !hasReceipt(payment) ? null : payment.uetr,
    beneficiaryName: payee.name,
    beneficiaryCountryCode: payee.countryCode,
    beneficiaryBankName: payee.bankName,
    beneficiaryAccountNumber: maskAccountNumber(payee.accountNumber),
    payerName: payment.payer.name,
    conversionId: conversions[0]?.id ?? null,
    conversions,
    confirmBy: payment.confirmBy?.toISOString() ?? null,
    toPay: sendMoney,
    depositId: sendMoney?.depositId ?? null,
    amendment: amendment && {
      amount: amountOf(parseMoney(amendment.terms.amount, currency)),
      beneficiaryName: amendment.beneficiaryName,
      paymentDate: amendment.terms.paymentDate ?? null,
      reference: amendment.terms.reference || null,
    },
    keyIn: keyInOf(payment, viewer),
    authorisations: authorisersOf(payment).length,
    userName: isClient && isByStaff ? null : payment.createdBy,
    creationTime: payment.createdAt.toISOString(),
    updatedAt: timeline.at(-1)?.at ?? payment.createdAt.toISOString(),
    version: timeline.length,
    timeline,
    allowedActions: actionsOf(payment, viewer),
  };
}

const shared = {
  ranges: { valueDate: 'sendDate' },
  scope: 'company',
  topics: ['payment'],
  sorts: sortsForAll({ amount: 'minor', currencyCode: 'currency' }),
  present,
} as const;

export const paymentRows = feedSource({ ...shared, feed: contract.paymentsFeed, query });

export const individualPaymentRows = feedSource({
  ...shared,
  feed: contract.individualPaymentsFeed,
  query: (tx, filter, audience) => query(tx, filter, audience).where('companies.category', '=', 'individual'),
});
