// What a client asks for. Each change waits for staff to verify it.
import { randomUUID } from 'node:crypto';
import {
  fundingAccountRefusals as refuse,
  type addFundingAccount as addCall,
  type applyForDirectDebit as applyCall,
  type editFundingAccount as editCall,
} from '#shared/modules/transfers/bank-accounts/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { parseMoney } from '#shared/money/money';
import { companyActedFor } from '#gateway/platform/acting-for';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { withAttachments } from '#gateway/platform/files/attach';
import { newReference } from '#gateway/platform/records/reference';
import { abaMisfitOf } from '../../bank-formats/index.js';
import { getCompany, lockOpenCompany } from '../../../parties/clients/index.js';
import { usersWith } from '../../../parties/identity/index.js';
import { notify } from '../../../parties/notifications/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { advance, type FundingAccount } from './funding-account.js';
import { debitTermsOf } from './mandates.js';
import { fundingAccounts, liveAccountsOf, requireUnused } from './store.js';

/** Checks the application against the company's other accounts, and tells those who decide. */
async function submit(context: CommandContext, account: FundingAccount): Promise<FundingAccount> {
  const { id, companyId, bankCode, accountNumber, accountName } = account;
  const others = (await liveAccountsOf(context, companyId)).filter((each) => each.id !== id);
  if (others.some((each) => each.bankCode === bankCode && each.accountNumber === accountNumber))
    throw refuse.accountAlreadyAdded();
  if (others.some((each) => each.status === 'pending')) throw refuse.applicationInProgress();
  if (account.acceptedTerms !== null) {
    if (context.actor.kind !== 'client') throw refuse.clientMustAccept();
    if (account.countryCode !== 'AU' || account.currency !== 'AUD' || !/^\d{6}$/.test(bankCode))
      throw refuse.debitNotOffered();
    if (abaMisfitOf({ name: accountName, accountNumber, minor: 1n, reference: account.referenceNo }))
      throw refuse.doesNotFitDebitFile();
    if (others.some((each) => each.acceptedTerms !== null)) throw refuse.mandateExists();
  }
  await notify(context, await usersWith(context, 'COMPLIANCE.DD-APPROVAL:update', null), {
    text: `{{client}} applied for ${account.acceptedTerms === null ? 'a funding account' : 'direct debit'}`,
    values: { client: (await getCompany(context, companyId)).name },
    link: { kind: 'fundingAccount', id },
  });
  return account;
}

/** Keeps the words that the client read, in the client's language. */
async function acceptTerms(
  context: CommandContext<User>,
  account: FundingAccount,
  version: string | undefined,
): Promise<FundingAccount> {
  const { offered, termsVersion, terms } = await debitTermsOf(context);
  if (!offered) throw refuse.debitNotOffered();
  if (version !== termsVersion) throw refuse.termsChanged();
  const earlyReleaseMinor = parseMoney((await tenantOf(context)).settings.defaultEarlyRelease, 'AUD').minor;
  return {
    ...advance(account, 'termsAccepted', context),
    acceptedTerms: terms[context.actor.language],
    earlyReleaseMinor,
  };
}

export async function addFundingAccount(
  context: CommandContext<User>,
  { companyId: named, currencyCode, directDebit, acceptedTermsVersion, ...details }: BodyOf<typeof addCall>,
): Promise<FundingAccount> {
  const company = await lockOpenCompany(context, await companyActedFor(context, named));
  const draft: FundingAccount = {
    ...details,
    id: randomUUID(),
    companyId: company.id,
    referenceNo: newReference('FA'),
    status: 'pending',
    currency: currencyCode,
    isDefault: false,
    acceptedTerms: null,
    copStatus: 'notChecked',
    earlyReleaseMinor: 0n,
    consecutiveDishonours: 0,
    attachments: [],
    timeline: [],
    createdAt: context.now,
  };
  const applied = advance(draft, 'applied', context);
  return fundingAccounts.insert(
    context,
    await submit(context, directDebit ? await acceptTerms(context, applied, acceptedTermsVersion) : applied),
  );
}

export async function editFundingAccount(
  context: CommandContext,
  id: string,
  { expectedVersion, currencyCode: currency, ...details }: BodyOf<typeof editCall>,
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id, expectedVersion);
  await requireUnused(context, account);
  const next: FundingAccount = {
    ...advance(account, 'edited', context),
    ...details,
    currency,
    copStatus: 'notChecked',
    isDefault: false,
  };
  return fundingAccounts.update(context, account, await submit(context, next));
}

export async function applyForDirectDebit(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof applyCall>,
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id, input.expectedVersion);
  if (account.acceptedTerms !== null) throw refusals.wrongStatus({ reference: account.referenceNo });
  return fundingAccounts.update(
    context,
    account,
    await submit(context, await acceptTerms(context, account, input.acceptedTermsVersion)),
  );
}

export async function attachToFundingAccount(
  context: CommandContext,
  id: string,
  files: readonly FileContent[],
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id);
  return fundingAccounts.update(
    context,
    account,
    await withAttachments(context, advance(account, 'attached', context), files),
  );
}
