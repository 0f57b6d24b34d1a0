import { bankDetailProblems, requirementsOf } from '#shared/modules/transfers/beneficiaries/bank-details';
import { banksMatching } from '#shared/modules/transfers/beneficiaries/bank-directory';
import * as changeCalls from '#shared/modules/transfers/beneficiaries/changes';
import * as contract from '#shared/modules/transfers/beneficiaries/contract';
import { describeIssue } from '#shared/contract/validation';
import { isValidIdentifier } from '#shared/identifiers/check';
import { findRow } from '#gateway/platform/feeds/selection';
import { refusals } from '#shared/contract/refusal';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { answers } from './answers.js';
import { approveChange, rejectChange, withdrawChange } from './commands/approve.js';
import { checkAgain, createBeneficiary, removeBeneficiaries, updateBeneficiary } from './commands/edit.js';
import { payeeCheckJobs, type PayeeChecker } from './payee-check.js';
import { beneficiaryRows as rows, changeRows } from './queries.js';

export { AddressBook, isSamePayee } from './address-book.js';
export { waitingChangesOf } from './change.js';
export { ManyPayeeChecks, payeeKeyOf } from './check-many.js';
export {
  addBeneficiaries,
  addUnlessAlike,
  createBeneficiary,
  giveTown,
  newBeneficiary,
  updateBeneficiary,
} from './commands/edit.js';
export { asInput, changeFrom, detailsFrom } from './details.js';
export type { PayeeChecker } from './payee-check.js';
export { unpaidChangesOf } from './payments-to.js';
export { paymentsMade, workInProgress } from './questions.js';
export { beneficiariesOf, getBeneficiary, UNCHECKED } from './store.js';
export type { Beneficiary, Details, DetailsChange, PayeeCheck } from './store.js';

const routes = [
  readList(rows, contract.listBeneficiaries),
  readOne(rows, contract.getBeneficiary),
  read(contract.getCompanyBeneficiary, async (context, { params }) => {
    const beneficiary = await findRow(context, rows, params.id);
    if (beneficiary.companyId !== params.companyId) throw refusals.notFound();
    return beneficiary;
  }),
  commandOn(rows, contract.createBeneficiary, (context, { body }) => createBeneficiary(context, body)),
  commandOn(rows, contract.updateBeneficiary, (context, { params, body }) =>
    updateBeneficiary(context, params.id, body),
  ),
  commandOn(rows, contract.checkPayeeAgain, (context, { params }) => checkAgain(context, params.id)),
  command(contract.removeBeneficiaries, (context, { body }) => removeBeneficiaries(context, body.ids)),
  readList(changeRows, changeCalls.listBeneficiaryChanges),
  readOne(changeRows, changeCalls.getBeneficiaryChange),
  commandOn(changeRows, changeCalls.approveBeneficiaryChange, (context, { params, body }) =>
    approveChange(context, params.id, body.expectedVersion),
  ),
  commandOn(changeRows, changeCalls.rejectBeneficiaryChange, (context, { params, body }) =>
    rejectChange(context, params.id, body),
  ),
  commandOn(changeRows, changeCalls.withdrawBeneficiaryChange, (context, { params, body }) =>
    withdrawChange(context, params.id, body.expectedVersion),
  ),
  read(contract.validateBankDetails, ({ actor }, { body }) => {
    const problems = Object.entries(bankDetailProblems(body)).map(
      ([field, message]) => [field, describeIssue(message, actor.language)] as const,
    );
    const { bankCode = null, account, needsBranchCode } = requirementsOf(body, body.bankCode);
    return {
      valid: problems.length === 0,
      errors: Object.fromEntries(problems),
      needs: { bankCode, account, needsBranchCode },
    };
  }),
  read(contract.listKnownBanks, (_, { query }) =>
    banksMatching(query.countryCode, query.bankCode).map((bank) => ({
      ...bank,
      prefixes: [...bank.prefixes],
    })),
  ),
  read(contract.validateIdentifier, (_, { body }) => ({ valid: isValidIdentifier(body.kind, body.value) })),
];

export function beneficiariesModule(checker: PayeeChecker | undefined): Module {
  return { answers, feeds: [rows, changeRows], routes, jobs: checker ? payeeCheckJobs(checker) : [] };
}
