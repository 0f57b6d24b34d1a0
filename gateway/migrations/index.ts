import type { Migrations } from '../platform/db/migrate.js';
import { platform } from './001-platform.js';
import { identity } from './002-identity.js';
import { ledger } from './003-ledger.js';
import { dealing } from './004-dealing.js';
import { payments } from './005-payments.js';
import { compliance } from './006-compliance.js';

/** A migration that has been released is never edited. Add another. */
export const MIGRATIONS: Migrations = {
  '001-platform': platform,
  '002-identity': identity,
  '003-ledger': ledger,
  '004-dealing': dealing,
  '005-payments': payments,
  '006-compliance': compliance,
};
