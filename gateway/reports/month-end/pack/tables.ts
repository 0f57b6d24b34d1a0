// A pack's tables, drawn from its facts and results. Checking draws them again, and compares each cell.
import { Decimal } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { addDays } from '#shared/calendar/date';
import { classOf, isUnrealised } from '#shared/reports/chart';
import { mapInTurns } from '#gateway/platform/turns';
import { bridgesOf } from '../../general-ledger/index.js';
import { added, sumOf } from '../../sums.js';
import { isOpenOn, Valuer, type OpenDeal } from '../../valuation/index.js';
import type { Table } from './csv.js';
import type { PackFacts } from './format.js';
import { amountIn } from './listings.js';
import type { Results } from './recompute.js';

type Cell = string | number | bigint | null | undefined;
type Columns<Row> = Readonly<Record<string, (row: Row) => Cell>>;

/** `keys` name a row. */
async function table<Row>(
  name: string,
  rows: readonly Row[],
  keys: Columns<Row>,
  others: Columns<Row>,
): Promise<Table> {
  const columns = { ...keys, ...others };
  const cells = Object.values(columns);
  return {
    file: `${name}.csv`,
    headers: Object.keys(columns),
    keys: Object.keys(keys).length,
    rows: await mapInTurns(rows, (row) => cells.map((cellOf) => String(cellOf(row) ?? ''))),
  };
}

const namer =
  ({ labels }: PackFacts) =>
  (id: string) =>
    labels[id] ?? id;

function marketTables(facts: PackFacts): Promise<Table[]> {
  const { markets } = facts;
  const rates = markets.flatMap(({ day, rates }) => Object.values(rates).map((rate) => ({ day, ...rate })));
  const curves = markets.flatMap(({ day, curves, volatilities }) =>
    Object.entries({ Interest: curves, Volatility: volatilities }).flatMap(([kind, tables]) =>
      Object.entries(tables).map(([of, percents]) => ({ day, kind, of, percents })),
    ),
  );
  const tenors = (['1M', '3M', '6M', '1Y', '2Y'] as const).map(
    (tenor) => [`${tenor} %`, ({ percents }: (typeof curves)[number]) => percents[tenor]] as const,
  );
  return Promise.all([
    table(
      'closing-rates',
      rates,
      { Day: (row) => row.day, Pair: (row) => row.currencyPair },
      { Mid: (row) => row.mid, Evidence: (row) => namer(facts)(row.evidence), Seen: (row) => row.at },
    ),
    table(
      'closing-curves',
      curves,
      { Day: (row) => row.day, Kind: (row) => row.kind, Of: (row) => row.of },
      Object.fromEntries(tenors),
    ),
  ]);
}

async function dealTables({ markets, deals, currencyCode }: PackFacts): Promise<Table[]> {
  const valuers = new Map(markets.map((market) => [market.day, new Valuer(market)]));
  const lastDay = markets.at(-1)?.day ?? '';
  const valued = await mapInTurns(deals, (deal) => {
    const day = deal.until === null ? lastDay : addDays(deal.until, -1);
    const valuer = valuers.get(day);
    return { ...deal, day, closingRate: valuer?.closingRateOf(deal), minor: valuer?.valueOf(deal) };
  });
  const terms: Columns<OpenDeal> = {
    Kind: (deal) => deal.kind,
    Counterparty: (deal) => deal.counterparty,
    Product: (deal) => deal.option?.terms.product ?? deal.product,
    Dealer: (deal) => deal.dealer,
    Pair: (deal) => deal.pair,
    'Value date': (deal) => deal.valueDate,
    'Rate or strike': (deal) => deal.rate,
    'First currency': (deal) => (deal.option ? null : amountIn(baseOf(deal.pair), deal.baseMinor)),
    'Second currency': (deal) => (deal.option ? null : amountIn(counterOf(deal.pair), deal.counterMinor)),
    'Option terms': ({ option }) =>
      option &&
      Object.entries({ ...option.terms, expiryDate: option.expiryDate, isTouched: option.isTouched })
        .map(([name, value]) => `${name} ${typeof value === 'string' ? value : JSON.stringify(value)}`)
        .join('; '),
  };
  const value: Columns<(typeof valued)[number]> = {
    'Closing rate': (deal) => deal.closingRate,
    [`Value ${currencyCode}`]: ({ minor }) => (minor === undefined ? null : amountIn(currencyCode, minor)),
  };
  const reference = { Reference: (deal: OpenDeal) => deal.referenceNo };
  return Promise.all([
    table(
      'deals',
      valued,
      { ...reference, 'Open from': (deal) => deal.from },
      { ...terms, 'Last valued on': (deal) => deal.day, ...value },
    ),
    table(
      'valuations',
      valued.filter((deal) => isOpenOn(lastDay, deal)),
      reference,
      { ...terms, ...value },
    ),
  ]);
}

