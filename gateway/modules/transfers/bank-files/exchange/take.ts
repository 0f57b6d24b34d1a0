// Takes in one file from a bank's server, as a status report or a statement.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { fileRefusals, MAX_UPLOAD_BYTES } from '#shared/files/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { decodeText } from '#gateway/platform/files/decode';
import { takeBankStatement } from '../../reconciliation/index.js';
import { settleDoubts, tellSettlement } from '../delivery.js';
import { applyStatusReports, readStatusReports, type StatusReport } from '../status-reports.js';
import type { Incoming } from '../store.js';
import type { Session } from './send.js';

const NEEDING_A_PERSON = ['contradicts', 'duplicate', 'unknown'];

async function takeStatusReport(
  context: CommandContext,
  report: StatusReport,
  connectionId: string,
): Promise<void> {
  const lines = await applyStatusReports(context, [report]);
  await settleDoubts(
    context,
    lines.map(({ reference }) => reference),
  );
  const odd = lines.filter(({ result }) => NEEDING_A_PERSON.includes(result));
  if (odd.length === 0) return;
  const references = odd
    .slice(0, 5)
    .map(({ reference, bankStatus }) => `${reference} (${bankStatus})`.slice(0, 60));
  await tellSettlement(
    context,
    "The bank's report {{name}} does not fit our records, so ask the bank about {{references}}",
    {
      name: report.file.name,
      references: references.join(', ') + (odd.length > 5 ? ` and ${odd.length - 5} more` : ''),
    },
    connectionId,
  );
}

/** Gives the digest of what it took in. A file that changed meanwhile is new again at the next visit. */
export async function takeFile(
  { runner, connection, server }: Session,
  { folder, name, stamp }: Incoming,
): Promise<string> {
  const { tenantId, id } = connection;
  const path = posix.join(folder, name);
  const content = await server.read(path, MAX_UPLOAD_BYTES + 1);
  if (content.length > MAX_UPLOAD_BYTES)
    throw fileRefusals.unreadableFile({ name, cause: 'it is too large' });
  // Some servers remove a file once it has been fetched.
  const after = await server.stat(path);
  if (!stamp.startsWith(`${content.length} `) || (after && after.size !== content.length))
    throw fileRefusals.unreadableFile({ name, cause: 'its size was not the one that the server listed' });

  const digest = createHash('sha256').update(content).digest('hex');
  const isRepeat = await runner.read(tenantId, SYSTEM, ({ tx }) =>
    tx
      .selectFrom('bankInbox')
      .select('name')
      .where((where) => where.and({ connectionId: id, digest }))
      .executeTakeFirst(),
  );
  if (isRepeat) return digest;
  const file = { name: name.slice(-120), contentType: 'application/octet-stream', content };
  if (/<([\w.-]+:)?CstmrPmtStsRpt[\s>]/.test(decodeText(content).slice(0, 4000)))
    for (const report of await readStatusReports([file]))
      await runner.runAsSystem(tenantId, 'read bank status report', (context) =>
        takeStatusReport(context, report, id),
      );
  else await takeBankStatement(runner, tenantId, file);
  return digest;
}
