import { sql } from 'kysely';
import { maskAccountNumber } from '#shared/beneficiaries/masking';
import { amountOf, money } from '#shared/money/money';
import * as contract from '#shared/payments/contract';
import { may, type User } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { awaitsCompanyAdmin, mayDecide } from '../approvals/index.js';
import { authorisersOf, can, isOriginator, type Payment } from './payment.js';

/** Both what a client is shown and what its filters match, so that neither can tell a held payment from a slow one. */
const clientStatus = sql<contract.ClientPaymentStatus>`case
  when payments.status in (${sql.join(contract.SYSTEM_PROCESSING.map((status) => sql.lit(status)))}) then 'systemProcessing'
  when payments.status = 'rejected' and payments.timeline @> '[{"step": "stopped"}]' then 'failed'
  else payments.status end`;

function actionsOf(payment: Payment & { awaitsCompanyAdmin: boolean }, viewer: User) {
  const decides = mayDecide(viewer, 'payment', payment);
  const mayAsk = viewer.kind === 'client' && can(payment, 'cancelRequested');
  const authorises = can(payment, 'authorised') && may(viewer, contract.authorisePayment.access);
  return whichOf({
    approve: decides,
    reject: decides,
    authorise:
      authorises &&
      !payment.cancelRequested &&
      !isOriginator(payment, viewer.id) &&
      !authorisersOf(payment).includes(viewer.id),
    stop: authorises,
    declineCancel: payment.cancelRequested && may(viewer, contract.declinePaymentCancel.access),
    cancel:
      (mayAsk ? !payment.cancelRequested : can(payment, 'cancelled')) &&
      !decides &&
      may(viewer, contract.cancelPayment.access),
  });
}

export const paymentRows = feedSource({
  feed: contract.paymentsFeed,
  scope: 'company',
  topics: ['payment'],
  sorts: sortsForAll({ amount: 'minor', currencyCode: 'currency' }),

  query(tx, { status, conversionId, batchId, search }, audience) {
    let query = tx
      .selectFrom('payments')
      .innerJoin('companies', 'companies.id', 'payments.companyId')
      .leftJoin('conversions', 'conversions.id', 'payments.conversionId')
      .selectAll('payments')
      .select(['companies.name as companyName', 'conversions.referenceNo as conversionReferenceNo'])
      .select([clientStatus.as('clientStatus'), awaitsCompanyAdmin('payment', 'payments')]);
    if (status)
      query = query.where(audience === 'client' ? clientStatus : sql.ref('payments.status'), 'in', status);
    if (batchId) query = query.where('payments.batchId', '=', batchId);
    if (conversionId) query = query.where('payments.conversionId', '=', conversionId);
    if (search)
      query = query.where(
        contains(
          ['payments.referenceNo', 'companies.name', 'payments.reference', sql`payee ->> 'name'`],
          search,
        ),
      );
    return query;
  },

  present(payment, viewer) {
    const { currency, payee, returnedMinor } = payment;
    const timeline = timelineFor(viewer, payment.timeline, contract.STAFF_PAYMENT_STEPS);
    return {
      ...payment,
      // The client's schema refuses any status but its own.
      status: (viewer.kind === 'client' ? payment.clientStatus : payment.status) as contract.PaymentStatus,
      currencyCode: currency,
      amount: amountOf(payment),
      fee: amountOf(money(currency, payment.feeMinor)),
      returnedAmount: returnedMinor === null ? null : amountOf(money(currency, returnedMinor)),
      beneficiaryName: payee.name,
      beneficiaryCountryCode: payee.countryCode,
      beneficiaryBankName: payee.bankName,
      beneficiaryAccountNumber: maskAccountNumber(payee.accountNumber),
      authorisations: authorisersOf(payment).length,
      userName: payment.createdBy,
      creationTime: payment.createdAt.toISOString(),
      updatedAt: timeline.at(-1)?.at ?? payment.createdAt.toISOString(),
      version: timeline.length,
      timeline,
      allowedActions: actionsOf(payment, viewer),
    };
  },
});
