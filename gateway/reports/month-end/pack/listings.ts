// The month's raw journals and trades. They are too many to hold twice, so their CSV is all there is of them.
import { amountOf, money, parseMoney, type Money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { BOOK_ACCOUNTS, isProfit, type BookAccount } from '#shared/reports/chart';
import { facts as dayFacts, movement, type Facts, type Movement } from '../../general-ledger/index.js';
import type { Cells, Table } from './csv.js';
import { DIGESTS, sha256 } from './format.js';

/** A row starts with the id of what it belongs to, and two cells that name that. */
export const LISTINGS = {
  'journals.csv': [
    ...['Journal', 'Record', 'Cause', 'Value date', 'Debit', 'Credit', 'Currency', 'Amount'],
    ...[
      'Source',
      'Pair',
      'Product',
      'Dealer',
      'Client',
      'Bank debited',
      'Bank credited',
      'Recorded',
      'Late for',
    ],
  ],
  'trades.csv': [
    ...['Deal', 'Reference', 'Counterparty', 'Day', 'Value date', 'Source', 'Pair'],
    ...[
      'First currency at cost',
      'Second currency at cost',
      'Margin in first',
      'Margin in second',
      'Recorded',
    ],
  ],
} as const;
export type Listing = keyof typeof LISTINGS;

/** The `Source` of what day close posts. */
export const DAY_END = 'dayEnd';

/** The `Cause` of a manual journal's own rows, and not of an accrual's reversal of itself. */
const MANUAL = 'Manual journal: posted';

function accountIn(cell = ''): BookAccount {
  const account = BOOK_ACCOUNTS.find((each) => each === cell);
  if (!account) throw new RangeError(`there is no account "${cell}"`);
  return account;
}

function minorIn(cell = '', currency = ''): bigint {
  const minor = /^-?\d{1,20}(\.\d{1,8})?$/.test(cell) ? parseMoney(cell, currency).minor : undefined;
  if (minor === undefined) throw new RangeError(`"${cell}" is not an amount`);
  return minor;
}

export const amountIn = (currency: string, minor: bigint) => amountOf(money(currency, minor));

/** Takes the listings a row at a time, and keeps only their sums and a digest of each journal and deal. */
export class Tally {
  readonly movements = new Map<string, Movement>();
  readonly trades = new Map<string, Facts['trades'][number]>();
  /** Each side of what manual journals posted, with a credit positive. */
  readonly manualLines: (Money & { referenceNo: string; account: BookAccount })[] = [];
  /** Every day that a row has. */
  readonly days = new Set<string>();
  /** The profit that day close posted. */
  postedMinor = 0n;
  private readonly digests = new Map<string, [file: string, id: string, name: string, digest: string]>();

  /** Throws for a row that makes no sense. */
  add(file: Listing, cells: Cells): void {
    const [id = '', ...names] = cells.slice(0, 3);
    const [, , name = names.filter(Boolean).join(', '), before = ''] = this.digests.get(file + id) ?? [];
    this.digests.set(file + id, [file, id, name, sha256(before + JSON.stringify(cells)).slice(0, 16)]);
    this.days.add(cells[3] ?? '');
    if (file === 'journals.csv') this.addTransfer(cells.slice(1));
    else this.addTrade(cells.slice(3));
  }

  get digestTable(): Table {
    return {
      file: DIGESTS,
      headers: ['File', 'Id', 'Name', 'Digest'],
      keys: 2,
      rows: [...this.digests.values()],
    };
  }

  private addTransfer([referenceNo = '', step, ...cells]: Cells): void {
    const [day, debit, credit, currency = '', amount, source, ...dimensions] = cells;
    const minor = minorIn(amount, currency);
    for (const [account, signed] of [
      [accountIn(debit), -minor],
      [accountIn(credit), minor],
    ] as const) {
      if (step === MANUAL) this.manualLines.push({ referenceNo, account, currency, minor: signed });
      if (source === DAY_END) {
        if (isProfit(account)) this.postedMinor += signed;
        continue;
      }
      const isTraced = account === 'position' || isProfit(account);
      const traces = [source, ...dimensions.slice(0, 3)].map((cell) => (isTraced && cell) || null);
      const key = JSON.stringify([day, account, currency, traces]);
      const [cause, pair, product, dealer] = traces;
      const sum =
        this.movements.get(key) ??
        movement.parse({ day, account, currency, source: cause, pair, product, dealer, minor: 0n });
      this.movements.set(key, { ...sum, minor: sum.minor + signed });
    }
  }

  private addTrade([day, valueDate, source, pair = '', ...amounts]: Cells): void {
    const key = JSON.stringify([day, valueDate, source, pair]);
    const sum = this.trades.get(key);
    const plus = (before: bigint | undefined, index: number) =>
      (before ?? 0n) + minorIn(amounts[index], index % 2 === 0 ? baseOf(pair) : counterOf(pair));
    const row = {
      ...{ day, valueDate, source, pair },
      baseMinor: plus(sum?.baseMinor, 0),
      counterMinor: plus(sum?.counterMinor, 1),
      baseSpreadMinor: plus(sum?.baseSpreadMinor, 2),
      counterSpreadMinor: plus(sum?.counterSpreadMinor, 3),
    };
    this.trades.set(key, dayFacts.shape.trades.element.parse(row));
  }
}
