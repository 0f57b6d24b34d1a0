import { sql } from 'kysely';
import type { Access, Audience } from '#shared/access/permissions';
import { reachesTo, sees, type Sight } from '#shared/access/sight';
import { maskAccountNumber } from '#shared/modules/transfers/beneficiaries/masking';
import {
  FILE_FORMATS,
  type DebtorAccount,
  type Delivery,
  type Rail,
} from '#shared/modules/transfers/channels/channel';
import type { ParsedFilterOf } from '#shared/contract/feed';
import { amountOf, money, parseMoney } from '#shared/money/money';
import * as contract from '#shared/modules/transfers/payments/contract';
import { may, type User } from '#gateway/platform/actor';
import { isOrContains } from '#gateway/platform/db/search';
import type { Sql } from '#gateway/platform/db/tables';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { mayApprove, type Waiting } from '#gateway/platform/proposals/proposal';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { mayDecide, memberRequestOn, type MemberRequest } from '../../money/approvals/index.js';
import type { Channel } from '../channels/index.js';
import { isAmendable } from './commands/amend.js';
import { hasSource } from './commands/fund.js';
import { lackingOf } from './lacking.js';
import { isUncompared, mayLeave, obstacle } from './leaving.js';
import { flaggedIds, isFlagged } from './paid-after-all.js';
import {
  authorisersOf,
  can,
  canCorrect,
  hasClientRequest,
  isFrozen,
  isStaffsOwn,
  type Payment,
} from './payment.js';
import { authorisations, corrections, type Correction } from './proposals.js';
import { hasReceipt } from './receipt.js';
import {
  hasStatusSeen,
  looksHeldTo,
  mustAsk,
  paymentStatusSeen,
  sightOfStep,
  type SeenStatus,
} from './sight.js';

interface Joined extends Payment {
  readonly seq: bigint;
  readonly companyName: string;
  readonly authorisation: Waiting | null;
  readonly correction: Waiting<Correction> | null;
  /** Why compliance keeps it back, once it is released. */
  readonly waitsBecause: string | null;
  readonly isUncompared: boolean;
  readonly seenStatus: SeenStatus;
  readonly memberRequest: MemberRequest | null;
  readonly channelName: string | null;
  readonly delivery: Delivery | null;
  readonly rail: Rail | null;
  readonly debtor: DebtorAccount | null;
  readonly accounts: Channel['accounts'] | null;
}

function actionsOf(stored: Joined, viewer: User) {
  const payment = looksHeldTo(viewer, stored) ? { ...stored, status: 'held' as const } : stored;
  const { correction, amendment, cancelRequested } = payment;
  const has = ({ access }: { access: Access }) => may(viewer, access);
  const decides = mayDecide(viewer, 'payment', payment);
  const mayAsk = mustAsk(viewer, payment);
  const authorises = can(payment, 'authorised') && has(contract.authorisePayment);
  const settles = has(contract.completePayment);
  const records = settles && !correction;
  const isFree = records && can(payment, 'sentToBank') && !payment.waitsBecause && !isFlagged(payment);
  const keys = isFree && payment.delivery === 'manual' && !payment.isUncompared;
  return whichOf({
    approve: decides,
    reject: decides,
    amend: (mayAsk || can(payment, 'amended')) && isAmendable(payment) && has(contract.amendPayment),
    giveDetails: lackingOf(payment, payment).length > 0 && has(contract.givePaymentDetails),
    cancel:
      (mayAsk ? !cancelRequested : can(payment, 'cancelled')) && !decides && has(contract.cancelPayment),
    confirm: payment.confirmBy !== null && can(payment, 'confirmed') && has(contract.confirmSendMoney),
    receipt: hasReceipt(payment),
    authorise:
      authorises &&
      !hasClientRequest(payment) &&
      payment.channelId !== null &&
      mayApprove(payment.authorisation, viewer),
    stop: authorises,
    declineCancel: settles && cancelRequested,
    acceptAmendment: settles && amendment !== null && can(payment, 'amended'),
    declineAmendment: settles && amendment !== null,
    reroute: settles && can(payment, 'rerouted'),
    keyIn: keys,
    complete:
      keys ||
      (isFree && payment.isUncompared) ||
      (records && (can(payment, 'completed') || isFlagged(payment))),
    failed: records && canCorrect(payment, 'failed'),
    returned: records && canCorrect(payment, 'returned'),
    reversed: records && canCorrect(payment, 'reversed'),
    approveCorrection: settles && mayApprove(correction, viewer),
    rejectCorrection: settles && correction !== null,
    retry: settles && can(payment, 'retried') && !isFrozen(payment),
    enquire: settles && can(payment, 'traced'),
  });
}

const waitsBecause = sql<
  string | null
>`case when payments.status in ('sending', 'sentToBank') then ${obstacle} end`;

