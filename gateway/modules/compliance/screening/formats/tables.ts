import { findLayout, type Headings } from '#gateway/platform/files/table/columns';
import { textOf, Unreadable, type TableRow, type Workbook } from '#gateway/platform/files/table/table';

export interface NamedTable {
  readonly name: string;
  readonly rows: readonly TableRow[];
}

/** The rows under a header, each as its line and its text by field. */
export function recordsUnder<Field extends string>(
  { sheets }: Workbook,
  headings: Headings<Field>,
  required: readonly NoInfer<Field>[],
) {
  const { mapping, rows, sheetsWithHeader } = findLayout(sheets, headings);
  const missing = required.find((field) => mapping[field] === undefined);
  if (missing) throw new Unreadable(`it needs rows under one column headed "${headings[missing][0]}"`);
  if (sheetsWithHeader > 1) throw new Unreadable('it has the list on more than one sheet');
  return rows.map(({ line, cells }) => ({
    line,
    field: (name: Field) => textOf(cells[mapping[name] ?? -1]),
  }));
}
