import { xeroClient } from '../adapters/accounting/xero.js';
import { openSftp } from '../adapters/bank/sftp.js';
import { zaiClient } from '../adapters/bank/zai.js';
import { accountingModule } from '../modules/accounting/index.js';
import { bankFilesModule } from '../modules/bank-files/index.js';
import type { Connections } from '../modules/connections/index.js';
import { zaiModule } from '../modules/zai/index.js';
import type { Module, Platform } from '../platform/module.js';
import { walletLines } from '../reports/wallet-lines.js';

/** These adapters reach nothing until a tenant sets a connection up. */
export function partnersModules({ clock }: Platform, connections: Connections): Module[] {
  return [
    bankFilesModule(connections, openSftp),
    zaiModule(connections, zaiClient(clock)),
    accountingModule(connections, xeroClient(clock), walletLines),
  ];
}
