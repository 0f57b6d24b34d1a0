// Which of a statement's lines are new, when files repeat, overlap, or give the same days in another format.
import { groupBy } from 'es-toolkit/array';
import { isWeekend } from '#shared/calendar/date';
import { addingUpTo } from '#shared/money/sums';
import { bankIdOf, daysBetween, textOf, totalOf, wordsIn } from '../wording.js';
import { compare, mayBeSumOf, type Given } from './likeness.js';

/** What the balances say. */
export interface Witness {
  /** The statement starts where the stored ones of its days end, or ends where they start. */
  readonly adjoins: boolean;
  /** It adds up from an opening to a closing balance, so it has every line between them. */
  readonly isWhole: boolean;
  /** Stored statements account for all of this day, so they leave no room for another line. */
  isFull(day: string): boolean;
  /** A line of this day that no statement with balances has listed must be in this one. */
  mustList(day: string): boolean;
  /** A stored statement of this day opens on the same balance, and none leads from either to the other. */
  hasTwinOn(day: string): boolean;
}

export interface Sorted {
  readonly added: { line: Given; doubt?: string }[];
  /** Each known line that the statement has too, with the day that it gives. */
  readonly claimed: Map<Given, string>;
  /** Credits that a file of another format gave before. */
  readonly retold: { known: Given; given: Given }[];
  /** Known sums whose parts the statement gives. */
  readonly split: { sum: Given; parts: Given[] }[];
}

const [LATE_DAYS, REDATED_DAYS] = [4, 7];

/** A report within the day may be booked a little later, and a spreadsheet's one date may be the value date. */
function mayShareDay(given: Given, known: Given): boolean {
  const [first, second] = given.day < known.day ? [given, known] : [known, given];
  if (first.isInterim && !second.isInterim && daysBetween(given.day, known.day) <= LATE_DAYS)
    return first === known
      ? !known.isWitnessed
      : bankIdOf(given) !== '' && bankIdOf(given) === bankIdOf(known);
  const [table, other] = given.format === 'table' ? [given, known] : [known, given];
  return (
    table.format === 'table' &&
    other.format !== 'table' &&
    !table.isWitnessed &&
    table.day === other.valueDate
  );
}

const isOverWeekend = (made: Given, booked: Given) =>
  !made.isWitnessed &&
  isWeekend(made.day) &&
  !isWeekend(booked.day) &&
  made.day < booked.day &&
  daysBetween(made.day, booked.day) <= 2;

const exactly = (line: Given) =>
  [line.format, line.reference, line.description, line.counterparty].join('\n');
const batchesOf = (lines: Iterable<Given>) =>
  Object.values(
    groupBy(
      [...lines].filter(({ batchId }) => batchId !== null),
      ({ batchId }) => batchId ?? '',
    ),
  );
const overlap = (one: Given, other: Given) => {
  const words = wordsIn(textOf(other));
  return wordsIn(textOf(one)).filter((word) => words.includes(word)).length;
};

