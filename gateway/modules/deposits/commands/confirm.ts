import { describeMoney } from '#shared/money/money';
import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { meetRequests } from '../../funding/index.js';
import { usersWith } from '../../identity/index.js';
import { post } from '../../ledger/index.js';
import { notify } from '../../notifications/index.js';
import { confirm, type Deposit } from '../deposit.js';
import { creditOf } from '../postings.js';
import { deposits } from '../store.js';

const CREDITED: Text = [
  'We have received {{amount}} ({{reference}})',
  '我们已收到 {{amount}}（{{reference}}）',
];

export async function creditWallet(context: CommandContext, deposit: Deposit): Promise<void> {
  const { id, companyId, currency, referenceNo } = deposit;
  await post(context, `deposit:${id}:credited`, creditOf(deposit));
  await meetRequests(context, companyId, currency);
  const clients = [
    ...(await usersWith(context, 'DEPOSIT.CREATE:create', companyId)),
    ...(await usersWith(context, 'HOME:read', companyId)),
  ];
  await notify(context, clients, {
    text: CREDITED,
    values: { amount: describeMoney(deposit), reference: referenceNo },
    link: { kind: 'deposit', id },
  });
}

export async function confirmDeposit(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Deposit> {
  const deposit = await deposits.lock(context, id, expectedVersion);
  const next = confirm(deposit, context);
  if (next.status === 'completed') await creditWallet(context, next);
  return deposits.update(context, deposit, next);
}
