import { addDays } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import { amountOf, money, parseMoney } from '#shared/money/money';
import { SANDBOX_ACCOUNTS } from '../../adapters/bank/sandbox-statements.js';
import {
  approveTransfer,
  enterTransfer,
  openCapitalAccount,
  surplusMinor,
} from '../../modules/cash/index.js';
import type { User } from '../../platform/actor.js';
import type { CommandContext } from '../../platform/commands/context.js';
import type { DemoArea } from '../area.js';
import { keyIntoBank } from '../sandbox-transfers.js';
import type { Stage } from '../stage.js';

/** A client money account in each currency, and an operating account. */
export async function openSandboxAccounts(
  context: CommandContext,
  currencies: readonly string[],
  baseCurrency: string,
) {
  const open = (currencyCode: string, purpose: keyof typeof SANDBOX_ACCOUNTS, name: string) =>
    openCapitalAccount(context, {
      name: `${name} ${currencyCode}`,
      bankName: 'Sandbox Bank',
      accountNumber: SANDBOX_ACCOUNTS[purpose],
      currencyCode,
      purpose,
    });
  const clientMoney = [];
  for (const currency of currencies) clientMoney.push(await open(currency, 'clientMoney', 'Client money'));
  return { clientMoney, operating: await open(baseCurrency, 'operating', 'Operating') };
}

/** The owners fund the business, and the currencies that clients have bought, in round sums. */
async function enterTransfers(context: CommandContext<User>, { tenant, sandbox }: Stage): Promise<string[]> {
  const currencies = [
    ...new Set(sandbox.rates.pairs.flatMap((pair) => [pair.slice(0, 3), pair.slice(3)])),
  ].sort();
  const { clientMoney, operating } = await openSandboxAccounts(context, currencies, tenant.baseCurrency);
  const valueDate = dateIn(tenant.timeZone, context.now);
  const payIn = (accountId: string, amount: string, reason: string) =>
    enterTransfer(context, { kind: 'payIn', accountId, amount, valueDate, reason });

  const entered = [await payIn(operating.id, '500000', 'Working capital')];
  for (const { id, currency } of clientMoney) {
    const [short, step] = [-(await surplusMinor(context, currency)), parseMoney('50000', currency).minor];
    if (short > 0n)
      entered.push(
        await payIn(id, amountOf(money(currency, (short / step + 1n) * step)), 'Float for client payments'),
      );
  }
  await enterTransfer(context, {
    kind: 'payOut',
    accountId: operating.id,
    amount: '18400',
    valueDate: addDays(valueDate, 3),
    reason: 'Office rent',
  });
  return entered.map(({ id }) => id);
}

export const cashDemo: DemoArea = {
  async today(stage) {
    const ids = await stage.as('treasury', (context) => enterTransfers(context, stage));
    const { statements } = stage.sandbox;
    await stage.as('admin', async (context) => {
      for (const id of ids) await keyIntoBank(context, statements, (await approveTransfer(context, id)).id);
      const fee = parseMoney('-35', stage.tenant.baseCurrency);
      await statements.book(context.tx, {
        ...fee,
        account: SANDBOX_ACCOUNTS.operating,
        reference: 'Monthly account fee',
        counterparty: 'Sandbox Bank',
      });
      await statements.issueNow(context.tx);
    });
  },
};
