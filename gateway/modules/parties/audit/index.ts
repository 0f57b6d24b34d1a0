import { verifyAuditLog } from '#shared/modules/parties/audit/contract';
import { preparedRead } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { checkAuditChain, sealAuditLog, walkAuditChain } from './chain.js';
import { indexAuditLog } from './word-index.js';

export { checkAuditChain, sealedHead } from './chain.js';
export { checkAuditIndex, indexAuditLog, stretchesWith } from './word-index.js';

export const auditModule: Module = {
  routes: [preparedRead(verifyAuditLog, ({ read }) => walkAuditChain(read), checkAuditChain)],
  schedules: [
    { name: 'seal audit log', everyMs: 5000, run: sealAuditLog },
    {
      name: 'index audit log',
      everyMs: 10_000,
      run: async (...asked) => void (await indexAuditLog(...asked)),
    },
  ],
};
