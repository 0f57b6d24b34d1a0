import { nameOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { schemaFor } from '#shared/contract/reply';
import { stampOf, wallClockIn } from '#shared/files/sheet/sheet';
import { datedTitle, summaryRows } from '#shared/files/sheet/summary';
import { writeSheet } from '#shared/files/sheet/write';
import { exportFeed, spanOfFilter } from '#shared/reports/export';
import { wordsOf } from '#shared/text/words';
import { may } from '#gateway/platform/actor';
import { Selection } from '#gateway/platform/feeds/selection';
import type { FeedSource } from '#gateway/platform/feeds/source';
import { InvalidInput, parseInput } from '#gateway/platform/http/input';
import { streamed } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { arranged, fieldsOf } from './fields.js';
import { tallyOf } from './tally.js';

/** Small enough that a page is collected while it is still young, which keeps the heap from growing. */
const PAGE_ROWS = 200;

export function feedExports({ runner }: Platform, sources: () => readonly FeedSource[]): Module {
  const route = streamed(exportFeed, async (call, { body }) => {
    const { actor, tenantId } = call;
    const source = sources().find(({ feed }) => feed.name === body.feed);
    if (!source) throw new InvalidInput({ feed: ['There is no feed of this name'] });
    const { feed } = source;
    if (!may(actor, feed.access)) throw refusals.noPermission();

    const filter = parseInput(feed.filter, body.filter ?? {}, actor.language);
    const selection = new Selection(source, actor, filter);
    const fields = arranged(
      fieldsOf(schemaFor(feed.row, actor.kind), wallClockIn(actor.timeZone)),
      body.columns ?? [],
      body.onlyColumns,
    );
    if (fields.length === 0) throw new InvalidInput({ columns: ['Choose at least one field of this feed'] });
    await runner.audit(tenantId, {
      actor,
      action: nameOf(exportFeed),
      outcome: 'done',
      details: { feed: feed.name, filter },
    });

    const { now, timeZone } = await call.read(async (context) => ({
      ...(await tenantOf(context)),
      now: context.now,
    }));
    const { totals, count } = tallyOf(feed.name, fields, filter);
    async function* pages() {
      for await (const records of selection.walk((query) => call.read(({ tx }) => query(tx)), PAGE_ROWS)) {
        const rows = records.map((record) => selection.source.present(record, actor));
        for (const row of rows) count({ ...row });
        yield rows.map((row) => fields.map((field) => field.valueIn(row)));
      }
    }
    const { title = wordsOf(feed.name), format, language, summary: inCsv = false } = body;
    const [span, exportedAt] = [spanOfFilter(filter, timeZone, now), stampOf(now, actor.timeZone)];
    const summary = () => summaryRows({ title, span, exportedAt, totals, language });
    return writeSheet(datedTitle(title, span, language), format, fields, pages(), { summary, inCsv });
  });
  return { routes: [route] };
}
