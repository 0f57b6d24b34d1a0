import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { id } from '../contract/fields.js';
import { moment } from '../contract/reply.js';

export const LINK_KINDS = [
  'conversion',
  'order',
  'payment',
  'deposit',
  'suspense',
  'refund',
  'fundingAccount',
  'virtualAccount',
  'collectionAccount',
  'alert',
  'marginCall',
  'cover',
  'position',
  'rateAlert',
  'member',
  'membership',
  'beneficiary',
  'batch',
  'authorisationRules',
] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export const notificationsFeed = feed({
  name: 'notifications',
  access: 'signedIn',
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    text: z.object({ 'en-AU': z.string(), 'zh-CN': z.string() }),
    /** It asks for action now, so the console also sounds and shows a desktop notice. */
    urgent: z.boolean(),
    linkKind: z.enum(LINK_KINDS),
    linkId: z.string(),
    read: z.boolean(),
    creationTime: moment,
  }),
});

export const listNotifications = listEndpoint(notificationsFeed, 'user/notifications', 'Your notifications');

export const markNotificationsRead = endpoint({
  method: 'PUT',
  path: 'user/notifications/read',
  summary: 'Mark some of your notifications as read, or all of them',
  access: 'signedIn',
  body: z.object({ ids: z.array(id).min(1).max(200).optional() }),
  reply: z.null(),
});
