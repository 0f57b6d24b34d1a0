// The desk against the truth. A failure's message starts with the name of its check.
import { expect } from 'vitest';
import { centsOf, decimal, sumOf } from './model/units';

async function walletsOf({ desk, bank, clients }) {
  const rows = await desk.query('select company_id, currency, available from balances');
  return clients.flatMap((client) =>
    ['AUD', 'USD'].map((currency) => ({
      name: `${client.name} ${currency}`,
      cents: Number(rows.find((row) => row.companyId === client.id && row.currency === currency).available),
      dues: bank.dues.filter((due) => due.client === client && due.currency === currency),
    })),
  );
}

/** Money counts once the desk has been told of it. A fee or a dishonour counts once its line is matched. */
async function checkNoWrongCredit(world) {
  const matched = await world.desk.query(`select id from statement_lines where status = 'matched'`);
  const counts = ({ cents, shownBy }) =>
    !shownBy || (cents > 0 ? shownBy.isTold : matched.some(({ id }) => id === shownBy.lineId));
  const over = (await walletsOf(world))
    .map(({ name, cents, dues }) => ({ name, cents: cents - sumOf(dues.filter(counts)) }))
    .filter(({ cents }) => cents > 0)
    .map(({ name, cents }) => `${name} has ${decimal(cents)} too much`);
  expect(over, '[No wrong credit]').toEqual([]);
}

/** Also notes each credit that has been in suspense as one that needed a person. */
async function checkNothingBookedTwice({ desk, post, staff }) {
  const twice = [];
  for (const { bankReference, reason } of await desk.query(
    `select * from bank_credits where status <> 'matched'`,
  )) {
    const { movement } = post.sourceOf(bankReference);
    staff.note(movement, reason);
    if (movement.isRecorded) twice.push(`${decimal(movement.cents)} "${movement.text}" is in suspense too`);
  }
  expect(twice, '[Nothing booked twice]').toEqual([]);
}

export async function checkAsItGoes(world) {
  await checkNoWrongCredit(world);
  await checkNothingBookedTwice(world);
}

export async function checkAtEnd(world, today) {
  const { desk, bank, accounts } = world;
  const wrong = (await walletsOf(world))
    .filter(({ cents, dues }) => cents !== sumOf(dues))
    .map(({ name, cents, dues }) => `${name} is ${decimal(cents - sumOf(dues))} away`);
  expect(wrong, '[Wallets]').toEqual([]);

  const { problems, banks, houseBalances } = await (await desk.as('admin')).get('report/ledger/verify');
  for (const currency of ['AUD', 'USD']) {
    const held = houseBalances.find((each) => each.account === 'suspense' && each.currencyCode === currency);
    const nobodys = bank.bookings.filter(
      ({ kind, account }) => kind === 'stranger' && account.currency === currency,
    );
    expect(centsOf(held?.balance ?? 0), `[Suspense] in ${currency}`).toBe(sumOf(nobodys));
  }
  for (const account of accounts) {
    const truth = decimal(bank.balanceBefore(account, today));
    const { ledger, statement } = banks.find(({ accountId }) => accountId === account.id);
    expect({ ledger, statement }, `[Bank accounts] ${account.number}`).toEqual({
      ledger: truth,
      statement: truth,
    });
  }
  expect([...problems, ...banks.flatMap(({ items }) => items), ...desk.errors], '[Verify]').toEqual([]);
}

/** Each true crossing takes a listed transfer of its own. One that the desk is sure crossed a border must be among them. */
export async function checkBorders({ desk, bank }) {
  const rows = await desk.query(
    `select * from reportable_transfers where tenant_id = 'harbour' and status <> 'excluded' order by origin_unknown`,
  );
  const left = new Set(rows);
  const missed = bank.crossings.filter(({ cents, currency, client, reference }) => {
    const fits = ({ direction, minor, details, ...row }) =>
      row.currency === currency &&
      Number(direction === 'in' ? minor : -minor) === cents &&
      (reference ? row.referenceNo === reference : details.payeeAccount === client?.referenceNo);
    return !left.delete([...left].find(fits));
  });
  const worded = ({ cents, currency, client, reference = '' }) =>
    `${decimal(cents)} ${currency} ${client?.name} ${reference}`;
  expect(missed.map(worded), '[Borders] neither due nor reported').toEqual([]);
  const invented = [...left].filter(({ originUnknown }) => !originUnknown);
  expect(
    invented.map(({ referenceNo, minor }) => `${referenceNo} ${minor}`),
    '[Borders] never crossed',
  ).toEqual([]);
  const unknown = rows.filter(({ originUnknown }) => originUnknown).length;
  return { crossings: bank.crossings.length, undecided: unknown - left.size };
}
