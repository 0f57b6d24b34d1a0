import { xeroClient } from '../adapters/accounting/xero.js';
import { openSftp } from '../adapters/bank/sftp.js';
import { zaiClient } from '../adapters/bank/zai.js';
import { addressesInReach, OutOfReach, type Reach } from '../adapters/outbound.js';
import { accountingModule, type Xero } from '../modules/services/xero/index.js';
import { bankFilesModule } from '../modules/transfers/bank-files/index.js';
import type { Connections, WhyOutOfReach } from '../modules/parties/connections/index.js';
import { zaiModule } from '../modules/transfers/zai/index.js';
import type { Module, Platform } from '../platform/module.js';
import { walletLines } from '../reports/wallet-lines.js';

export interface PartnerAdapters {
  /** Takes the real client's place. */
  readonly xero?: Xero;
  /** Without it, connections reach only public addresses. */
  readonly reach?: Reach;
}

/** A name that cannot be looked up now may be right later, and each call is checked again. */
export function reachCheck({ reach = {} }: PartnerAdapters): WhyOutOfReach {
  return ({ host, port }) =>
    addressesInReach(host, port, reach).then(
      () => undefined,
      (error: unknown) => (error instanceof OutOfReach ? error.message : undefined),
    );
}

/** These adapters reach nothing until a tenant sets a connection up. */
export function partnersModules(
  { clock }: Platform,
  connections: Connections,
  { xero, reach = {} }: PartnerAdapters,
): Module[] {
  return [
    bankFilesModule(connections, (settings) => openSftp(reach, settings)),
    zaiModule(connections, zaiClient(clock, reach)),
    accountingModule(connections, xero ?? xeroClient(clock, reach), walletLines),
  ];
}
