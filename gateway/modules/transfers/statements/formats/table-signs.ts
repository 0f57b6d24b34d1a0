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
  if (/^(d|dr|db|dbit|d[eé]bit|debet|withdrawal|out|s|soll|af|-|借|借方|支出)\.?$/i.test(mark)) return -1;
  return /^(c|cr|crdt|cr[eé]dit|k|kredit|deposit|in|h|haben|bij|\+|贷|贷方|收入)\.?$/i.test(mark)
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

const HEADS_MARKS = /direction|indicator|^sign$|方向|借贷|^\p{L}{1,8} ?\/ ?\p{L}{1,8}$/iu;

/** The first cell that may give a direction in a word that we do not know, in a table whose amounts have no sign. */
export function doubtfulMarkIn(
  rows: readonly TableRow[],
  headings: readonly string[],
  candidates: readonly number[],
) {
  for (const column of candidates) {
    const marks = new Set(rows.map(({ cells }) => textOf(cells[column])).filter((mark) => mark !== ''));
    const words = [...marks].filter((mark) => /^\p{L}+\.?$/u.test(mark));
    const holdsMarks =
      words.some((word) => signOfMark(word)) ||
      (words.length === marks.size &&
        words.length <= 2 &&
        (HEADS_MARKS.test(headings[column] ?? '') ||
          (words.length === 2 && words.every((word) => word.length === 1))));
    const row =
      holdsMarks &&
      rows.find(
        ({ cells }) => words.includes(textOf(cells[column])) && signOfMark(textOf(cells[column])) !== 1,
      );
    if (row) return { line: row.line, mark: textOf(row.cells[column]) };
  }
  return undefined;
}
