// What clients and staff do through the API, and what the bank then books.
import { paymentTo } from '../../../support/business';
import { moveCash } from '../../../support/reconciliation';
import { HABITS } from '../model/habits';
import { aFee, anAccount, anAmount, transferOf } from '../model/money-in';
import { decimal, sumOf, workingDaysOn } from '../model/units';

/** Staff confirm on the client's proof of payment, so at the amount that was sent, and before the bank books it. */
export async function announceDeposit({ desk, bank, dice, accounts, clients }, today) {
  const { chance, pick, between } = dice;
  const [client, account, sent] = [pick(clients), anAccount(dice, accounts), anAmount(dice)];
  const deposit = await (
    await desk.as(client.username)
  ).post('payment/deposits', { currencyCode: account.currency, amount: decimal(sent) });
  const fee = chance(HABITS.feeOnAnnounced) ? aFee(dice) : 0;
  const booking = bank.book(
    transferOf(dice, client, {
      account,
      day: workingDaysOn(today, between(0, 2)),
      cents: sent - fee,
      reference: (chance(HABITS.quotesDeposit) ? deposit : client).referenceNo,
    }),
  );
  if (!chance(HABITS.confirmed)) return void bank.owe(client, account, sent - fee, booking);
  for (const name of ['settlement', 'settlement2'])
    await (await desk.as(name)).put(`payment/deposits/confirm/${deposit.id}`, { separateMoney: true });
  Object.assign(booking, { records: [deposit.referenceNo], confirmedId: deposit.id });
  bank.owe(client, account, sent);
  bank.owe(client, account, -fee, booking);
}

/** A file is booked as one sum that quotes it, or item by item. */
function bookFile({ bank, dice }, file, label, shared, items) {
  if (items.length === 0) return;
  if (!dice.chance(HABITS.bookedWhole)) return items.forEach((item) => bank.book({ ...shared, ...item }));
  const records = items.flatMap((item) => item.records);
  bank.book({
    ...shared,
    label,
    reference: file.referenceNo,
    cents: sumOf(items),
    records,
    file: file.referenceNo,
  });
}

export async function collectDebits(world) {
  const { desk, bank, dice, accounts, clients } = world;
  const [account, debits] = [accounts[0], []];
  for (const client of dice
    .shuffle(clients.filter(({ hasMandate }) => hasMandate))
    .slice(0, dice.between(1, 2))) {
    const cents = anAmount(dice);
    const { data, code } = await (
      await desk.as(client.username)
    ).send('POST', 'payment/deposits', {
      currencyCode: 'AUD',
      amount: decimal(cents),
      method: 'directDebit',
    });
    // Dishonours end a mandate.
    if (code !== 'noMandate')
      debits.push({
        client,
        cents,
        party: client.name,
        reference: data.referenceNo,
        records: [data.referenceNo],
      });
  }
  if (debits.length === 0) return;
  const file = await (await desk.as('settlement')).post('payment/debitfiles');
  const day = file.processingDate;
  bookFile(world, file, 'DIRECT ENTRY', { kind: 'debit', account, day, isRecorded: true }, debits);
  for (const debit of debits) {
    bank.owe(debit.client, account, debit.cents);
    if (!dice.chance(HABITS.dishonoured)) continue;
    const back = { kind: 'dishonour', code: 'dishonour', label: 'DISHONOUR', cents: -debit.cents };
    const booking = bank.book({ ...debit, ...back, account, day: workingDaysOn(day, dice.between(1, 2)) });
    bank.owe(debit.client, account, back.cents, booking);
  }
}

async function recordOutcome(desk, { id }, outcome, cents) {
  await (
    await desk.as('settlement')
  ).put(`payment/payments/outcome/${id}`, { outcome, amount: decimal(cents), reason: 'The bank rang' });
  await (await desk.as('settlement2')).put(`payment/payments/outcomedecision/${id}`, { approve: true });
}

function bookReturn({ bank, dice }, { referenceNo, party }, details) {
  const { chance } = dice;
  return bank.book({
    kind: 'return',
    records: [referenceNo],
    reference: chance(HABITS.returnQuotes) ? `${referenceNo}-1` : '',
    party: chance(HABITS.returnNamesPayee) ? party : '',
    ...(chance(HABITS.markedAsReturn) ? { code: 'return', label: 'RETURN' } : { label: 'INWARD CREDIT' }),
    ...details,
  });
}

