import { refusals } from '#shared/contract/refusal';
import { fileRefusals, MAX_UPLOAD_FILES, type Attachment } from '#shared/files/contract';
import { supportRefusals } from '#shared/modules/services/support/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { storeFile } from '#gateway/platform/files/store';
import { spendAllowance } from '../../../parties/sign-in/index.js';
import { saveTicket } from '../store.js';
import { advance, filesFor, type Ticket, type TicketFile } from '../ticket.js';
import { lockWithRoom } from './converse.js';

/** Anyone can register, so what one client can store in a day is bounded. */
async function store(context: CommandContext<User>, files: readonly FileContent[]): Promise<Attachment[]> {
  const stored = [];
  for (const file of files) {
    if (context.actor.kind === 'client') await spendAllowance(context, 'fileUploaded', context.actor.id);
    stored.push(await storeFile(context, file));
  }
  return stored;
}

export async function uploadFiles(
  context: CommandContext<User>,
  files: readonly FileContent[],
): Promise<Attachment[]> {
  const stored = await store(context, files);
  await context.tx
    .insertInto('uploads')
    .values(stored.map((file) => ({ ...file, userId: context.actor.id })))
    .execute();
  for (const file of stored) context.changed({ type: 'upload.stored', id: file.id, after: file });
  return stored;
}

/** Each upload can be used once, by the person who made it. */
export async function takeUploads(
  { tx, actor }: CommandContext<User>,
  ids: readonly string[],
): Promise<TicketFile[]> {
  if (ids.length === 0) return [];
  const taken = await tx
    .deleteFrom('uploads')
    .where('userId', '=', actor.id)
    .where('id', 'in', ids)
    .returning(['id', 'name', 'sizeBytes'])
    .execute();
  if (taken.length !== new Set(ids).size) throw refusals.notFound();
  return taken.map((file) => ({ ...file, byId: actor.id, internal: false }));
}

export async function attachToTicket(
  context: CommandContext<User>,
  id: string,
  files: readonly FileContent[],
  asInternal = false,
): Promise<Ticket> {
  const { actor } = context;
  const ticket = await lockWithRoom(context, id);
  const internal = asInternal && actor.kind === 'staff';
  const next = advance(
    ticket,
    internal ? 'attachedInternally' : 'attached',
    context,
    files.map((file) => file.name).join(', '),
  );
  if (ticket.files.filter((file) => file.internal === internal).length + files.length > MAX_UPLOAD_FILES)
    throw fileRefusals.tooManyFiles({ limit: MAX_UPLOAD_FILES });
  const added = (await store(context, files)).map((file) => ({ ...file, byId: actor.id, internal }));
  return saveTicket(context, ticket, { ...next, files: [...ticket.files, ...added] });
}

export async function removeTicketFile(
  context: CommandContext<User>,
  id: string,
  fileId: string,
): Promise<Ticket> {
  const ticket = await lockWithRoom(context, id);
  const file = filesFor(context.actor, ticket).find((each) => each.id === fileId);
  if (!file) throw refusals.notFound();
  if (file.byId !== context.actor.id) throw supportRefusals.notYourFile();
  const next = advance(ticket, file.internal ? 'removedInternally' : 'removed', context, file.name);
  return saveTicket(context, ticket, { ...next, files: ticket.files.filter((each) => each !== file) });
}