function waitingFor(work: 'decision' | 'keying' | 'file', sight: Sight) {
  if (work === 'decision')
    return sql<boolean>`(payments.cancel_requested or payments.amendment is not null or ${corrections.isPendingOn('payments.id')}
      or payments.id = any(${flaggedIds}))`;
  return sql<boolean>`(payments.status = 'sending' and channels.delivery = any(${work === 'file' ? FILE_FORMATS : ['manual']})
    and ${reachesTo(sight, 'settlement') ? sql`${mayLeave()} and not ${isUncompared}` : sql`not ${corrections.isPendingOn('payments.id')}`})`;
}

function query(
  tx: Sql,
  filter: ParsedFilterOf<typeof contract.paymentsFeed>,
  audience: Audience,
  sight: Sight,
) {
  const { status, conversionId, batchId, channelId, waitsFor, search } = filter;
  let query = tx
    .selectFrom('payments')
    .innerJoin('companies', 'companies.id', 'payments.companyId')
    .leftJoin('channels', 'channels.id', 'payments.channelId')
    .selectAll('payments')
    .select(['companies.name as companyName', 'channels.name as channelName', 'channels.delivery'])
    .select(['channels.rail', 'channels.debtor', 'channels.accounts'])
    .select([
      paymentStatusSeen(sight).as('seenStatus'),
      authorisations
        .column('payments.id', sql`payments.status = 'awaitingAuthorisation'`)
        .as('authorisation'),
      corrections.column('payments.id', sql`payments.bank_reference is not null`).as('correction'),
      (reachesTo(sight, 'settlement') ? waitsBecause : sql<null>`null`).as('waitsBecause'),
      (reachesTo(sight, 'settlement') ? isUncompared : sql<boolean>`false`).as('isUncompared'),
      memberRequestOn('payment', 'payments'),
    ]);
  if (status) query = query.where(hasStatusSeen(sight, status));
  if (batchId) query = query.where('payments.batchId', '=', batchId);
  if (conversionId) query = query.where(hasSource({ conversion: { id: conversionId } }));
  if (audience === 'staff' && channelId) query = query.where('payments.channelId', '=', channelId);
  if (audience === 'staff' && waitsFor)
    query = query.where((where) => where.or(waitsFor.map((work) => waitingFor(work, sight))));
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
function keyInOf(
  { status, delivery, payee, payer, purposeCode, waitsBecause, correction, timeline, isUncompared }: Joined,
  viewer: User,
) {
  if (status !== 'sentToBank' || delivery !== 'manual' || waitsBecause || correction || isUncompared)
    return null;
  const latest = timeline.findLast(({ step }) => step === 'sentToBank' || step === 'reopened');
  if (latest?.step !== 'sentToBank' || latest.byId !== viewer.id) return null;
  const line = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(', ');
  return {
    ...payee,
    address: line(payee.address, payee.city, payee.state, payee.postcode, payee.countryCode),
    identificationNumber: payee.identification?.number ?? '',
    purposeCode: purposeCode ?? '',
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
  const timeline = timelineFor(viewer, payment.timeline, contract.STAFF_PAYMENT_STEPS, sightOfStep);
  const conversions = payment.sources.flatMap(({ conversion, minor }) =>
    conversion
      ? {
          id: conversion.id,
          referenceNo: conversion.referenceNo,
          amount: amountOf(money(currency, BigInt(minor))),
        }
      : [],
  );
  return {
    currencyCode: currency,
    ...payment,
    status: payment.seenStatus,
    waitsBecause: sees(viewer, 'compliance') ? payment.waitsBecause : null,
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
      fee: amendment.fee ?? null,
      paymentDate: amendment.terms.paymentDate ?? null,
      reference: amendment.terms.reference || null,
    },
    mayBePaid: isFlagged(payment),
    lacking: lackingOf(payment, payment),
    keyIn: keyInOf(payment, viewer),
    authorisations: sees(viewer, 'settlement') ? authorisersOf(payment).length : 0,
    userName: isClient && isStaffsOwn(payment) ? null : payment.createdBy,
    creationTime: payment.createdAt.toISOString(),
    updatedAt: timeline.at(-1)?.at ?? payment.createdAt.toISOString(),
    version: timeline.length,
    timeline,
    allowedActions: actionsOf(payment, viewer),
  };
}

const shared = {
  ranges: { valueDate: 'sendDate' },
  wordIndex: 'payments',
  scope: 'company',
  topics: ['payment'],
  sorts: sortsForAll({ amount: 'minor', currencyCode: 'currency' }),
  present,
} as const;

export const paymentRows = feedSource({ ...shared, feed: contract.paymentsFeed, isPrecompiled: true, query });

export const individualPaymentRows = feedSource({
  ...shared,
  feed: contract.individualPaymentsFeed,
  query: (...asked) => query(...asked).where('companies.category', '=', 'individual'),
});
