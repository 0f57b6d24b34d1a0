import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { momentIn } from '#shared/calendar/zone';
import { Refusal } from '#shared/contract/refusal';
import { fileRefusals, MAX_UPLOAD_BYTES } from '#shared/files/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { decodeText } from '#gateway/platform/files/decode';
import type { FileContent } from '#gateway/platform/files/file';
import { takeBankStatement } from '../../reconciliation/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { settleDoubts, tellSettlement } from '../delivery.js';
import { readStatusReports } from '../status-reports.js';
import type { Incoming } from '../store.js';
import type { Session } from './send.js';
import type { RemoteFile } from './server.js';

const UNFINISHED = /^\.|\.(part|partial|filepart|tmp|temp)$/i;
const FILES_PER_VISIT = 50;
/** Its cause may be ours, such as an account that has yet to be added. */
const RETRY_REFUSED_MS = 15 * 60_000;
const NEEDING_A_PERSON = ['contradicts', 'duplicate', 'unknown'];

/** Notes what the folder holds now, and gives the files that have been unchanged for long enough. */
async function dueFiles(
  context: CommandContext,
  { connection }: Session,
  folder: string,
  listed: readonly RemoteFile[],
): Promise<Incoming[]> {
  const { tx, now } = context;
  const { markerSuffix, quietSeconds, readFrom } = connection.settings;
  const from = momentIn((await tenantOf(context)).timeZone, readFrom, '00:00');
  const names = new Set(listed.map(({ name }) => name));
  const stored = await tx
    .selectFrom('bankInbox')
    .selectAll()
    .where((where) => where.and({ connectionId: connection.id, folder }))
    .execute();
  const known = new Map(stored.map((file) => [file.name, file]));

  const due = [];
  for (const { name, size, modifiedAt } of listed.toSorted(
    (one, other) => +one.modifiedAt - +other.modifiedAt || one.name.localeCompare(other.name),
  )) {
    if (size === 0 || modifiedAt < from || UNFINISHED.test(name) || /\p{Cc}/u.test(name)) continue;
    if (markerSuffix && !names.has(name + markerSuffix)) continue;
    const [seen, stamp] = [known.get(name), `${size} ${modifiedAt.getTime()}`];
    if (seen?.stamp === stamp) {
      if (seen.dueAt !== null && seen.dueAt <= now) due.push(seen);
      continue;
    }
    const sighting = {
      stamp,
      dueAt: new Date(now.getTime() + quietSeconds * 1000),
      digest: null,
      refusal: null,
    };
    await tx
      .insertInto('bankInbox')
      .values({ connectionId: connection.id, folder, name, ...sighting })
      .onConflict((conflict) => conflict.columns(['connectionId', 'folder', 'name']).doUpdateSet(sighting))
      .execute();
  }
  return due.slice(0, FILES_PER_VISIT);
}

async function takeStatusReport(
  context: CommandContext,
  file: FileContent,
  connectionId: string,
): Promise<void> {
  const lines = await readStatusReports(context, [file]);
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
      name: file.name,
      references: references.join(', ') + (odd.length > 5 ? ` and ${odd.length - 5} more` : ''),
    },
    connectionId,
  );
}

/** Gives the digest of what it took in, or nothing if the file changed while it was read. */
async function takeFile(
  { runner, connection, server }: Session,
  { folder, name, stamp }: Incoming,
): Promise<string | undefined> {
  const { tenantId, id } = connection;
  const path = posix.join(folder, name);
  const content = await server.read(path, MAX_UPLOAD_BYTES + 1);
  if (content.length > MAX_UPLOAD_BYTES)
    throw fileRefusals.unreadableFile({ name, cause: 'it is too large' });
  // Some servers remove a file once it has been fetched.
  const after = await server.stat(path);
  if (!stamp.startsWith(`${content.length} `) || (after && after.size !== content.length)) return undefined;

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
    await runner.runAsSystem(tenantId, 'read bank status report', (context) =>
      takeStatusReport(context, file, id),
    );
  else await takeBankStatement(runner, tenantId, file);
  return digest;
}

async function recordReading(
  context: CommandContext,
  file: Incoming,
  outcome: string | Refusal,
): Promise<void> {
  const { connectionId, folder, name, stamp } = file;
  const change =
    outcome instanceof Refusal
      ? { refusal: outcome.message, dueAt: new Date(context.now.getTime() + RETRY_REFUSED_MS) }
      : { refusal: null, dueAt: null, digest: outcome };
  await context.tx
    .updateTable('bankInbox')
    .set(change)
    .where((where) => where.and({ connectionId, folder, name, stamp }))
    .execute();
  if (change.refusal !== null && change.refusal !== file.refusal)
    await tellSettlement(
      context,
      'A file from the bank was not taken in. {{cause}}',
      { cause: change.refusal },
      connectionId,
    );
}

/** Files stay on the server. Taking one in again changes nothing, so a crash before it is noted is harmless. */
export async function collectFolder(
  session: Session,
  folder: string,
  onProblem: (error: unknown) => void,
): Promise<void> {
  const { runner, connection, server } = session;
  const run = <Result>(command: (context: CommandContext) => Promise<Result>) =>
    runner.runAsSystem(connection.tenantId, 'collect bank files', command);
  const listed = await server.list(folder);
  for (const file of await run((context) => dueFiles(context, session, folder, listed))) {
    const outcome = await takeFile(session, file).catch((error: unknown) => {
      onProblem(error);
      return error instanceof Refusal ? error : undefined;
    });
    if (outcome !== undefined) await run((context) => recordReading(context, file, outcome));
  }
}
