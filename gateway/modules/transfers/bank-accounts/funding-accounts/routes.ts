import * as contract from '#shared/modules/transfers/bank-accounts/contract';
import { maskAccountNumber } from '#shared/modules/transfers/beneficiaries/masking';
import { amountOf, money } from '#shared/money/money';
import { may } from '#gateway/platform/actor';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { readAttachment } from '#gateway/platform/files/store';
import { commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import {
  addFundingAccount,
  applyForDirectDebit,
  attachToFundingAccount,
  editFundingAccount,
} from './apply.js';
import {
  cancelFundingAccount,
  enableFundingAccount,
  makeDefault,
  mayEnable,
  rejectFundingAccount,
  setCopStatus,
  setEarlyReleaseLimit,
  verifyFundingAccount,
} from './decide.js';
import { can, STAFF_ONLY_STEPS } from './funding-account.js';
import { debitTermsOf } from './mandates.js';
import { enteredAccounts, raisedLimits } from './proposals.js';
import { fundingAccounts } from './store.js';

const rows = feedSource({
  feed: contract.fundingAccountsFeed,
  scope: 'company',
  topics: ['fundingAccount'],

  query(tx, { status, search }) {
    let query = tx
      .selectFrom('fundingAccounts as a')
      .innerJoin('companies', 'companies.id', 'a.companyId')
      .selectAll('a')
      .select('companies.name as companyName')
      .select([enteredAccounts.column('a.id').as('proposal'), raisedLimits.column('a.id').as('raisedLimit')]);
    if (status) query = query.where('a.status', 'in', status);
    return search
      ? query.where(contains(['a.referenceNo', 'a.accountName', 'companies.name'], search))
      : query;
  },

  present(account, viewer) {
    const directDebit = account.acceptedTerms !== null;
    const raised = viewer.kind === 'client' ? null : account.raisedLimit;
    const timeline = timelineFor(viewer, account.timeline, STAFF_ONLY_STEPS);
    const [owns, approves] = [
      may(viewer, contract.editFundingAccount.access),
      may(viewer, contract.verifyFundingAccount.access),
    ];
    return {
      ...account,
      currencyCode: account.currency,
      accountNumber:
        viewer.kind === 'client' ? maskAccountNumber(account.accountNumber) : account.accountNumber,
      directDebit,
      earlyReleaseLimit: amountOf(money('AUD', account.earlyReleaseMinor)),
      proposedEarlyReleaseLimit: raised && amountOf(money('AUD', BigInt(raised.minor))),
      attachments: [...account.attachments],
      creationTime: account.createdAt.toISOString(),
      version: timeline.length,
      timeline,
      allowedActions: whichOf({
        edit: owns && can(account, 'edited') && (viewer.kind === 'client' || !directDebit),
        attach: owns && can(account, 'attached'),
        applyForDebit:
          may(viewer, contract.applyForDirectDebit.access) &&
          !directDebit &&
          account.currency === 'AUD' &&
          can(account, 'termsAccepted'),
        makeDefault: owns && !account.isDefault && can(account, 'madeDefault'),
        verify: approves && mayApprove(account.proposal, viewer),
        reject: approves && can(account, 'rejected'),
        enable: (owns || approves) && can(account, 'enabled') && mayEnable(account, viewer),
        disable: (owns || approves) && can(account, 'disabled'),
        cancel: owns && can(account, 'cancelled'),
        setLimit:
          may(viewer, contract.setEarlyReleaseLimit.access) && directDebit && can(account, 'limitSet'),
      }),
    };
  },
});

export const fundingAccountsPart: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listFundingAccounts),
    readOne(rows, contract.getFundingAccount),
    read(contract.getDebitTerms, debitTermsOf),
    read(contract.getFundingAccountFile, async (context, { params }) =>
      readAttachment(context, (await fundingAccounts.get(context, params.id)).attachments, params.fileId),
    ),
    commandOn(rows, contract.addFundingAccount, (context, { body }) => addFundingAccount(context, body)),
    commandOn(rows, contract.editFundingAccount, (context, { params, body }) =>
      editFundingAccount(context, params.id, body),
    ),
    commandOn(rows, contract.applyForDirectDebit, (context, { params, body }) =>
      applyForDirectDebit(context, params.id, body),
    ),
    commandOn(rows, contract.attachToFundingAccount, (context, { params, files }) =>
      attachToFundingAccount(context, params.id, files),
    ),
    commandOn(rows, contract.setCopStatus, (context, { params, body }) =>
      setCopStatus(context, params.id, body),
    ),
    commandOn(rows, contract.verifyFundingAccount, (context, { params, body }) =>
      verifyFundingAccount(context, params.id, body),
    ),
    commandOn(rows, contract.rejectFundingAccount, (context, { params, body }) =>
      rejectFundingAccount(context, params.id, body),
    ),
    commandOn(rows, contract.enableFundingAccount, (context, { params, body }) =>
      enableFundingAccount(context, params.id, body),
    ),
    commandOn(rows, contract.cancelFundingAccount, (context, { params, body }) =>
      cancelFundingAccount(context, params.id, body.expectedVersion),
    ),
    commandOn(rows, contract.makeDefaultFundingAccount, (context, { params, body }) =>
      makeDefault(context, params.id, body.expectedVersion),
    ),
    commandOn(rows, contract.setEarlyReleaseLimit, (context, { params, body }) =>
      setEarlyReleaseLimit(context, params.id, body),
    ),
  ],
};
