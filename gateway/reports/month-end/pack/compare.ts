import { forEachRow, type Cells, type Table } from './csv.js';
import { DIGESTS } from './format.js';

/** By the cells that name each. Rows with one name are told apart by their order. */
function keyed(rows: readonly Cells[], keys: number): Map<string, Cells> {
  const [byKey, counts] = [new Map<string, Cells>(), new Map<string, number>()];
  for (const row of rows) {
    const key = JSON.stringify(row.slice(0, keys));
    counts.set(key, (counts.get(key) ?? 0) + 1);
    byKey.set(`${key}${counts.get(key)}`, row);
  }
  return byKey;
}

function* unequal(stated: readonly Cells[], { rows, keys }: Table) {
  const [given, computed] = [keyed(stated, keys), keyed(rows, keys)];
  for (const key of new Set([...computed.keys(), ...given.keys()])) {
    const [is, shouldBe] = [given.get(key), computed.get(key)];
    if (JSON.stringify(is) !== JSON.stringify(shouldBe)) yield { is, shouldBe, row: is ?? shouldBe ?? [] };
  }
}

const shown = (cell: string | undefined) => (cell ? cell.slice(0, 200) : 'empty');

export function differences(stated: readonly Cells[], computed: Table): string[] {
  const { file, headers, keys } = computed;
  return [...unequal(stated, computed)].map(({ is, shouldBe, row }) => {
    // The digests are what was written when the month closed, so there it is the listing that has strayed.
    if (file === DIGESTS) {
      const [listing, id, name] = row.map(shown);
      return `${listing}: ${name} (${id}) has been ${!is ? 'added' : shouldBe ? 'changed' : 'removed'}.`;
    }
    const name = `${file}: ${row.slice(0, keys).filter(Boolean).map(shown).join(', ')}`;
    if (!is) return `${name} is missing, though the pack's facts lead to it.`;
    if (!shouldBe) return `${name} is listed, though the pack's facts do not lead to it.`;
    const cells = Array.from({ length: Math.max(is.length, headers.length) }, (_, index) => index)
      .filter((index) => is[index] !== shouldBe[index])
      .map(
        (index) =>
          `${headers[index] ?? 'a further cell'} is ${shown(is[index])}, but the facts give ${shown(shouldBe[index])}`,
      );
    return `${name}: ${cells.join('; ')}.`;
  });
}

/** Gives the rows under the headings, and complains if those are not as they should be. */
export function forEachRecord(
  content: Uint8Array,
  { file, headers }: Pick<Table, 'file' | 'headers'>,
  complain: (problem: string) => void,
  visit: (cells: Cells, row: number) => void,
): void {
  forEachRow(content, (cells, row) => {
    if (row > 1) visit(cells, row);
    else if (cells.join() !== headers.join())
      complain(`${file}: its headings are not ${headers.join(', ')}.`);
  });
}
