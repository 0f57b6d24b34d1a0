import type { Module } from '#gateway/platform/module';
import { depositRows, suspenseRows } from './queries.js';
import { routes } from './routes.js';

export { announceDeposit } from './commands/announce.js';
export { confirmDeposit } from './commands/confirm.js';
export { receiveBankCredit } from './commands/receive.js';
export { setCollectionAccount } from './store.js';

export const depositsModule: Module = { feeds: [depositRows, suspenseRows], routes };
