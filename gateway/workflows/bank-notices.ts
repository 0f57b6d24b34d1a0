import type { CommandContext } from '#gateway/platform/commands/context';
import type { Runner } from '#gateway/platform/commands/runner';
import type { Module } from '#gateway/platform/module';
import type { Bank, BankNotice } from '../modules/transfers/bank-formats/index.js';
import { isRefundReference, recordRefundNotice } from '../modules/transfers/deposits/index.js';
import { recordBankOutcome } from '../modules/transfers/payments/index.js';
import { receiveCreditNotice } from '../modules/transfers/reconciliation/index.js';

function record(context: CommandContext, notice: BankNotice): Promise<void> {
  if (notice.kind === 'credit') return receiveCreditNotice(context, notice);
  return isRefundReference(notice.reference)
    ? recordRefundNotice(context, notice)
    : recordBankOutcome(context, notice);
}

/** A notice is acknowledged only once it is recorded. One that cannot be is offered again, and holds up no other. */
async function collect(bank: Bank, runner: Runner, tenantId: string): Promise<void> {
  const failures: unknown[] = [];
  for (const { id, notice } of await bank.notices(tenantId)) {
    try {
      await runner.runAsSystem(tenantId, 'record bank notice', (context) => record(context, notice));
      await bank.acknowledge(tenantId, id);
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw new AggregateError(failures, 'Bank notices could not be recorded');
}

export function bankNoticesWorkflow(bank: Bank | undefined): Module {
  return {
    schedules: bank
      ? [
          {
            name: 'collect bank notices',
            everyMs: 1000,
            run: (runner, tenantId) => collect(bank, runner, tenantId),
          },
        ]
      : [],
  };
}
