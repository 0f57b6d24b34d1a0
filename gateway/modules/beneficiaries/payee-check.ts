import type { PayeeCheckResult } from '#shared/beneficiaries/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Job } from '#gateway/platform/jobs/job';
import { paysSameAccount, type Beneficiary } from './store.js';

interface Answer {
  readonly result: Exclude<PayeeCheckResult, 'notChecked'>;
  /** The name on the account, given only for a close match. */
  readonly name?: string;
}

/** Asks the payee's bank whether the name is that of the account. */
export interface PayeeChecker {
  check(
    tenantId: string,
    payee: Pick<Beneficiary, 'name' | 'countryCode' | 'currency' | 'bankCode' | 'accountNumber'>,
  ): Promise<Answer>;
}

export const CHECK_WANTED = 'beneficiary.checkWanted';

function current({ tx }: ReadContext, id: string) {
  return tx.selectFrom('beneficiaries').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

export function checkPayeeJob(checker: PayeeChecker): Job {
  return {
    name: 'check payee',
    queue: 'bank',
    on: ['beneficiary.created', 'beneficiary.changed', CHECK_WANTED],
    async perform(runner, tenantId, { id }) {
      const asked = await runner.read(tenantId, SYSTEM, (context) => current(context, id));
      if (asked.payeeCheck !== 'notChecked' || asked.method !== 'bankAccount') return;
      const answer = await checker.check(tenantId, asked).catch((): Answer => ({ result: 'error' }));
      await runner.runAsSystem(tenantId, 'record payee check', async (context) => {
        await context.lockCompany(asked.companyId);
        // An answer about details that have since been changed says nothing of the new ones.
        if (!paysSameAccount(asked, await current(context, id))) return;
        const after = {
          payeeCheck: answer.result,
          checkedName: answer.result === 'closeMatch' ? (answer.name ?? null) : null,
        };
        await context.tx.updateTable('beneficiaries').set(after).where('id', '=', id).execute();
        context.changed({ type: 'beneficiary.checked', id, ownerId: asked.companyId, after });
      });
    },
  };
}
