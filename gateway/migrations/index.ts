import type { Migrations } from '../platform/db/migrate.js';
import { platform } from './001-platform.js';
import { identity } from './002-identity.js';
import { ledger } from './003-ledger.js';
import { dealing } from './004-dealing.js';
import { payments } from './005-payments.js';
import { compliance } from './006-compliance.js';
import { pricing } from './007-pricing.js';
import { conversions } from './008-conversions.js';
import { orders } from './009-orders.js';
import { treasury } from './010-treasury.js';
import { beneficiaries } from './011-beneficiaries.js';
import { batches } from './012-batches.js';
import { accounts } from './013-accounts.js';
import { moneyIn } from './014-money-in.js';
import { paymentChannels } from './015-payment-channels.js';
import { screening } from './016-screening.js';
import { onboarding } from './017-onboarding.js';
import { support } from './018-support.js';
import { reconciliation } from './019-reconciliation.js';
import { cash } from './020-cash.js';
import { reporting } from './021-reporting.js';
import { options } from './022-options.js';
import { credit } from './023-credit.js';
import { connections } from './024-connections.js';
import { partners } from './025-partners.js';
import { clientApi } from './026-client-api.js';
import { secondPerson } from './027-second-person.js';
import { listOrders } from './028-list-orders.js';
import { payeeDetails } from './029-payee-details.js';
import { dateRanges } from './030-date-ranges.js';
import { jobs } from './031-jobs.js';
import { time } from './032-time.js';
import { stoppedAccounts } from './034-stopped-accounts.js';
import { walletHolds } from './035-wallet-holds.js';
import { staffSight } from './036-staff-sight.js';
import { beneficiaryChanges } from './037-beneficiary-changes.js';
import { repeatedPayments } from './038-repeated-payments.js';
import { applicationRevisions } from './039-application-revisions.js';
import { signingKeys } from './040-signing-keys.js';
import { staffSignIn } from './041-staff-sign-in.js';
import { confirmedMargins } from './042-confirmed-margins.js';
import { approvedFigures } from './043-approved-figures.js';
import { missedCuts } from './044-missed-cuts.js';
import { versions } from './046-versions.js';
import { restoredItems } from './047-restored-items.js';
import { admissions } from './049-admissions.js';
import { redirectedPayments } from './050-redirected-payments.js';
import { proposals } from './051-proposals.js';
import { earlierProposals } from './052-earlier-proposals.js';
import { journalCauses } from './053-journal-causes.js';
import { ledgerBankAccounts } from './054-ledger-bank-accounts.js';
import { explanations } from './055-explanations.js';
import { setAsideFiles } from './057-set-aside-files.js';
import { purposeCodes } from './058-purpose-codes.js';
import { safeguarding } from './060-safeguarding.js';
import { payingAccounts } from './061-paying-accounts.js';
import { reversals } from './062-reversals.js';
import { corrections } from './064-corrections.js';
import { goodwill } from './065-goodwill.js';
import { tenorTables } from './066-tenor-tables.js';
import { defaults } from './067-defaults.js';
import { providerBook } from './068-provider-book.js';
import { priceRecord } from './069-price-record.js';
import { closingMarkets } from './070-closing-markets.js';
import { generalLedger } from './071-general-ledger.js';
import { statementMailings } from './072-statement-mailings.js';
import { manualJournals } from './073-manual-journals.js';
import { closedMonths } from './074-closed-months.js';
import { ledgerCheckpoints } from './075-ledger-checkpoints.js';
import { wordIndexes } from './076-word-indexes.js';
import { openDeals } from './080-open-deals.js';
import { tradeSums } from './081-trade-sums.js';
import { awaitedCash } from './082-awaited-cash.js';
import { journalsToList } from './083-journals-to-list.js';
import { settledCovers } from './084-settled-covers.js';
import { jobLanes } from './085-job-lanes.js';
import { outboxDelivery } from './090-outbox-delivery.js';
import { listUpkeep } from './091-list-upkeep.js';
import { transferOrigins } from './093-transfer-origins.js';
import { auditWords } from './098-audit-words.js';
import { clientClasses } from './096-client-classes.js';
import { derivativeReports } from './097-derivative-reports.js';

/** A migration that has been released is never edited. Add another. */
export const MIGRATIONS: Migrations = {
  '001-platform': platform,
  '002-identity': identity,
  '003-ledger': ledger,
  '004-dealing': dealing,
  '005-payments': payments,
  '006-compliance': compliance,
  '007-pricing': pricing,
  '008-conversions': conversions,
  '009-orders': orders,
  '010-treasury': treasury,
  '011-beneficiaries': beneficiaries,
  '012-batches': batches,
  '013-accounts': accounts,
  '014-money-in': moneyIn,
  '015-payment-channels': paymentChannels,
  '016-screening': screening,
  '017-onboarding': onboarding,
  '018-support': support,
  '019-reconciliation': reconciliation,
  '020-cash': cash,
  '021-reporting': reporting,
  '022-options': options,
  '023-credit': credit,
  '024-connections': connections,
  '025-partners': partners,
  '026-client-api': clientApi,
  '027-second-person': secondPerson,
  '028-list-orders': listOrders,
  '029-payee-details': payeeDetails,
  '030-date-ranges': dateRanges,
  '031-jobs': jobs,
  '032-time': time,
  '034-stopped-accounts': stoppedAccounts,
  '035-wallet-holds': walletHolds,
  '036-staff-sight': staffSight,
  '037-beneficiary-changes': beneficiaryChanges,
  '038-repeated-payments': repeatedPayments,
  '039-application-revisions': applicationRevisions,
  '040-signing-keys': signingKeys,
  '041-staff-sign-in': staffSignIn,
  '042-confirmed-margins': confirmedMargins,
  '043-approved-figures': approvedFigures,
  '044-missed-cuts': missedCuts,
  '046-versions': versions,
  '047-restored-items': restoredItems,
  '049-admissions': admissions,
  '050-redirected-payments': redirectedPayments,
  '051-proposals': proposals,
  '052-earlier-proposals': earlierProposals,
  '053-journal-causes': journalCauses,
  '054-ledger-bank-accounts': ledgerBankAccounts,
  '055-explanations': explanations,
  '057-set-aside-files': setAsideFiles,
  '058-purpose-codes': purposeCodes,
  '060-safeguarding': safeguarding,
  '061-paying-accounts': payingAccounts,
  '062-reversals': reversals,
  '064-corrections': corrections,
  '065-goodwill': goodwill,
  '066-tenor-tables': tenorTables,
  '067-defaults': defaults,
  '068-provider-book': providerBook,
  '069-price-record': priceRecord,
  '070-closing-markets': closingMarkets,
  '071-general-ledger': generalLedger,
  '072-statement-mailings': statementMailings,
  '073-manual-journals': manualJournals,
  '074-closed-months': closedMonths,
  '075-ledger-checkpoints': ledgerCheckpoints,
  '076-word-indexes': wordIndexes,
  '080-open-deals': openDeals,
  '081-trade-sums': tradeSums,
  '082-awaited-cash': awaitedCash,
  '083-journals-to-list': journalsToList,
  '084-settled-covers': settledCovers,
  '085-job-lanes': jobLanes,
  '090-outbox-delivery': outboxDelivery,
  '091-list-upkeep': listUpkeep,
  '093-transfer-origins': transferOrigins,
  '098-audit-words': auditWords,
  '096-client-classes': clientClasses,
  '097-derivative-reports': derivativeReports,
};
