import { openSftp } from '../adapters/bank/sftp.js';
import { bankFilesModule } from '../modules/bank-files/index.js';
import type { Connections } from '../modules/connections/index.js';
import type { Module, Platform } from '../platform/module.js';

/** These adapters reach nothing until a tenant sets a connection up. */
export function partnersModules(_platform: Platform, connections: Connections): Module[] {
  return [bankFilesModule(connections, openSftp)];
}
