// Judges the books from the raw tables, in plain arithmetic. It shares no code with the gateway or with `verify`.
import { expect } from 'vitest';
import { dateIn } from '#shared/calendar/zone';

const HOLDS_MONEY = ['screening', 'held', 'awaitingAuthorisation', 'sending', 'sentToBank'];

/** Sums by key, with the zeros left out. */
function totals(entries) {
  const sums = new Map();
  for (const [key, minor] of entries) sums.set(key, (sums.get(key) ?? 0n) + BigInt(minor));
  return Object.fromEntries([...sums].filter(([, minor]) => minor !== 0n));
}

const key = (...parts) => parts.join(' ');
const took = (record, step) => record.timeline.some((entry) => entry.step === step);
const isOpen = (conversion) => ['processing', 'overdue'].includes(conversion.status);

async function readBooks(desk) {
  const names = [
    'transfers',
    'balances',
    'funding_requests',
    'receivables',
    'conversions',
    'payments',
    'deposits',
    'trades',
    'refunds',
    'bank_credits',
  ];
  const [
    transfers,
    balances,
    requests,
    receivables,
    conversions,
    payments,
    deposits,
    trades,
    refunds,
    lines,
  ] = await Promise.all(
    names.map((table) => desk.query(`select * from ${table} where tenant_id = 'harbour' order by seq`)),
  );
  const [loans, loanEntries, options, quotations, walletHolds, tickets, goodwill] = await Promise.all(
    [
      'loans',
      'loan_entries',
      'options',
      'option_quotations',
      'wallet_holds',
      'alerts',
      'goodwill_credits',
    ].map((table) => desk.query(`select * from ${table} where tenant_id = 'harbour' order by seq`)),
  );
  const ticketed = walletHolds
    .filter(({ status }) => status !== 'released')
    .map((hold) => ({ ...hold, minor: hold.heldMinor }));
  const postings = transfers.flatMap(({ currency, minor, debitKind, creditKind, ...transfer }) => [
    { kind: debitKind, against: creditKind, companyId: transfer.debitCompanyId, currency, minor: -minor },
    { kind: creditKind, against: debitKind, companyId: transfer.creditCompanyId, currency, minor },
  ]);
  const wallets = balances.flatMap((row) =>
    ['available', 'reserved', 'frozen', 'margin', 'collateral'].map((kind) => ({
      ...row,
      kind,
      minor: row[kind],
    })),
  );
  return {
    ticketed,
    tickets,
    goodwill,
    loans,
    loanEntries,
    options,
    quotations,
    postings,
    wallets,
    requests,
    receivables,
    conversions,
    payments,
    deposits,
    trades,
    refunds,
    lines,
  };
}

const byAccount = (rows) =>
  totals(rows.map((row) => [key(row.companyId, row.currency, row.kind), row.minor]));
const byWallet = (rows) => totals(rows.map((row) => [key(row.companyId, row.currency), row.minor]));
const ofKind = (rows, ...kinds) => rows.filter((row) => kinds.includes(row.kind));

const sold = (deal) => ({ ...deal, currency: deal.sellCurrency, minor: deal.sellMinor });
const bought = (deal) => ({ ...deal, currency: deal.buyCurrency, minor: deal.buyMinor });
const withFee = (payment) => ({ ...payment, minor: payment.minor + payment.feeMinor });
const negated = (row) => ({ ...row, minor: -row.minor });

function checkLedger({ postings, wallets }) {
  const house = postings.filter((posting) => posting.companyId === null);
  expect(
    totals([...house, ...wallets].map((row) => [row.currency, row.minor])),
    'each currency sums to zero',
  ).toEqual({});
  expect(byAccount(wallets), 'balances equal postings').toEqual(
    byAccount(postings.filter((posting) => posting.companyId !== null)),
  );
  expect(
    wallets.filter((wallet) => wallet.minor < 0n),
    'no wallet is overdrawn',
  ).toEqual([]);
}

const fromWallet = (refunds, ...statuses) =>
  ofKind(refunds, 'refund', 'overpayment').filter((refund) => statuses.includes(refund.status));

