import { nameOf } from '#shared/contract/endpoint';
import * as contract from '#shared/reports/month-end';
import { commandOn, preparedRead, readList, streamed } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { findLedgerProblems } from '../verify-ledger.js';
import { nextToClose, nothingToClose, unsoundLedger } from './blocks.js';
import { closeMonth } from './close.js';
import { answers, closedMonthRows as rows, packOf } from './closed-months.js';
import { reviewMonth } from './review.js';

export { checkClosedMonths } from './closed-months.js';
export { checkPack } from './pack/check.js';
export { MOST_PACK_MB } from './pack/format.js';
export { Unopenable } from './pack/open.js';

export function monthEnd({ runner, vault }: Platform): Module {
  return {
    answers,
    feeds: [rows],
    routes: [
      preparedRead(
        contract.getMonthEnd,
        async ({ read }, { query }) => {
          const month = query.month ?? (await read(nextToClose));
          const isMoot = await read((context) => nothingToClose(context, month));
          return { month, problems: isMoot ? [] : await findLedgerProblems(read) };
        },
        async (context, { month, problems }) => {
          const review = await reviewMonth(context, month);
          return { ...review, blocks: [...review.blocks, ...unsoundLedger(problems)] };
        },
      ),
      readList(rows, contract.listClosedMonths),
      commandOn(rows, contract.closeMonth, (context, { body }) => closeMonth(context, vault, body)),
      streamed(contract.downloadPack, async (call, { params }) => {
        const { closed, file } = await call.read((context) => packOf(context, params.id));
        await runner.audit(call.tenantId, {
          actor: call.actor,
          action: nameOf(contract.downloadPack),
          outcome: 'done',
          details: { month: closed.month, sha256: closed.packSha },
        });
        return file;
      }),
    ],
  };
}
