// What an audit pack holds. A pack outlives the release that made it, so a change here or to its sums needs a new FORMAT.
import { createHash, createPublicKey, type KeyObject } from 'node:crypto';
import { z } from 'zod';
import { day, decimal, moment } from '#shared/contract/reply';
import { manualJournalsFeed } from '#shared/modules/money/manual-journals/contract';
import { clientMoneyDaysFeed, getClientMoneyAsAt } from '#shared/modules/transfers/safeguarding/daily';
import { month } from '#shared/reports/month-end';
import { facts as dayFacts, standing } from '../../general-ledger/index.js';

export const FORMAT = 1;

export const MANIFEST = 'manifest.json';
export const SIGNATURE = 'manifest.sig';
export const PUBLIC_KEY = 'public-key.pem';
export const FACTS = 'facts.json';
export const DIGESTS = 'digests.csv';

/** A backup writes a file as one string, and so does the check of each part. */
export const MOST_PACK_MB = 100;
export const MOST_UNPACKED_MB = 500;

export const sha256 = (content: Uint8Array | string) => createHash('sha256').update(content).digest('hex');

export const publicKeyOf = (key: KeyObject) => (key.type === 'public' ? key : createPublicKey(key));
export const fingerprintOf = (key: KeyObject) =>
  sha256(publicKeyOf(key).export({ type: 'spki', format: 'der' }));

/** It is what is signed. `files` has the SHA-256 of every other part. */
export const manifest = z.object({ crossrateAuditPack: z.int(), files: z.record(z.string(), z.string()) });

const sheet = getClientMoneyAsAt.reply.shape;

export const packFacts = z.object({
  tenant: z.string(),
  month,
  currencyCode: z.string(),
  timeZone: z.string(),
  closedBy: z.string(),
  closedAt: moment,
  note: z.string().nullable(),
  warnings: z.array(z.string()),
  audit: z.object({ position: z.coerce.bigint(), hash: z.string() }),
  previous: z.object({ month, sha256: z.string() }).nullable(),
  /** The words and codes of the day, so that a later release draws the same tables. */
  labels: z.record(z.string(), z.string()),
  codes: z.record(z.string(), z.string()),

  /** Null if the books began in this month. */
  opening: standing.nullable(),
  markets: dayFacts.shape.markets.min(1).max(31),
  deals: dayFacts.shape.deals,
  /** Those from before the month that Risk still counted. */
  earlierTrades: dayFacts.shape.trades,

  manualJournals: z.array(
    manualJournalsFeed.row.pick({
      referenceNo: true,
      date: true,
      reversesOn: true,
      narration: true,
      currencyCode: true,
      lines: true,
      proposedBy: true,
      approvedBy: true,
    }),
  ),
  banks: sheet.accounts,
  clients: sheet.clients,
  clientMoney: z.array(
    clientMoneyDaysFeed.row.pick({
      referenceNo: true,
      day: true,
      status: true,
      totals: true,
      explanation: true,
      preparedBy: true,
      signedBy: true,
      changes: true,
    }),
  ),
  breaches: z.array(
    z.object({
      referenceNo: z.string(),
      currencyCode: z.string(),
      greatest: decimal,
      began: day,
      ended: day.nullable(),
      cause: z.string().nullable(),
      remedy: z.string().nullable(),
    }),
  ),
});
export type PackFacts = z.output<typeof packFacts>;
