import { randomUUID } from 'node:crypto';
import { addDays } from '#shared/calendar/date';
import type { BodyOf } from '#shared/contract/endpoint';
import { Decimal, describeMoney, parseMoney } from '#shared/money/money';
import {
  monthRefusals,
  periodOfMonth,
  type closeMonth as closeCall,
  type Finding,
} from '#shared/reports/month-end';
import type { User } from '#gateway/platform/actor';
import { toJson } from '#gateway/platform/commands/audit';
import type { CommandContext } from '#gateway/platform/commands/context';
import { storeFile } from '#gateway/platform/files/store';
import type { Vault } from '#gateway/platform/vault';
import { closeApart, holdBooks, lastClosedDay } from '../../modules/money/ledger/index.js';
import { booksOf, closeBooks, discardDays, keepDays } from '../general-ledger/index.js';
import { verifyForClosing } from '../verify-ledger.js';
import { unsoundLedger } from './blocks.js';
import { lastClosedMonth, type ClosedMonth } from './closed-months.js';
import { fingerprintOf, sha256 } from './pack/format.js';
import { packKeyOf } from './pack/key.js';
import { makePack } from './pack/make.js';
import { profitIn, reviewMonth } from './review.js';

function requireNone([block]: readonly Finding[]): void {
  if (block) throw monthRefusals.monthBlocked({ cause: block.text });
}

async function closeItsDays(context: CommandContext<User>, month: string): Promise<void> {
  const [{ from, to }, closed] = [periodOfMonth(month), await lastClosedDay(context)];
  if (closed !== undefined && closed >= to) {
    requireNone(unsoundLedger(await verifyForClosing(context)));
    // Days that 0.1.0 closed may not have been worked out yet.
    await keepDays(context, to);
    await closeApart(context, to);
    return;
  }
  // The pack must recompute from the records as they are now, so open days are worked out from those.
  await discardDays(context, closed !== undefined && closed >= from ? addDays(closed, 1) : from);
  await closeBooks(context, to);
}

export async function closeMonth(
  context: CommandContext<User>,
  vault: Vault,
  { month, acknowledged, note, profit: seen }: BodyOf<typeof closeCall>,
): Promise<ClosedMonth> {
  await holdBooks(context);
  const { blocks, warnings, from, to, currencyCode, profit, banks } = await reviewMonth(context, month);
  requireNone(blocks);
  if (seen !== undefined && !Decimal(seen).eq(profit))
    throw monthRefusals.profitHasChanged({ profit: describeMoney(parseMoney(profit, currencyCode)) });
  const unseen = warnings.find(({ key }) => !acknowledged.includes(key));
  if (unseen) throw monthRefusals.warningNotAcknowledged({ warning: unseen.text });
  if (warnings.length > 0 && !note) throw monthRefusals.closingNoteNeeded();
  await closeItsDays(context, month);

  const [books, previous] = [await booksOf(context, { from, to }), await lastClosedMonth(context)];
  const key = await packKeyOf(context, vault);
  const closing = {
    month,
    closedBy: context.actor.name,
    note: note || null,
    warnings: warnings.map(({ text }) => text),
  };
  const { file, audit } = await makePack(context, key, books, {
    banks,
    ...closing,
    previous: previous ? { month: previous.month, sha256: previous.packSha } : null,
  });
  const closed: ClosedMonth = {
    ...closing,
    id: randomUUID(),
    lastDay: to,
    isVoid: false,
    currency: currencyCode,
    minor: profitIn(books.days),
    auditPosition: audit.position,
    auditHash: audit.hash,
    pack: await storeFile(context, file),
    packSha: sha256(file.content),
    fingerprint: fingerprintOf(key),
    createdAt: context.now,
  };
  await context.tx
    .insertInto('closedMonths')
    .values({ ...closed, warnings: toJson(closed.warnings), pack: toJson(closed.pack) })
    .execute();
  context.changed({ type: 'closedMonth.closed', id: closed.id, staffOnly: true, after: closed });
  return closed;
}
