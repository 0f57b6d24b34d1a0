import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { expectedVersion, id, listOf } from '../../../contract/fields.js';
import { moment, version } from '../../../contract/reply.js';
import { changesTo } from '../tenants/changes.js';

export const LINK_KINDS = [
  'conversion',
  'application',
  'order',
  'payment',
  'deposit',
  'suspense',
  'reportRun',
  'moveIn',
  'developers',
  'cashTransfer',
  'manualJournal',
  'statementImport',
  'bankFile',
  'accounting',
  'match',
  'breach',
  'clientMoney',
  'ticket',
  'refund',
  'fundingAccount',
  'virtualAccount',
  'collectionAccount',
  'alert',
  'enquiry',
  'suspiciousMatter',
  'diligenceReview',
  'amlSettings',
  'lists',
  'ifti',
  'ptr',
  'derivativeReports',
  'marginCall',
  'wallet',
  'loan',
  'facility',
  'option',
  'optionQuotation',
  'cover',
  'position',
  'rateAlert',
  'member',
  'membership',
  'beneficiary',
  'beneficiaryChange',
  'batch',
  'channel',
  'authorisationRules',
  'operations',
  'staffChange',
] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export const notificationsFeed = feed({
  name: 'notifications',
  access: 'signedIn',
  filter: filterOf({ status: listOf(z.enum(['unread', 'read'])).optional(), search }),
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

export const MAIL_CHOICES = ['all', 'important', 'none'] as const;
const choice = z.enum(MAIL_CHOICES).default('important');

/** Which news is mailed as well as shown in the app. */
export const mailPreferences = z.object({
  deposits: choice,
  conversions: choice,
  orders: choice,
  payments: choice,
  support: choice,
});
export type MailPreferences = z.output<typeof mailPreferences>;
export type MailTopic = keyof MailPreferences;

export const getMailPreferences = endpoint({
  method: 'GET',
  path: 'user/notifications/preferences',
  summary: 'Which news you are mailed',
  access: 'signedIn',
  reply: mailPreferences.extend({ version }),
});

export const setMailPreferences = endpoint({
  method: 'PUT',
  path: 'user/notifications/preferences',
  summary: 'Choose which news you are mailed. Security notices and margin calls always are',
  access: 'signedIn',
  body: changesTo(mailPreferences.shape).extend({ expectedVersion }),
  reply: mailPreferences.extend({ version }),
});

export const markNotificationsRead = endpoint({
  method: 'PUT',
  path: 'user/notifications/read',
  summary: 'Mark some of your notifications as read, or all of them',
  access: 'signedIn',
  body: z.object({ ids: z.array(id).min(1).max(200).optional() }),
  reply: z.null(),
});