const resultsIn = (days: Results['days']) =>
  days.flatMap(({ day, results }) => results.map((result) => ({ ...result, day })));

export function bridgeLines(
  { opening }: Pick<PackFacts, 'opening'>,
  { days, closing, postedMinor }: Results,
) {
  const parts = added(resultsIn(days), ['account'], ['minor']);
  return Object.entries(bridgesOf({ opening: opening ?? undefined, closing }, parts, postedMinor)).flatMap(
    ([from, lines]) => lines.map((line) => ({ ...line, from, id: `${from}.${line.id}` })),
  );
}

function ledgerTables(facts: PackFacts, results: Results): Promise<Table[]> {
  const [{ currencyCode: base, codes, markets, opening }, { days, closing }] = [facts, results];
  const nameOf = namer(facts);
  const account = { Account: (row: { account: string }) => nameOf(row.account) };
  const code = { Code: (row: { account: string }) => codes[row.account] };
  const profit = { [`Profit ${base}`]: (row: { minor: bigint }) => amountIn(base, row.minor) };
  const positive = (minor: bigint) => (minor > 0n ? amountIn(base, minor) : null);
  const lines = days.flatMap(({ day, journals }) =>
    journals.flatMap(({ kind, lines }) => lines.map((line) => ({ ...line, day, kind }))),
  );
  const rateOf = (day: string, currency: string) =>
    markets.find((market) => market.day === day)?.rates[currency]?.mid;
  const none = { before: 0n, baseBefore: 0n, minor: 0n, baseMinor: 0n };
  const balances = added(
    [
      ...(opening?.balances ?? []).map((line) => ({
        ...line,
        ...none,
        before: line.minor,
        baseBefore: line.baseMinor,
      })),
      ...(closing?.balances ?? []).map((line) => ({ ...none, ...line })),
    ],
    ['account', 'currency'],
    ['before', 'baseBefore', 'minor', 'baseMinor'],
  );
  return Promise.all([
    table(
      'general-ledger',
      lines,
      {
        Day: (row) => row.day,
        Journal: (row) => nameOf(row.kind),
        ...account,
        Currency: (row) => row.currency,
      },
      {
        ...code,
        'Closing rate': (row) => rateOf(row.day, row.currency),
        Amount: (row) => amountIn(row.currency, -row.minor),
        [`Debit ${base}`]: (row) => positive(-row.baseMinor),
        [`Credit ${base}`]: (row) => positive(row.baseMinor),
      },
    ),
    table(
      'balances',
      balances,
      { ...account, Currency: (row) => row.currency },
      {
        ...code,
        'Name in journals': (row) => row.account,
        Class: (row) => classOf(row.account),
        Opening: (row) => amountIn(row.currency, -row.before),
        Closing: (row) => amountIn(row.currency, -row.minor),
        [`Opening value ${base}`]: (row) => amountIn(base, -row.baseBefore),
        [`Closing value ${base}`]: (row) => amountIn(base, -row.baseMinor),
      },
    ),
    table('profit', added(resultsIn(days), ['account'], ['minor']), account, { ...code, ...profit }),
    table(
      'profit-by-day',
      resultsIn(days),
      {
        Day: (row) => row.day,
        ...account,
        Pair: (row) => row.pair,
        Product: (row) => row.product,
        Dealer: (row) => row.dealer,
      },
      profit,
    ),
    table(
      'bridges',
      bridgeLines(facts, results),
      { From: (row) => row.from, Line: (row) => nameOf(row.id) },
      profit,
    ),
  ]);
}

