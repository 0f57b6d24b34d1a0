// The true books: what moved in each account, and whose money it is. Nothing in this folder imports the product.
import { HABITS } from './habits';
import { sumOf } from './units';

const GERMAN_ACCOUNT = { bankCode: 'COBADEFF', accountNumber: 'DE89370400440532013000' };

export class ModelBank {
  bookings = [];
  /** What each client gains or loses. `shownBy` is the booking from which the desk must learn of it, if any. */
  dues = [];
  private numbered = 0;

  /** Each transfer of a client's or a stranger's money that crossed a border, as `{ cents, currency, client, reference }`. */
  crossings = [];

  /** Borders have dice of their own, so that they change nothing else about a seed's month. */
  constructor(
    readonly dice,
    private readonly borderDice,
  ) {}

  /** `origin` is what the bank shows of it: the payer's foreign account, only a code, or nothing. */
  private fromAbroad({ kind, client, partyAccount, account, cents }) {
    const mayBeAbroad = kind === 'stranger' || (kind === 'transfer' && !(partyAccount && client.hasMandate));
    if (!mayBeAbroad || !this.borderDice.chance(HABITS.fromAbroad)) return {};
    this.crossings.push({ cents, currency: account.currency, client });
    const origin = this.borderDice.choose(HABITS.origin);
    return { origin, partyAccount: origin === 'account' ? GERMAN_ACCOUNT : undefined };
  }

  /** What is left of a reference once it has been through the bank. */
  handle(reference) {
    const { between, choose, pick } = this.dice;
    const at = between(3, 10);
    return {
      kept: reference,
      respaced: pick([
        reference.replaceAll('-', ''),
        reference.replaceAll('-', ' ').toLowerCase(),
        `${reference.slice(0, at)} ${reference.slice(at)}`,
      ]),
      dropped: '',
      cut: reference.slice(0, between(6, 10)),
      mistyped: reference.slice(0, at) + (reference[at] === '8' ? 'B' : '8') + reference.slice(at + 1),
    }[choose(HABITS.reference)];
  }

  /**
   * A statement shows `text`, `party`, `partyAccount` and `code`. The rest is the truth: its `kind`, its `client`, and
   * the `records` of the desk's that it is.
   */
  movement({ label = '', reference = '', note = '', ...details }) {
    const text = [label, reference && this.handle(reference), note].filter(Boolean).join(' ');
    return {
      id: `TX${7_000_000 + ++this.numbered}`,
      text,
      party: '',
      records: [],
      ...details,
      ...this.fromAbroad(details),
    };
  }

  book(details) {
    const booking = this.movement(details);
    this.bookings.push(booking);
    return booking;
  }

  bookAsOne(parts) {
    const [{ account, day }] = parts;
    const label = `BULK CREDIT ${parts.length} ITEMS`;
    const batch = this.book({ kind: 'batch', account, day, cents: sumOf(parts), label, parts });
    for (const part of parts) part.batch = batch;
  }

  owe(client, { currency }, cents, shownBy = null) {
    const due = { client, currency, cents, shownBy };
    this.dues.push(due);
    return due;
  }

  bookingsOf(account, from, to) {
    return this.bookings
      .filter((booking) => booking.account === account && from <= booking.day && booking.day <= to)
      .sort((one, other) => one.day.localeCompare(other.day));
  }

  balanceBefore(account, day) {
    return (
      account.opening + sumOf(this.bookings.filter((each) => each.account === account && each.day < day))
    );
  }
}
