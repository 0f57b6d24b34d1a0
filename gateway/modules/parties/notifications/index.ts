import { sql } from 'kysely';
import {
  getMailPreferences,
  listNotifications,
  markNotificationsRead,
  notificationsFeed,
  setMailPreferences,
} from '#shared/modules/parties/notifications/contract';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { atAnyTime, command, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { resendParkedMail, sendMailJob, type Mailer } from './mail.js';
import { changePreferences, preferencesOf } from './preferences.js';

export type { Mail, Mailer } from './mail.js';
export { queueMail, resendingParked } from './mail.js';
export { notify, type Notice } from './notify.js';

const notificationRows = feedSource({
  feed: notificationsFeed,
  scope: 'user',
  topics: ['notification'],
  query(tx, { status, search }) {
    let query = tx.selectFrom('notifications').selectAll();
    if (status)
      query = query.where(
        'read',
        'in',
        status.map((each) => each === 'read'),
      );
    return search ? query.where(contains([sql`text ->> 'en-AU'`, sql`text ->> 'zh-CN'`], search)) : query;
  },
  present: (notification) => ({ ...notification, creationTime: notification.createdAt.toISOString() }),
});

async function markRead(context: CommandContext<User>, ids: readonly string[] | undefined): Promise<null> {
  const userId = context.actor.id;
  const unread = context.tx
    .updateTable('notifications')
    .set({ read: true })
    .where('userId', '=', userId)
    .where('read', '=', false);
  const marked = await (ids ? unread.where('id', 'in', ids) : unread).returning('id').execute();
  for (const { id } of marked) context.changed({ type: 'notification.read', id, ownerId: userId });
  return null;
}

export function notificationsModule(mailer: Mailer | undefined): Module {
  return {
    feeds: [notificationRows],
    jobs: [sendMailJob(mailer)],
    schedules: mailer ? [resendParkedMail] : [],
    routes: [
      read(getMailPreferences, preferencesOf),
      command(setMailPreferences, (context, { body }) => changePreferences(context, body)),
      readList(notificationRows, listNotifications),
      atAnyTime(command(markNotificationsRead, (context, { body }) => markRead(context, body.ids))),
    ],
  };
}
