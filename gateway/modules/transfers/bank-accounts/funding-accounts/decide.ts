import type * as calls from '#shared/modules/transfers/bank-accounts/contract';
import {
  fundingAccountRefusals as refuse,
  verifyFundingAccount as verifyCall,
} from '#shared/modules/transfers/bank-accounts/contract';
import { maskAccountNumber } from '#shared/modules/transfers/beneficiaries/masking';
import type { BodyOf } from '#shared/contract/endpoint';
import { describeMoney, money, parseMoney, type Money } from '#shared/money/money';
import type { Text } from '#shared/text/language';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { subjectOf } from '#gateway/platform/proposals/watch';
import { usersWith } from '../../../parties/identity/index.js';
import { notify } from '../../../parties/notifications/index.js';
import { tellCompany } from '../notices.js';
import { advance, wasDisabledByClient, type FundingAccount } from './funding-account.js';
import { enteredAccounts, raisedLimits } from './proposals.js';
import { fundingAccounts, liveAccountsOf, requireUnused } from './store.js';

const NEWS = {
  enabled: ['Your bank account {{account}} is ready to use', '您的银行账户 {{account}} 已可使用'],
  disabled: ['Your bank account {{account}} has been disabled', '您的银行账户 {{account}} 已停用'],
  rejected: ['We could not accept your bank account {{account}}', '我们无法接受您的银行账户 {{account}}'],
} as const satisfies Record<string, Text>;

function tell(
  context: CommandContext,
  { id, companyId, accountNumber }: FundingAccount,
  news: keyof typeof NEWS,
): Promise<void> {
  return tellCompany(context, companyId, {
    text: NEWS[news],
    values: { account: maskAccountNumber(accountNumber) },
    link: { kind: 'fundingAccount', id },
  });
}

async function enable(context: CommandContext, account: FundingAccount): Promise<FundingAccount> {
  const enabled = advance(account, 'enabled', context);
  const hasOtherDefault = (await liveAccountsOf(context, account.companyId)).some(
    (each) => each.isDefault && each.id !== account.id,
  );
  await tell(context, account, 'enabled');
  return {
    ...enabled,
    isDefault: !hasOtherDefault,
    consecutiveDishonours: context.actor.kind === 'client' ? account.consecutiveDishonours : 0,
  };
}

/** Whoever may approve accounts can enable any. Others can only undo the client's own disabling. */
export function mayEnable(account: FundingAccount, user: User): boolean {
  return may(user, verifyCall.access) || wasDisabledByClient(account);
}

/** An account without direct debit has nothing more to approve, so it is enabled too. */
export async function verifyFundingAccount(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof verifyCall>,
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id, input.expectedVersion);
  const verified = {
    ...advance(account, 'verified', context),
    copStatus: input.copStatus ?? account.copStatus,
  };
  await enteredAccounts.approve(context, id);
  return fundingAccounts.update(
    context,
    account,
    account.acceptedTerms === null ? await enable(context, verified) : verified,
  );
}

export async function enableFundingAccount(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof calls.enableFundingAccount>,
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id, input.expectedVersion);
  if (input.enabled) {
    if (!mayEnable(account, context.actor)) throw refuse.askToEnable();
    return fundingAccounts.update(context, account, await enable(context, account));
  }
  const disabled = { ...advance(account, 'disabled', context), isDefault: false };
  await requireUnused(context, account);
  await tell(context, account, 'disabled');
  return fundingAccounts.update(context, account, disabled);
}

export async function rejectFundingAccount(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof calls.rejectFundingAccount>,
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id, input.expectedVersion);
  await tell(context, account, 'rejected');
  return fundingAccounts.update(context, account, {
    ...advance(account, 'rejected', context, input.reason),
    isDefault: false,
  });
}

export async function cancelFundingAccount(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id, expectedVersion);
  await requireUnused(context, account);
  return fundingAccounts.update(context, account, {
    ...advance(account, 'cancelled', context),
    isDefault: false,
  });
}

export async function makeDefault(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id, expectedVersion);
  for (const other of await liveAccountsOf(context, account.companyId))
    if (other.isDefault && other.id !== id)
      await fundingAccounts.update(context, other, {
        ...advance(other, 'noLongerDefault', context),
        isDefault: false,
      });
  return fundingAccounts.update(context, account, {
    ...advance(account, 'madeDefault', context),
    isDefault: true,
  });
}

export async function setCopStatus(
  context: CommandContext,
  id: string,
  { copStatus, expectedVersion }: BodyOf<typeof calls.setCopStatus>,
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id, expectedVersion);
  return fundingAccounts.update(context, account, { ...advance(account, 'nameChecked', context), copStatus });
}

async function proposeLimit(
  context: CommandContext<User>,
  account: FundingAccount,
  limit: Money,
): Promise<FundingAccount> {
  const amount = describeMoney(limit);
  await notify(context, await usersWith(context, verifyCall.access[0], null), {
    text: 'An early-release limit of {{amount}} for {{name}} needs a second person',
    values: { amount, name: account.accountName },
    link: { kind: 'fundingAccount', id: account.id },
  });
  const proposed = advance(account, 'limitProposed', context, amount);
  await raisedLimits.propose(context, {
    ...subjectOf(proposed),
    change: { minor: String(limit.minor) },
    summary: 'Let the client spend more of debits that have not cleared',
    figures: { From: money('AUD', account.earlyReleaseMinor), To: limit },
  });
  return fundingAccounts.update(context, account, proposed);
}

/** The limit lends money that the bank may take back, so raising it takes two people. */
export async function setEarlyReleaseLimit(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof calls.setEarlyReleaseLimit>,
): Promise<FundingAccount> {
  const account = await fundingAccounts.lock(context, id, input.expectedVersion);
  const limit = parseMoney(input.limit, 'AUD');
  if (limit.minor > account.earlyReleaseMinor) {
    const pending = await raisedLimits.pending(context, id);
    if (pending?.minor !== String(limit.minor)) return proposeLimit(context, account, limit);
    await raisedLimits.approve(context, id);
  }
  return fundingAccounts.update(context, account, {
    ...advance(account, 'limitSet', context, describeMoney(limit)),
    earlyReleaseMinor: limit.minor,
  });
}
