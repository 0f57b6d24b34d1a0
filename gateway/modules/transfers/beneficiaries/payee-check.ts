import { defer, firstValueFrom, timeout } from 'rxjs';
import type { PayeeCheckResult } from '#shared/modules/transfers/beneficiaries/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { isAmong } from '#gateway/platform/db/sets';
import { idsOf, SET_SIZE, type Job } from '#gateway/platform/jobs/job';
import { changes } from './change.js';
import { paysSameAccount, type Details, type PayeeCheck } from './store.js';

interface Answer {
  readonly result: Exclude<PayeeCheckResult, 'notChecked'>;
  /** The name on the account, given only for a close match. */
  readonly name?: string;
}

/** Asks the payee's bank whether the name is that of the account. */
export interface PayeeChecker {
  check(
    tenantId: string,
    payee: Pick<Details, 'name' | 'countryCode' | 'currency' | 'bankCode' | 'accountNumber'>,
  ): Promise<Answer>;
}

export const CHECK_WANTED = 'beneficiary.checkWanted';

const ANSWER_WITHIN_MS = 10_000;

export async function askAbout(checker: PayeeChecker, tenantId: string, payee: Details): Promise<PayeeCheck> {
  const answer = await firstValueFrom(
    defer(() => checker.check(tenantId, payee)).pipe(timeout(ANSWER_WITHIN_MS)),
  ).catch((): Answer => ({ result: 'error' }));
  return {
    payeeCheck: answer.result,
    checkedName: answer.result === 'closeMatch' ? (answer.name ?? null) : null,
  };
}

function current({ tx }: ReadContext, id: string) {
  return tx.selectFrom('beneficiaries').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

function unchecked({ tx }: ReadContext, ids: readonly string[]) {
  return tx
    .selectFrom('beneficiaries')
    .selectAll()
    .where(isAmong('id', ids))
    .where((where) => where.and({ payeeCheck: 'notChecked', method: 'bankAccount' }))
    .orderBy('seq')
    .execute();
}

function checkSaved(checker: PayeeChecker): Job {
  return {
    name: 'check payee',
    queue: 'bank',
    on: ['beneficiary.created', 'beneficiary.changed', CHECK_WANTED],
    setSize: SET_SIZE,
    async perform(runner, tenantId, event) {
      for (const asked of await runner.read(tenantId, SYSTEM, (context) =>
        unchecked(context, idsOf(event)),
      )) {
        const { id, companyId } = asked;
        const after = await askAbout(checker, tenantId, asked);
        await runner.runAsSystem(tenantId, 'record payee check', async (context) => {
          await context.lockCompany(companyId);
          // An answer about details that have since been changed says nothing of the new ones.
          if (!paysSameAccount(asked, await current(context, id))) return;
          await context.tx.updateTable('beneficiaries').set(after).where('id', '=', id).execute();
          context.changed({ type: 'beneficiary.checked', id, ownerId: companyId, after });
        });
      }
    },
  };
}

function checkRequested(checker: PayeeChecker): Job {
  return {
    name: 'check changed payee',
    queue: 'bank',
    on: ['beneficiaryChange.created'],
    async perform(runner, tenantId, { id }) {
      const change = await runner.read(tenantId, SYSTEM, (context) => changes.get(context, id));
      if (change.status !== 'pendingApproval' || change.after.method !== 'bankAccount') return;
      const after = await askAbout(checker, tenantId, change.after);
      await runner.runAsSystem(tenantId, 'record payee check', async (context) => {
        await context.lockCompany(change.companyId);
        await context.tx.updateTable('beneficiaryChanges').set(after).where('id', '=', id).execute();
        context.changed({ type: 'beneficiaryChange.checked', id, ownerId: change.companyId, after });
      });
    },
  };
}

export const payeeCheckJobs = (checker: PayeeChecker) => [checkSaved(checker), checkRequested(checker)];
