import type { BodyOf } from '#shared/contract/endpoint';
import { BOOK_ACCOUNTS, classOf, nameOfAccount, usualCodeOf, type BookAccount } from '#shared/reports/chart';
import type { setAccountCodes as setCall } from '#shared/reports/general-ledger';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { versionsOf } from '#gateway/platform/records/versions';
import { tenantOf } from '../../modules/parties/tenants/index.js';

export interface AccountCodes {
  readonly codes: Readonly<Record<BookAccount, string>>;
  readonly taxRate: string;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    accountCodes: TableOf<AccountCodes, 'codes'>;
  }
}

const versions = versionsOf('accountCodes');

/** The names that Xero's editions give to a line outside the tax return. */
const NO_TAX: Readonly<Record<string, string>> = { AU: 'BAS Excluded', NZ: 'No GST', GB: 'No VAT' };

export async function accountCodesOf(context: ReadContext): Promise<AccountCodes> {
  const own = await context.tx.selectFrom('accountCodes').select(['codes', 'taxRate']).executeTakeFirst();
  const codes = BOOK_ACCOUNTS.map((account) => [account, own?.codes[account] ?? usualCodeOf(account)]);
  return {
    codes: Object.fromEntries(codes) as AccountCodes['codes'],
    taxRate: own?.taxRate ?? NO_TAX[(await tenantOf(context)).countryCode] ?? 'Tax Exempt',
  };
}

export async function presentAccountCodes(context: ReadContext) {
  const { codes, taxRate } = await accountCodesOf(context);
  return {
    version: await versions.read(context, context.tenantId),
    accounts: BOOK_ACCOUNTS.map((account) => ({
      account,
      name: nameOfAccount(account),
      class: classOf(account),
      code: codes[account],
    })),
    taxRate,
  };
}

export async function setAccountCodes(
  context: CommandContext,
  change: BodyOf<typeof setCall>,
): Promise<void> {
  const { tx, tenantId } = context;
  await versions.advance(context, tenantId, change.expectedVersion);
  const before = await accountCodesOf(context);
  const [codes, taxRate] = [{ ...before.codes, ...change.codes }, change.taxRate ?? before.taxRate];
  const row = { codes: JSON.stringify(codes), taxRate };
  await tx
    .insertInto('accountCodes')
    .values(row)
    .onConflict((conflict) => conflict.column('tenantId').doUpdateSet(row))
    .execute();
  context.changed({
    type: 'accountCodes.changed',
    id: tenantId,
    staffOnly: true,
    before: { ...before.codes, taxRate: before.taxRate },
    after: { ...codes, taxRate },
  });
}
