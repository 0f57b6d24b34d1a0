import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Runner } from '#gateway/platform/commands/runner';
import { readAttachment } from '#gateway/platform/files/store';
import type { Connected } from '../../../parties/connections/index.js';
import { moveDelivery, requireCompared, tellSettlement, unpayableIn } from '../delivery.js';
import type { FileServer, SftpSettings } from './server.js';

export interface Session {
  readonly runner: Runner;
  readonly connection: Connected<SftpSettings>;
  readonly server: FileServer;
}

export function unsentFiles({ tx }: ReadContext, connectionId: string) {
  return tx
    .selectFrom('bankFileDeliveries as d')
    .innerJoin('bankFiles as f', 'f.id', 'd.fileId')
    .select(['d.fileId', 'd.status', 'd.uploadPath', 'f.referenceNo', 'f.attachment'])
    .where('d.connectionId', '=', connectionId)
    .where('d.status', 'in', ['waiting', 'sending'])
    .orderBy('f.seq')
    .limit(100)
    .execute();
}

type Unsent = Awaited<ReturnType<typeof unsentFiles>>[number];

async function requireStillPayable(context: CommandContext, { fileId, referenceNo }: Unsent): Promise<void> {
  await requireCompared(context, fileId);
  const changed = await unpayableIn(context, fileId);
  if (changed) throw new Error(`${referenceNo} is held back, because ${changed} is no longer cleared to go`);
}

/**
 * The bank sees a file only when an upload is renamed, and an upload can be renamed once. Its name is committed first,
 * so after any failure the server itself shows what happened: while the upload is there, the bank has nothing.
 */
export async function sendFile({ runner, connection, server }: Session, file: Unsent): Promise<void> {
  const { tenantId, settings } = connection;
  const { fileId, attachment, referenceNo } = file;
  const record = <Result>(command: (context: CommandContext) => Promise<Result>) =>
    runner.runAsSystem(tenantId, 'send bank file', command);
  const [staging, target] = [
    settings.staging ?? settings.outbox,
    posix.join(settings.outbox, attachment.name),
  ];
  const uploadPath =
    file.uploadPath ?? posix.join(staging, `${attachment.name}.${randomBytes(4).toString('hex')}.part`);
  const sending = { fileId, status: 'sending', uploadPath } as const;

  if (file.status === 'waiting') {
    await record((context) => requireStillPayable(context, file));
    const { content } = await runner.read(tenantId, SYSTEM, (context) =>
      readAttachment(context, [attachment], attachment.id),
    );
    // Some banks do not let their upload folder be listed, and what is left over there does no harm.
    for (const { name } of await server.list(staging).catch(() => []))
      if (name.startsWith(`${attachment.name}.`) && name.endsWith('.part'))
        await server.remove(posix.join(staging, name)).catch(() => undefined);
    await server.write(uploadPath, content);
    if ((await server.stat(uploadPath))?.size !== content.length)
      throw new Error(`The upload of ${referenceNo} did not arrive whole`);
    const isOurs = await record(async (context) => {
      await requireStillPayable(context, file);
      return moveDelivery(context, file, sending);
    });
    if (!isOurs) return;
    await server.rename(uploadPath, target);
  } else if (!(await server.stat(target))) {
    if (!(await server.stat(uploadPath)))
      return record(async (context) => {
        if (await moveDelivery(context, sending, { status: 'inDoubt' }))
          await tellSettlement(
            context,
            'Ask the bank whether it received {{file}}. It will not be sent again by itself',
            { file: referenceNo },
            fileId,
          );
      });
    if (await record((context) => unpayableIn(context, fileId))) {
      // An upload that could be removed was never renamed, so the file can wait again, where staff can withdraw it.
      await server.remove(uploadPath);
      await record((context) => moveDelivery(context, sending, { status: 'waiting', uploadPath: null }));
      return record((context) => requireStillPayable(context, file));
    }
    await server.rename(uploadPath, target);
  }
  await record((context) => moveDelivery(context, sending, { status: 'delivered' }));
}
