import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import { fileRefusals, MAX_UPLOAD_FILES } from '#shared/files/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { storeFile } from '#gateway/platform/files/store';
import { FIRST_VERSION, requireVersion } from '#gateway/platform/records/versions';
import { isOpen, type Application, type Note } from '../application.js';
import { lockApplication, saveApplication } from '../store.js';

async function lockOpen(context: CommandContext, id: string): Promise<Application> {
  const application = await lockApplication(context, id);
  if (!isOpen(application)) throw refusals.wrongStatus({ reference: application.referenceNo });
  return application;
}

export async function addNote(context: CommandContext<User>, id: string, text: string): Promise<Application> {
  const application = await lockOpen(context, id);
  const note = {
    id: randomUUID(),
    text,
    byId: context.actor.id,
    by: context.actor.name,
    at: context.now.toISOString(),
    attachments: [],
    version: FIRST_VERSION,
  };
  return saveApplication(context, 'noted', application, {
    ...application,
    notes: [...application.notes, note],
  });
}

/** Only its author changes a note. With no result, it is removed. */
export async function changeNote(
  context: CommandContext<User>,
  noteId: string,
  change: (note: Note) => Promise<Note> | Note | undefined,
): Promise<Application> {
  const owner = await context.tx
    .selectFrom('applications')
    .select('id')
    .where(sql<boolean>`notes @> ${JSON.stringify([{ id: noteId }])}::jsonb`)
    .executeTakeFirst();
  const application = owner && (await lockOpen(context, owner.id));
  const note = application?.notes.find(({ id }) => id === noteId);
  if (!application || !note) throw refusals.notFound();
  if (note.byId !== context.actor.id) throw refusals.noPermission();
  const changed = await change(note);
  return saveApplication(context, 'noted', application, {
    ...application,
    notes: application.notes.flatMap((each) => (each === note ? (changed ?? []) : each)),
  });
}

export function rewordNote(
  context: CommandContext<User>,
  noteId: string,
  text: string,
  expectedVersion?: number,
): Promise<Application> {
  return changeNote(context, noteId, (note) => {
    requireVersion(expectedVersion, note.version);
    return { ...note, text, version: note.version + 1 };
  });
}

export function attachToNote(
  context: CommandContext<User>,
  noteId: string,
  files: readonly FileContent[],
): Promise<Application> {
  return changeNote(context, noteId, async (note) => {
    const attachments = [...note.attachments];
    if (attachments.length + files.length > MAX_UPLOAD_FILES)
      throw fileRefusals.tooManyFiles({ limit: MAX_UPLOAD_FILES });
    for (const file of files) attachments.push(await storeFile(context, file));
    return { ...note, attachments };
  });
}
