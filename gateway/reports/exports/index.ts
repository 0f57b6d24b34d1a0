import { nameOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { schemaFor } from '#shared/contract/reply';
import { wallClockIn } from '#shared/files/sheet/sheet';
import { writeSheet } from '#shared/files/sheet/write';
import { exportFeed } from '#shared/reports/export';
import { wordsOf } from '#shared/text/words';
import { may } from '#gateway/platform/actor';
import { Selection } from '#gateway/platform/feeds/selection';
import type { FeedSource } from '#gateway/platform/feeds/source';
import { InvalidInput, parseInput } from '#gateway/platform/http/input';
import { streamed } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { arranged, fieldsOf } from './fields.js';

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
    );
    await runner.audit(tenantId, {
      actor,
      action: nameOf(exportFeed),
      outcome: 'done',
      details: { feed: feed.name, filter },
    });

    async function* pages() {
      for await (const records of selection.walk((query) => call.read(({ tx }) => query(tx)), PAGE_ROWS)) {
        const rows = records.map((record) => selection.source.present(record, actor));
        yield rows.map((row) => fields.map((field) => field.valueIn(row)));
      }
    }
    return writeSheet(wordsOf(feed.name), body.format, fields, pages());
  });
  return { routes: [route] };
}