function paperTables(facts: PackFacts): Promise<Table[]> {
  const { manualJournals, banks, clientMoney, clients, breaches } = facts;
  const reference = { Reference: (row: { referenceNo: string }) => row.referenceNo };
  const currency = { Currency: (row: { currencyCode: string }) => row.currencyCode };
  const like = (model: string, amount: Decimal) => amount.toFixed(model.split('.')[1]?.length ?? 0);
  return Promise.all([
    table(
      'manual-journals',
      manualJournals.flatMap((journal) =>
        journal.lines.map((line, index) => ({ ...journal, ...line, index })),
      ),
      { ...reference, Line: (row) => row.index + 1 },
      {
        Date: (row) => row.date,
        Narration: (row) => row.narration,
        Account: (row) => namer(facts)(row.account),
        Description: (row) => row.description,
        ...currency,
        Debit: (row) => (row.side === 'debit' ? row.amount : null),
        Credit: (row) => (row.side === 'credit' ? row.amount : null),
        'Reverses on': (row) => row.reversesOn,
        'Proposed by': (row) => row.proposedBy,
        'Approved by': (row) => row.approvedBy,
      },
    ),
    table(
      'bank-reconciliations',
      banks,
      { Account: (row) => row.name, ...currency },
      {
        Ledger: (row) => row.ledger,
        'Only at the bank': (row) => row.onlyAtBank,
        'Only in the books': (row) => row.onlyInBooks,
        Unexplained: (row) =>
          like(row.atBank, Decimal(row.atBank).minus(row.ledger).minus(row.onlyAtBank).plus(row.onlyInBooks)),
        'At the bank': (row) => row.atBank,
        'Statements up to': (row) => row.statedTo,
        Items: (row) => row.itemCount,
      },
    ),
    table(
      'bank-reconciling-items',
      banks.flatMap(({ name, currencyCode, items }) =>
        items.map((item) => ({ name, currencyCode, ...item })),
      ),
      { Account: (row) => row.name, Day: (row) => row.day, Item: (row) => row.reference },
      { 'Only in': (row) => row.side, ...currency, Amount: (row) => row.amount },
    ),
    table(
      'client-money',
      clientMoney.flatMap((record) => record.totals.map((total) => ({ ...record, ...total }))),
      { Day: (row) => row.day, ...reference, ...currency },
      {
        Wallets: (row) => row.wallets,
        Suspense: (row) => row.suspense,
        'In process': (row) => row.inProcess,
        Owed: (row) => like(row.owed, Decimal(row.wallets).plus(row.suspense).plus(row.inProcess)),
        'At the banks': (row) => row.atBank,
        'In transit': (row) => row.inTransit,
        Surplus: (row) => like(row.owed, Decimal(row.atBank).plus(row.inTransit).minus(row.owed)),
        Status: (row) => row.status,
        'Prepared by': (row) => row.preparedBy,
        'Signed by': (row) => row.signedBy,
        Explanation: (row) => row.explanation,
        'Figures changed since': (row) => row.changes.length,
      },
    ),
    table(
      'client-balances',
      clients,
      { ...reference, ...currency },
      { Client: (row) => row.name, Owed: (row) => row.owed },
    ),
    table('breaches', breaches, reference, {
      ...currency,
      Greatest: (row) => row.greatest,
      Began: (row) => row.began,
      Ended: (row) => row.ended,
      Cause: (row) => row.cause,
      Remedy: (row) => row.remedy,
    }),
  ]);
}

export function profitsOf({ currencyCode }: PackFacts, { days }: Results) {
  const sum = (counts: (isOpen: boolean) => boolean) =>
    amountIn(
      currencyCode,
      sumOf(resultsIn(days), ({ account, minor }) => (counts(isUnrealised(account)) ? minor : 0n)),
    );
  return { total: sum(() => true), realised: sum((isOpen) => !isOpen), unrealised: sum((isOpen) => isOpen) };
}

function summary(facts: PackFacts, results: Results): Promise<Table> {
  const { total, realised, unrealised } = profitsOf(facts, results);
  const items: [string, Cell][] = [
    ['Tenant', facts.tenant],
    ['Month', facts.month],
    ['Time zone', facts.timeZone],
    ['Base currency', facts.currencyCode],
    ['Profit', total],
    ['Realised', realised],
    ['Unrealised', unrealised],
    ['Closed by', facts.closedBy],
    ['Closed at', facts.closedAt],
    ['Last audit entry', facts.audit.position],
    ['Hash of the audit chain', facts.audit.hash],
    ['Month of the pack before', facts.previous?.month],
    ['SHA-256 of the pack before', facts.previous?.sha256],
    ["Closer's note", facts.note],
    ...facts.warnings.map((text, index): [string, Cell] => [`Warning ${index + 1}`, text]),
  ];
  return table('summary', items, { Item: ([item]) => item }, { Value: ([, value]) => value });
}

/** Causes come before their effects. */
export const tablesOf = async (facts: PackFacts, results: Results): Promise<Table[]> => [
  ...(await marketTables(facts)),
  ...(await dealTables(facts)),
  ...(await paperTables(facts)),
  ...(await ledgerTables(facts, results)),
  await summary(facts, results),
];