function checkHolds({ wallets, requests, conversions, payments, refunds, options, ticketed }) {
  const held = byWallet(ofKind(wallets, 'reserved', 'frozen'));
  expect(held, 'holds equal requests').toEqual(
    byWallet([...requests.filter((request) => ['reserved', 'frozen'].includes(request.status)), ...ticketed]),
  );
  const holders = [
    ...ticketed,
    ...fromWallet(refunds, 'pendingApproval', 'returnInitiated'),
    ...conversions.filter((deal) => isOpen(deal) && deal.funded).map(sold),
    ...payments.filter((payment) => HOLDS_MONEY.includes(payment.status)).map(withFee),
  ];
  expect(held, 'holds equal funded business').toEqual(byWallet(holders));
  const margins = [
    ...conversions.filter(isOpen),
    ...options.filter(({ status }) => ['live', 'knockedIn'].includes(status)),
  ].map((deal) => ({ ...deal, currency: deal.marginCurrency, minor: deal.marginMinor }));
  expect(byWallet(ofKind(wallets, 'margin')), 'margin equals open forwards').toEqual(byWallet(margins));
}

function checkTicketedMoney({ ticketed, tickets, deposits, wallets }) {
  const inQuestion = tickets
    .filter(({ queue, status }) => queue === 'realTime' && ['open', 'frozen'].includes(status))
    .map(({ subjectId }) => subjectId);
  const held = ticketed.map(({ ownerId }) => ownerId);
  expect(
    held.filter((id) => !inQuestion.includes(id)),
    'money is held only under a ticket',
  ).toEqual([]);
  expect(
    deposits.filter(
      ({ id, status }) => status === 'completed' && inQuestion.includes(id) && !held.includes(id),
    ),
    'credited money under a ticket is held',
  ).toEqual([]);
  const available = byWallet(ofKind(wallets, 'available'));
  expect(
    ticketed.filter(
      (hold) => hold.minor < hold.wantedMinor && available[`${hold.companyId} ${hold.currency}`] > 0n,
    ),
    'nothing is available while a hold is short',
  ).toEqual([]);
}

const owedOn = (loan) => loan.feeOwed + loan.penaltyOwed + loan.interestOwed + loan.principalOwed;

/** Walks each loan's days one by one, on the principal that its statement shows. Gives what borrowing has cost. */
function costsOfLoans({ loans, loanEntries, conversions }) {
  return loans.map((loan) => {
    const entries = loanEntries.filter((entry) => entry.loanId === loan.id);
    let [interest, penalty] = [0, 0];
    const moves = loan.timeline.filter(({ step }) => ['extended', 'calledIn'].includes(step));
    const dueOn = (ms) =>
      moves.find(({ at }) => Date.parse(dateIn('Australia/Sydney', new Date(at))) > ms)?.note.slice(0, 10) ??
      loan.dueDate;
    const endMs = Date.parse(loan.chargedUntil ?? loan.accruedTo);
    for (let ms = Date.parse(loan.startDate); ms < endMs; ms += 86_400_000) {
      const principal = entries
        .filter((entry) => Date.parse(entry.day) <= ms)
        .reduce((sum, entry) => sum + Number(entry.principal), 0);
      interest += (principal * loan.interestPercent) / 36_500;
      if (ms >= Date.parse(dueOn(ms))) penalty += (principal * loan.penaltyPercent) / 36_500;
    }
    const deal = conversions.find(({ id }) => id === loan.conversionId);
    if (took(deal, 'voided') || took(deal, 'corrected')) return { ...loan, minor: 0n };
    const isUnwound = deal.status === 'cancelled';
    return {
      ...loan,
      minor:
        BigInt(Math.round(interest) + Math.round(penalty)) +
        (isUnwound ? 0n : loan.marginMinor + loan.feeMinor),
    };
  });
}

function costsOfOptions({ options, quotations }) {
  const standing = quotations.filter(({ id }) =>
    options.some((option) => option.quotationId === id && option.status !== 'void'),
  );
  return [
    ...standing.map(({ companyId, quote }) => ({
      companyId,
      currency: quote.currencyCode,
      minor: BigInt(quote.premium.replace('.', '')),
    })),
    ...options.map((option) => ({
      ...option,
      currency: option.marginCurrency,
      minor: option.costMinor ?? 0n,
    })),
  ];
}

function checkExercises({ options, conversions }) {
  const made = conversions.filter((deal) => deal.optionId !== null && deal.parentId === null);
  expect(made.map((deal) => deal.optionId).sort(), 'each exercise makes one conversion').toEqual(
    options
      .filter(({ status }) => status === 'exercised')
      .map(({ id }) => id)
      .sort(),
  );
}

