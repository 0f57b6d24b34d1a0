import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, expectedVersion, optionalText, paragraphs, text } from '../../../contract/fields.js';
import { moment } from '../../../contract/reply.js';
import { rule } from '../../../contract/validation.js';

export const HELP_AUDIENCES = ['everyone', 'enterprise', 'individual'] as const;

/** Only a link to another secure page, so that following it can run nothing here. */
const videoUrl = optionalText(500)
  .refine(
    (value) => value === '' || (/^https:\/\/\S+$/.test(value) && URL.canParse(value)),
    rule('Enter a link that starts with https://', '请输入以 https:// 开头的链接'),
  )
  .meta({ example: 'https://example.com/video' });

const article = z.object({
  id: z.string(),
  titleEn: z.string(),
  titleZh: z.string(),
  bodyEn: z.string(),
  bodyZh: z.string(),
  videoUrl: z.string(),
  audience: z.enum(HELP_AUDIENCES),
});
const draft = article.extend({
  published: z.boolean(),
  position: z.number(),
  version: z.number(),
  updatedAt: moment,
  updatedBy: z.string(),
});

const content = z.object({
  titleEn: text(140),
  titleZh: text(140),
  bodyEn: paragraphs(10_000),
  bodyZh: paragraphs(10_000),
  videoUrl: videoUrl.default(''),
  audience: z.enum(HELP_AUDIENCES).default('everyone'),
  published: z.boolean().default(true),
  /** Lower numbers come first. */
  position: z.int().min(0).max(9999).default(100),
});

export const readHelp = endpoint({
  method: 'GET',
  path: 'application/help',
  summary: "The help centre's published articles, in order",
  access: 'signedIn',
  reply: z.array(article),
});

export const helpArticlesFeed = feed({
  name: 'helpArticles',
  access: ['SYSTEM-SETTING.TENANT:read'],
  filter: filterOf({}),
  row: draft,
});
export const listHelpArticles = listEndpoint(
  helpArticlesFeed,
  'application/help/articles',
  'Every help article, with drafts',
);

export const addHelpArticle = endpoint({
  method: 'POST',
  path: 'application/help/articles',
  summary: 'Add an article, in both languages. It is shown as plain text',
  access: ['SYSTEM-SETTING.TENANT:update'],
  body: content,
  reply: draft,
});
export const editHelpArticle = endpoint({
  method: 'PUT',
  path: 'application/help/articles/{id}',
  summary: 'Replace an article',
  access: addHelpArticle.access,
  params: byId,
  body: content.extend({ expectedVersion }),
  reply: draft,
});
export const removeHelpArticle = endpoint({
  method: 'DELETE',
  path: 'application/help/articles/{id}',
  summary: 'Delete an article',
  access: addHelpArticle.access,
  params: byId,
  reply: z.null(),
});
