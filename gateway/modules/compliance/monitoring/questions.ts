import type { Party } from '#shared/modules/compliance/screening/party';
import { rowsQuestion } from '#gateway/platform/question';

interface AccountHolder {
  readonly id: string;
  readonly companyId: string;
  readonly role: 'beneficiary' | 'payer';
  readonly name: string;
  readonly countryCode: string | null;
  readonly account: Party['account'];
  readonly bankName: string | null;
}

/** Those whom clients pay, or are paid by. */
export const accountHolders = rowsQuestion<AccountHolder>('whose bank accounts clients have saved', [
  'id',
  'companyId',
  'role',
  'name',
  'countryCode',
  'account',
  'bankName',
]);

export const provenAccounts = rowsQuestion<
  Record<'countryCode' | 'bankCode' | 'accountNumber', string>,
  [companyId: string]
>('which bank accounts a client has shown to be its own', ['countryCode', 'bankCode', 'accountNumber']);

/** It has no row while the money has yet to reach the wallet. */
export const creditedDeposit = rowsQuestion<{ id: string }, [depositId: string]>(
  'whether a deposit was credited',
  ['id'],
);
