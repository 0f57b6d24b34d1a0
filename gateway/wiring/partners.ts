import { xeroClient } from '../adapters/accounting/xero.js';
import { openSftp } from '../adapters/bank/sftp.js';
import { zaiClient } from '../adapters/bank/zai.js';
import { accountingModule, type Xero } from '../modules/accounting/index.js';
import { bankFilesModule } from '../modules/bank-files/index.js';
import type { Connections } from '../modules/connections/index.js';
import { zaiModule } from '../modules/zai/index.js';
import type { Module, Platform } from '../platform/module.js';
import { walletLines } from '../reports/wallet-lines.js';

export interface PartnerAdapters {
  /** Takes the real client's place. */
  readonly xero?: Xero;
}

/** These adapters reach nothing until a tenant sets a connection up. */
export function partnersModules(
  { clock }: Platform,
  connections: Connections,
  { xero }: PartnerAdapters,
): Module[] {
  return [
    bankFilesModule(connections, openSftp),
    zaiModule(connections, zaiClient(clock)),
    accountingModule(connections, xero ?? xeroClient(clock), walletLines),
  ];
}