async function meetFate(world, payment, account, day) {
  const { desk, bank, dice } = world;
  const { fate, client, cents, referenceNo: reference } = payment;
  // The payees in USD are in the United States.
  const cross = (moved) =>
    account.currency === 'USD' && bank.crossings.push({ cents: moved, currency: 'USD', client, reference });
  if (fate !== 'refused') cross(-cents);
  if (fate === 'bounced') cross(cents);
  if (fate === 'refused' || fate === 'bounced') {
    await recordOutcome(desk, payment, 'failed', cents);
    bank.owe(client, account, cents);
  }
  if (fate === 'bounced')
    bookReturn(world, payment, {
      account,
      cents,
      day: workingDaysOn(day, dice.between(0, 2)),
      isRecorded: true,
    });
  if (fate !== 'returned') return;
  const back = cents - (dice.chance(HABITS.feeOnReturn) ? aFee(dice) : 0);
  cross(back);
  const booking = bookReturn(world, payment, {
    account,
    cents: back,
    day: workingDaysOn(day, dice.between(1, 5)),
  });
  const due = bank.owe(client, account, back, booking);
  booking.recordByHand = () => recordOutcome(desk, payment, 'returned', back);
  if (dice.chance(HABITS.ringsFirst))
    world.phoneCalls.push(async () => {
      await booking.recordByHand();
      booking.isRecorded = true;
      due.shownBy = null;
    });
}

export async function payByFile(world) {
  const { desk, bank, dice, accounts, clients } = world;
  const [account, payments] = [dice.pick(accounts.slice(1)), []];
  for (let left = dice.between(1, 3); left > 0; left--) {
    const [client, cents] = [dice.pick(clients), anAmount(dice)];
    const payee = dice.pick(client.payees.filter(({ currencyCode }) => currencyCode === account.currency));
    const { id, referenceNo } = await (
      await desk.as(client.username)
    ).post('payment/payments', paymentTo(payee, decimal(cents)));
    bank.owe(client, account, -cents);
    payments.push({ id, referenceNo, client, cents, party: payee.name, fate: dice.choose(HABITS.payment) });
  }
  await desk.settle();
  const officer = await desk.as('settlement');
  for (const { id } of payments) await officer.put(`payment/payments/authorise/${id}`);
  await desk.settle();
  const file = await officer.post('payment/bankfiles', { channelId: account.channelId });
  const debits = payments
    .filter(({ fate }) => fate !== 'refused')
    .map(({ referenceNo, cents, party, fate }) => ({
      cents: -cents - (fate === 'feeOnTop' ? aFee(dice) : 0),
      party,
      reference: `${referenceNo}-1`,
      records: [referenceNo],
    }));
  bookFile(world, file, 'BULK PAYMENT', { kind: 'payment', account, day: file.executionDate }, debits);
  for (const payment of payments) await meetFate(world, payment, account, file.executionDate);
}

/** The bank has its own words for these, and none of our references. */
export async function moveHouseMoney({ desk, bank, dice, accounts, providerName }, today) {
  const { pick, between, chance } = dice;
  const kind = pick(['fromProvider', 'fromProvider', 'payIn', 'transfer']);
  const [account, cents] = [kind === 'transfer' ? accounts[0] : pick(accounts), anAmount(dice)];
  const { referenceNo } = await moveCash(desk, {
    kind,
    accountId: account.id,
    amount: decimal(cents),
    ...{ fromProvider: { providerName }, transfer: { toAccountId: accounts[1].id } }[kind],
  });
  const day = workingDaysOn(today, between(0, 2));
  const book = (details) =>
    bank.book({ kind: 'house', records: [referenceNo], isRecorded: true, account, day, cents, ...details });
  if (kind === 'payIn') book({ label: 'FUNDS TRANSFER' });
  else if (kind === 'fromProvider')
    book({
      label: `FX SETTLEMENT ${today.slice(8)}${today.slice(5, 7)}`,
      party: pick(['', providerName]),
      cents: cents - (chance(HABITS.fee) ? aFee(dice) : 0),
    });
  else {
    book({ label: 'SWEEP OUT', cents: -cents });
    book({ label: 'SWEEP IN', account: accounts[1] });
  }
}
