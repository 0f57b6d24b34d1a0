import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import * as contract from '#shared/modules/services/help/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { command, commandOn, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { requireVersion } from '#gateway/platform/records/versions';

type Content = BodyOf<typeof contract.addHelpArticle>;
type Article = Content & { id: string; version: number; updatedBy: string; updatedAt: Date };

declare module '#gateway/platform/db/tables' {
  interface Tables {
    helpArticles: TableOf<Article>;
  }
}

export async function addHelpArticle(context: CommandContext, content: Content): Promise<Article> {
  const article = {
    ...content,
    id: randomUUID(),
    version: 1,
    updatedBy: context.actor.name,
    updatedAt: context.now,
  };
  await context.tx.insertInto('helpArticles').values(article).execute();
  context.changed({ type: 'helpArticle.added', id: article.id, after: content });
  return article;
}

async function lockArticle({ tx }: CommandContext, id: string): Promise<Article> {
  const article = await tx
    .selectFrom('helpArticles')
    .selectAll()
    .where('id', '=', id)
    .forUpdate()
    .executeTakeFirst();
  if (!article) throw refusals.notFound();
  return article;
}

async function editArticle(
  context: CommandContext,
  id: string,
  { expectedVersion, ...content }: BodyOf<typeof contract.editHelpArticle>,
): Promise<Article> {
  const before = await lockArticle(context, id);
  requireVersion(expectedVersion, before.version);
  const changes = {
    ...content,
    version: before.version + 1,
    updatedBy: context.actor.name,
    updatedAt: context.now,
  };
  await context.tx.updateTable('helpArticles').set(changes).where('id', '=', id).execute();
  const after = { ...before, ...changes };
  context.changed({ type: 'helpArticle.changed', id, before, after });
  return after;
}

const rows = feedSource({
  feed: contract.helpArticlesFeed,
  scope: 'tenant',
  topics: ['helpArticle'],
  query: (tx) => tx.selectFrom('helpArticles').selectAll(),
  present: (article) => ({ ...article, updatedAt: article.updatedAt.toISOString() }),
});

export const helpModule: Module = {
  feeds: [rows],
  routes: [
    read(contract.readHelp, ({ tx }) =>
      tx
        .selectFrom('helpArticles')
        .selectAll()
        .where('published', '=', true)
        .orderBy('position')
        .orderBy('seq')
        .limit(500)
        .execute(),
    ),
    readList(rows, contract.listHelpArticles),
    commandOn(rows, contract.addHelpArticle, (context, { body }) => addHelpArticle(context, body)),
    commandOn(rows, contract.editHelpArticle, (context, { params, body }) =>
      editArticle(context, params.id, body),
    ),
    command(contract.removeHelpArticle, async (context, { params: { id } }) => {
      context.changed({ type: 'helpArticle.removed', id, before: await lockArticle(context, id) });
      await context.tx.deleteFrom('helpArticles').where('id', '=', id).execute();
      return null;
    }),
  ],
};
