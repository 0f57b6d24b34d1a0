import { createHash } from 'node:crypto';
import type { Text } from '#shared/text/language';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { SYSTEM } from '#gateway/platform/actor';
import { maskAccountNumber } from '#shared/modules/transfers/beneficiaries/masking';
import { tenantOf } from '../../../parties/tenants/index.js';
import { tellCompany } from '../notices.js';
import { advance, can, type FundingAccount } from './funding-account.js';
import { fundingAccounts, liveAccountsOf } from './store.js';

const SUSPENDED: Text = [
  'Direct debit from {{account}} is disabled after {{count}} dishonours in a row. Please pay in another way',
  '由于连续 {{count}} 次扣款被拒，账户 {{account}} 的直接扣款已停用，请改用其他方式付款',
];

export async function debitTermsOf(context: ReadContext) {
  const { debitTermsEn, debitTermsZh, debitSender, debitClearingDays } = (await tenantOf(context)).settings;
  return {
    offered: debitSender !== null,
    termsVersion: createHash('sha256')
      .update(JSON.stringify([debitTermsEn, debitTermsZh]))
      .digest('hex')
      .slice(0, 16),
    terms: { 'en-AU': debitTermsEn, 'zh-CN': debitTermsZh },
    clearingDays: debitClearingDays,
  };
}

/** The account that can be debited in this currency now. A company has at most one. */
export async function mandateOf(
  context: ReadContext,
  companyId: string,
  currency: string,
): Promise<FundingAccount | undefined> {
  return (await liveAccountsOf(context, companyId)).find(
    (each) => each.status === 'enabled' && each.acceptedTerms !== null && each.currency === currency,
  );
}

/** Counts dishonours in a row, and disables the mandate at the tenant's number. Returns whether it can still be used. */
export async function recordDebitOutcome(
  context: CommandContext,
  id: string,
  step: 'honoured' | 'dishonoured',
  debitReference: string,
): Promise<boolean> {
  const account = await fundingAccounts.lock(context, id);
  if (!can(account, step) || (step === 'honoured' && account.consecutiveDishonours === 0))
    return account.status === 'enabled';

  const consecutiveDishonours = step === 'honoured' ? 0 : account.consecutiveDishonours + 1;
  let next = { ...advance(account, step, context, debitReference), consecutiveDishonours };
  if (
    consecutiveDishonours >= (await tenantOf(context)).settings.dishonoursToDisable &&
    can(next, 'suspended')
  ) {
    next = advance(next, 'suspended', { actor: SYSTEM, now: context.now });
    await tellCompany(context, account.companyId, {
      text: SUSPENDED,
      values: { account: maskAccountNumber(account.accountNumber), count: consecutiveDishonours },
      link: { kind: 'fundingAccount', id },
    });
  }
  return (await fundingAccounts.update(context, account, next)).status === 'enabled';
}