/** What a client has, less what it owes, follows from its records alone. */
function checkWealth(books) {
  const { wallets, receivables, conversions, payments, deposits, refunds, loans, goodwill } = books;
  const settled = conversions.filter((deal) => deal.status === 'completed');
  const paid = payments.filter((payment) => ['completed', 'returned'].includes(payment.status));
  const expected = [
    ...deposits.filter((deposit) => ['completed', 'returnInitiated', 'returned'].includes(deposit.status)),
    ...fromWallet(refunds, 'returned').map(negated),
    ...goodwill.filter((credit) => credit.status === 'completed'),
    ...[...costsOfLoans(books), ...costsOfOptions(books)].map(negated),
    ...settled.flatMap((deal) => [negated(sold(deal)), bought(deal)]),
    ...conversions.map((deal) => ({
      ...deal,
      currency: deal.marginCurrency,
      minor: -(deal.costMinor ?? 0n),
    })),
    ...paid.flatMap((payment) => [
      negated(withFee(payment)),
      { ...payment, minor: payment.returnedMinor ?? 0n },
    ]),
  ];
  const owed = [
    ...receivables.map((debt) => ({ ...debt, minor: -debt.owedMinor })),
    ...loans.map((loan) => ({ ...loan, minor: -owedOn(loan) })),
  ];
  expect(byWallet([...wallets, ...owed]), 'wallets equal records').toEqual(byWallet(expected));
}

/** Each transfer is in the bank account once: as the bank's line if it has one, and otherwise as what staff vouched for. */
function checkCash({ postings, lines, deposits, refunds, payments }) {
  const unreported = deposits.filter(
    (deposit) =>
      deposit.arrivedMinor !== null && deposit.bankReference === null && deposit.status !== 'dishonoured',
  );
  const paid = payments.filter((payment) => ['completed', 'returned'].includes(payment.status));
  const expected = [
    ...lines.filter((line) => line.status !== 'matched' || line.depositId !== null),
    ...unreported.map((deposit) => ({ ...deposit, minor: deposit.arrivedMinor })),
    ...refunds.filter((refund) => refund.status === 'returned').map(negated),
    ...paid.map((payment) => ({ ...payment, minor: (payment.returnedMinor ?? 0n) - payment.minor })),
  ];
  const cash = ofKind(postings, 'bank').filter(
    (posting) => !['provider', 'position'].includes(posting.against),
  );
  const byCurrency = (rows) => totals(rows.map((row) => [row.currency, row.minor]));
  expect(byCurrency(cash.map(negated)), 'cash equals what came in, less what went out').toEqual(
    byCurrency(expected),
  );
}

function checkFamilies({ conversions }) {
  for (const parent of conversions.filter((deal) => took(deal, 'split') || took(deal, 'dateChanged'))) {
    const parts = conversions.filter((deal) => deal.parentId === parent.id);
    const sides = (deals) => byWallet(deals.flatMap((deal) => [sold(deal), bought(deal)]));
    expect(sides(parts), 'parts sum to their parent').toEqual(sides([parent]));
  }
}

/** Once a deal has ended, the house's position account holds what treasury's trades say that it does. */
function checkPosition({ postings, conversions, trades }) {
  const open = new Set(conversions.filter(isOpen).map((deal) => deal.id));
  const ended = trades.filter((trade) => trade.companyId !== null && !open.has(trade.dealId));
  const traded = ended.flatMap(({ pair, baseMinor, counterMinor }) => [
    [pair.slice(0, 3), baseMinor],
    [pair.slice(3), counterMinor],
  ]);
  const posted = ofKind(postings, 'position').filter(
    (posting) => !['provider', 'tradingProfit', 'unrealisedPosition'].includes(posting.against),
  );
  expect(totals(posted.map((row) => [row.currency, row.minor])), 'the position equals the trades').toEqual(
    totals(traded),
  );
}

/** Call it once reactions have run. `accepted` are the previews that were carried out at once. */
export async function checkBooks(desk, accepted) {
  const books = await readBooks(desk);
  for (const check of [
    checkLedger,
    checkHolds,
    checkTicketedMoney,
    checkWealth,
    checkCash,
    checkFamilies,
    checkPosition,
    checkExercises,
  ])
    check(books);

  const minorOf = (amount) => BigInt(amount.replace('.', ''));
  for (const offer of accepted) {
    const parts = books.conversions.filter((deal) => deal.parentId === offer.conversionId);
    const { costMinor } = books.conversions.find((deal) => deal.id === offer.conversionId);
    expect(
      [costMinor, parts.map((part) => [part.sellMinor, part.buyMinor, part.settlementDate])],
      'a preview equals its execution',
    ).toEqual([
      minorOf(offer.total),
      offer.parts.map((part) => [minorOf(part.sellAmount), minorOf(part.buyAmount), part.settlementDate]),
    ]);
  }
}