/** Each known line accounts for at most one given line, so two identical fees stay two, and a later file with three adds one. */
export function sortLines(statement: readonly Given[], stored: readonly Given[], witness: Witness): Sorted {
  const [left, unclaimed] = [new Set(statement), new Set(stored)];
  const sorted: Sorted = { added: [], claimed: new Map(), retold: [], split: [] };
  const doubts = new Map<Given, string>();
  function claim(given: readonly Given[], known: readonly Given[]): void {
    const [[one], [other]] = [given, known];
    if (one && other && given.length + known.length === 2 && one.minor > 0n && one.format !== other.format)
      sorted.retold.push({ known: other, given: one });
    for (const line of given) left.delete(line);
    for (const line of known) {
      unclaimed.delete(line);
      sorted.claimed.set(line, given[0]?.day ?? line.day);
    }
  }
  /** Offers each given line the known ones that share its key. */
  function pass(
    keyOf: (line: Given) => string,
    pool: (known: Given) => boolean,
    visit: (given: Given, alike: Given[]) => void,
  ): void {
    const groups = groupBy([...unclaimed].filter(pool), keyOf);
    for (const given of left) {
      const alike = groups[keyOf(given)]?.filter((known) => unclaimed.has(known)) ?? [];
      if (alike.length > 0) visit(given, alike);
    }
  }
  const claimFirst = (fits: (given: Given, known: Given) => boolean) => (given: Given, alike: Given[]) => {
    const known = alike.find((each) => fits(given, each));
    if (known) claim([given], [known]);
  };
  const dayAndAmount = (line: Given) => `${line.day} ${line.minor}`;
  const byBank = (line: Given) => `${line.minor} ${bankIdOf(line)}`;
  const hasBankReference = (line: Given) => bankIdOf(line) !== '';
  const mayRecur = (known: Given) => !(witness.adjoins && known.isWitnessed);
  const isOpenTo = (known: Given) => mayRecur(known) && known.repeats !== 'yes';

  pass(
    byBank,
    hasBankReference,
    claimFirst((given, known) => given.day === known.day || mayShareDay(given, known)),
  );
  pass(
    (line) => `${dayAndAmount(line)} ${exactly(line)}`,
    mayRecur,
    claimFirst((given, known) => !bankIdOf(given) || !bankIdOf(known)),
  );
  // The closest wording has the first claim.
  pass(
    dayAndAmount,
    isOpenTo,
    claimFirst(
      (given, known) =>
        given.reference !== '' && given.reference === known.reference && compare(given, known) === 'same',
    ),
  );
  pass(dayAndAmount, isOpenTo, (given, alike) =>
    claimFirst((_, known) => compare(given, known) === 'same')(
      given,
      alike.sort((one, other) => overlap(given, other) - overlap(given, one)),
    ),
  );
  pass(
    (line) => String(line.minor),
    isOpenTo,
    claimFirst(
      (given, known) =>
        given.day !== known.day && mayShareDay(given, known) && compare(given, known) === 'same',
    ),
  );

  // One file may give a batch whole, and another in parts.
  const sumLike = (parts: readonly Given[], sums: Iterable<Given>) =>
    [...sums].find(
      (sum) =>
        sum.batchId === null &&
        sum.day === parts[0]?.day &&
        sum.minor === totalOf(parts) &&
        mayBeSumOf(
          sum,
          parts,
          [sum, ...parts].some(({ isWitnessed }) => isWitnessed),
        ),
    );
  for (const parts of batchesOf(statement)) {
    const sum = parts.every((part) => left.has(part)) && sumLike(parts, [...unclaimed].filter(isOpenTo));
    if (!sum) continue;
    claim(parts, [sum]);
    sorted.split.push({ sum, parts });
  }
  for (const parts of batchesOf([...unclaimed].filter(isOpenTo))) {
    const sum = sumLike(parts, left);
    if (sum) claim([sum], parts);
  }

  const isRestKnown = (day: string) =>
    [...unclaimed].every(
      (known) =>
        known.day !== day ||
        !isOpenTo(known) ||
        [...left].some((given) => dayAndAmount(given) === dayAndAmount(known)),
    );
  const agreedDays = new Set(sorted.claimed.values());
  const isRetold = new Map(
    [...new Set(statement.map(({ day }) => day))].map((day) => [
      day,
      (witness.isWhole || agreedDays.has(day)) && isRestKnown(day),
    ]),
  );
  pass(dayAndAmount, isOpenTo, (given, alike) => {
    const likely = alike.find((known) => compare(given, known) !== 'unlike');
    const isSilent = likely !== undefined && compare(given, likely) === 'silent';
    // A debit credits nobody, and the account's balance shows if one was missed.
    if (likely && (isRetold.get(given.day) || (isSilent && given.minor < 0n)))
      return claim([given], [likely]);
    const rival = likely ?? (witness.isWhole ? alike[0] : undefined);
    if (!rival || given.minor < 0n) return;
    unclaimed.delete(rival);
    doubts.set(
      given,
      `It may be the line ${textOf(rival) && `"${textOf(rival).slice(0, 60)}" `}of the same day and amount, in other words`,
    );
  });

  const loose = groupBy(
    [...unclaimed].filter((known) => isOpenTo(known) && known.batchId === null),
    ({ day }) => day,
  );
  for (const given of left) {
    const isSum =
      given.batchId === null &&
      !doubts.has(given) &&
      (given.counterparty === '' || given.details.itemCount !== undefined);
    const told = loose[given.day]?.filter((known) => unclaimed.has(known) && known.format !== given.format);
    const parts = isSum && told && addingUpTo(told, given.minor);
    if (parts && witness.isWhole) claim([given], parts);
    else if (parts) doubts.set(given, `It may be the sum of ${parts.length} lines of the same day`);
  }

  // One file dates a transfer when it was made, and another when it was booked. Only the balances can show that.
  pass(
    (line) => String(line.minor),
    isOpenTo,
    (given, alike) => {
      if (doubts.has(given)) return;
      const isProven = (known: Given) =>
        witness.isFull(given.day) || (!known.isWitnessed && witness.mustList(known.day));
      const isSuspect = (known: Given) =>
        known.format !== given.format &&
        (witness.hasTwinOn(known.day) || isOverWeekend(given, known) || isOverWeekend(known, given));
      const near = alike.filter(
        (known) => known.day !== given.day && daysBetween(known.day, given.day) <= LATE_DAYS,
      );
      const proven = near.filter(isProven);
      const same = proven.find((known) => compare(given, known) === 'same');
      if (same) return claim([given], [same]);
      const rival =
        proven.find((known) => compare(given, known) !== 'unlike') ??
        near.find((known) => isSuspect(known) && compare(given, known) === 'same');
      if (!rival || given.minor < 0n) return;
      unclaimed.delete(rival);
      doubts.set(given, `It may be the line of ${rival.day} with the same amount, under another date`);
    },
  );

  const referenced = groupBy(stored.filter(hasBankReference), byBank);
  for (const line of left) {
    const redated = referenced[byBank(line)]?.find(
      (known) =>
        known.day !== line.day &&
        daysBetween(known.day, line.day) <= REDATED_DAYS &&
        !sorted.claimed.has(known),
    );
    const isCrowded = !line.isWitnessed && witness.isFull(line.day);
    const doubt =
      doubts.get(line) ??
      (redated && line.minor > 0n && !(line.isWitnessed && redated.isWitnessed)
        ? `The line of ${redated.day} has the same amount and bank reference`
        : isCrowded
          ? "That day's statement adds up without it"
          : undefined);
    sorted.added.push({ line, doubt });
  }
  return sorted;
}
