import { createHash, sign, type KeyObject } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array';
import { isEqual } from 'es-toolkit/predicate';
import { Zip, ZipDeflate } from 'fflate';
import type { z } from 'zod';
import { BOOK_ACCOUNTS, nameOfAccount } from '#shared/reports/chart';
import { JOURNALS } from '#shared/reports/general-ledger';
import { monthRefusals } from '#shared/reports/month-end';
import { EVIDENCE } from '#shared/reports/valuation';
import { toJson } from '#gateway/platform/commands/audit';
import type { CommandContext } from '#gateway/platform/commands/context';
import { mapInTurns } from '#gateway/platform/turns';
import { sealedHead } from '../../../modules/parties/audit/index.js';
import { tenantOf } from '../../../modules/parties/tenants/index.js';
import { accountCodesOf, factsOf, type Books } from '../../general-ledger/index.js';
import { closingMarkets } from '../../valuation/index.js';
import { differences } from './compare.js';
import { csvOf, type Cells, type Table } from './csv.js';
import * as format from './format.js';
import { journalPages, papersOf, tradePages } from './gather.js';
import { LISTINGS, Tally, type Listing } from './listings.js';
import { recompute, untied, type Results } from './recompute.js';
import { bridgeLines, tablesOf } from './tables.js';

type Closing = Pick<format.PackFacts, 'month' | 'closedBy' | 'note' | 'warnings' | 'previous' | 'banks'>;

const ROWS_AT_ONCE = 500;
const BYTES_AT_ONCE = 128 * 1024;
const MB = 1024 * 1024;

/** Compresses each part as it comes, and keeps its hash. */
class Archive {
  readonly hashes: Record<string, string> = {};
  private readonly chunks: Uint8Array[] = [];
  private unpackedBytes = 0;
  private readonly zip = new Zip((error, bytes) => {
    if (error) throw error;
    this.chunks.push(bytes);
  });

  constructor(private readonly madeAt: Date) {}

  async add(name: string, content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<void> {
    const [part, hash] = [Object.assign(new ZipDeflate(name), { mtime: this.madeAt }), createHash('sha256')];
    this.zip.add(part);
    for await (const bytes of content) {
      this.unpackedBytes += bytes.length;
      hash.update(bytes);
      for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) {
        part.push(bytes.subarray(at, at + BYTES_AT_ONCE));
        await nextTurn();
      }
    }
    part.push(new Uint8Array(), true);
    this.hashes[name] = hash.digest('hex');
  }

  addTable({ file, headers, rows }: Table): Promise<void> {
    return this.add(file, csvOf(headers, chunk(rows, ROWS_AT_ONCE)));
  }

  async signedWith(key: KeyObject): Promise<Buffer> {
    const publicKey = format.publicKeyOf(key).export({ type: 'spki', format: 'pem' });
    await this.add(format.PUBLIC_KEY, [Buffer.from(publicKey)]);
    const contents: z.output<typeof format.manifest> = {
      crossrateAuditPack: format.FORMAT,
      files: this.hashes,
    };
    const manifest = Buffer.from(JSON.stringify(contents, null, 2));
    await this.add(format.MANIFEST, [manifest]);
    await this.add(format.SIGNATURE, [sign(null, manifest, key)]);
    this.zip.end();
    const content = Buffer.concat(this.chunks);
    if (content.length > format.MOST_PACK_MB * MB || this.unpackedBytes > format.MOST_UNPACKED_MB * MB) {
      const cause = `Its pack would be over ${format.MOST_PACK_MB} MB, or ${format.MOST_UNPACKED_MB} MB unpacked.`;
      throw monthRefusals.monthBlocked({ cause });
    }
    return content;
  }
}

/** The deals are most of it, so they come last, a few at a time. */
function* jsonOf({ deals, ...rest }: format.PackFacts) {
  yield Buffer.from(`${toJson(rest).slice(0, -1)},"deals":[`);
  for (const [index, some] of chunk(deals, ROWS_AT_ONCE).entries())
    yield Buffer.from(`${index > 0 ? ',' : ''}${toJson(some).slice(1, -1)}`);
  yield Buffer.from(']}');
}

/** No pack is signed that its own check would fail. */
async function requireRecomputes(
  facts: format.PackFacts,
  tally: Tally,
  stated: readonly Table[],
): Promise<void> {
  const again = await recompute(facts, tally);
  const unequal = [];
  for (const [index, table] of (await tablesOf(facts, again)).entries()) {
    const rows = stated[index]?.rows ?? [];
    const alike = await mapInTurns(table.rows.entries(), ([at, cells]) => isEqual(cells, rows[at]));
    if (rows.length !== alike.length || alike.includes(false)) unequal.push(differences(rows, table));
  }
  const [problem] = [...unequal.flat(), ...untied(facts, tally, again)];
  if (problem)
    throw monthRefusals.monthBlocked({ cause: `Its books do not follow from its records. ${problem}` });
}

/** For a month whose days are closed. It states the books as they were kept. */
export async function makePack(context: CommandContext, key: KeyObject, books: Books, closing: Closing) {
  const { name: tenant, timeZone } = await tenantOf(context);
  const markets = await closingMarkets(context, { from: books.days[0]?.day ?? books.from, to: books.to });
  const { deals, trades } = await factsOf(context, markets, books.opening?.endsAt);

  const [archive, tally] = [new Archive(context.now), new Tally()];
  async function addListing(file: Listing, pages: AsyncIterable<readonly Cells[]>) {
    async function* tallied() {
      for await (const page of pages)
        for (const rows of chunk(page, ROWS_AT_ONCE)) {
          for (const cells of rows) tally.add(file, cells);
          yield rows;
        }
    }
    await archive.add(file, csvOf(LISTINGS[file], tallied()));
  }
  await addListing(
    'journals.csv',
    journalPages(
      context,
      markets.map(({ day }) => day),
    ),
  );
  await addListing('trades.csv', tradePages(context, markets, books.opening?.endsAt));
  await archive.addTable(tally.digestTable);

  const kept: Results = { days: books.days, closing: books.closing, postedMinor: tally.postedMinor };
  const opening = books.opening ?? null;
  const { element: deal } = format.packFacts.shape.deals;
  const withoutDeals = format.packFacts.parse({
    ...closing,
    ...(await papersOf(context, books, tally)),
    ...{ tenant, timeZone, opening, markets, deals: [] },
    currencyCode: books.basis.currencyCode,
    closedAt: context.now.toISOString(),
    earlierTrades: trades.filter(({ day }) => day === null),
    codes: (await accountCodesOf(context)).codes,
    labels: {
      ...JOURNALS,
      ...EVIDENCE,
      ...Object.fromEntries(BOOK_ACCOUNTS.map((account) => [account, nameOfAccount(account)])),
      ...Object.fromEntries(bridgeLines({ opening }, kept).map(({ id, name }) => [id, name])),
    },
    audit: await sealedHead(context),
  });
  const facts = { ...withoutDeals, deals: await mapInTurns(deals, (each) => deal.parse(each)) };
  const tables = await tablesOf(facts, kept);
  await requireRecomputes(facts, tally, tables);
  for (const table of tables) await archive.addTable(table);
  await archive.add(format.FACTS, jsonOf(facts));

  const name = `Audit pack ${context.tenantId} ${closing.month}.zip`;
  return {
    file: { name, contentType: 'application/zip', content: await archive.signedWith(key) },
    audit: facts.audit,
  };
}
