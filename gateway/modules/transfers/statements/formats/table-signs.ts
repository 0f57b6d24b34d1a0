// How a bank's export tells money out from money in.
import { textOf, type Cell, type TableRow } from '#gateway/platform/files/table/table';

type Sign = 1 | -1;

/** Banks mark a debit with a minus at either end, with brackets, or with DR. */
export function unsigned(cell: Cell): { magnitude: Cell; sign: Sign } {
  const text = textOf(cell)
    .normalize('NFKC')
    .replace(/[\u2212\p{Pd}]/gu, '-');
  const magnitude = text.replace(/(?<![A-Z])[DC]R$|[()]|(?<!\d)-|-(?!\d)/gi, '').trim();
  return {
    magnitude: typeof cell === 'string' ? magnitude : { number: magnitude },
    sign: /^[^\d]*[-(]|\d ?-(?!\d)|(?<![A-Z])DR$/i.test(text) ? -1 : 1,
  };
}

/** What a mark in a column of its own means, if it is one. */
export function signOfMark(mark: string): Sign | undefined {
  if (
    /^(d|dr|db|dbit|d[eé]bit|debet|withdrawal|(money |paid )?out|outgoing|outbound|s|soll|af|-|借|借方|支出)\.?$/i.test(
      mark,
    )
  )
    return -1;
  return /^(c|cr|crdt|cr[eé]dit|k|kredit|deposit|(money |paid )?in|incoming|inbound|h|haben|bij|\+|贷|贷方|收入)\.?$/i.test(
    mark,
  )
    ? 1
    : undefined;
}

/** Marks go under many headings, such as Type, so their column is known by what it holds. */
export function markColumnOf(rows: readonly TableRow[], candidates: readonly number[]): number | undefined {
  return candidates.find((column) => {
    const marks = rows.map(({ cells }) => textOf(cells[column])).filter((mark) => mark !== '');
    const signs = marks.flatMap((mark) => signOfMark(mark) ?? []);
    return signs.includes(-1) && signs.length * 2 >= marks.length && marks.some((mark) => mark !== '-');
  });
}

const HEADS_MARKS = /direction|indicator|flag|debit|credit|^sign$|方向|借贷/i;
const HEADS_A_CHOICE = /^\p{L}{1,8} ?\/ ?\p{L}{1,8}$/u;
const SAYS_OUT = /\b(out|outflow|sent|debit|withdrawal|fees?|charges?|payout|expense|purchase)\b|^payment$/i;

const marksIn = (rows: readonly TableRow[], column: number) =>
  [...new Set(rows.map(({ cells }) => textOf(cells[column])))].filter((mark) => mark !== '' && mark !== '-');

/** In a table whose amounts have signs, a column that holds nothing but marks. The two must agree. */
export const secondMarkColumnOf = (rows: readonly TableRow[], candidates: readonly number[]) =>
  candidates.find((column) => {
    const marks = marksIn(rows, column);
    return marks.every(signOfMark) && marks.some((mark) => mark.length > 1);
  });

/** The first cell that may give a direction in words that we do not know, in a table whose amounts have no sign. */
export function doubtfulMarkIn(
  rows: readonly TableRow[],
  headings: readonly string[],
  candidates: readonly number[],
) {
  for (const column of candidates) {
    const [marks, heading = ''] = [marksIn(rows, column), headings[column]];
    const isPairOf = (pattern: RegExp) => marks.length <= 2 && marks.every((mark) => pattern.test(mark));
    const holdsMarks =
      marks.some(signOfMark) ||
      (HEADS_MARKS.test(heading) && marks.length <= 2) ||
      (HEADS_A_CHOICE.test(heading) && isPairOf(/^\p{L}+\.?$/u)) ||
      (marks.length === 2 && isPairOf(/^\p{L}$/u));
    const mark = marks.find((each) => SAYS_OUT.test(each) || (holdsMarks && signOfMark(each) !== 1));
    const row = rows.find(({ cells }) => textOf(cells[column]) === mark);
    if (mark && row) return { line: row.line, mark };
  }
  return undefined;
}
