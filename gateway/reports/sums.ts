import { groupBy } from 'es-toolkit/array';

type Amount<Row> = { [Key in keyof Row]: Row[Key] extends bigint ? Key : never }[keyof Row];

export const sumOf = <Row>(rows: readonly Row[], amountOf: (row: Row) => bigint) =>
  rows.reduce((sum, row) => sum + amountOf(row), 0n);

/** One row for each value of the keys, in their order, so that rounding falls alike however the rows came. None is all zero. */
export function added<Row extends object, Key extends keyof Row, Sum extends Amount<Row>>(
  rows: readonly Row[],
  keys: readonly Key[],
  amounts: readonly Sum[],
): Pick<Row, Key | Sum>[] {
  return Object.entries(groupBy(rows, (row) => JSON.stringify(keys.map((key) => row[key]))))
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([, group]) => {
      const sums = amounts.map((amount) => [amount, sumOf(group, (row) => row[amount] as bigint)] as const);
      const names = keys.map((key) => [key, group[0]?.[key]] as const);
      return sums.every(([, sum]) => sum === 0n)
        ? []
        : (Object.fromEntries([...names, ...sums]) as Pick<Row, Key | Sum>);
    });
}

/** Values the running total of each group, so that its rows' values sum to the value of their sum. */
export function shared<Row extends { minor: bigint }>(
  rows: readonly Row[],
  groupOf: (row: Row) => string,
  worthOf: (row: Row) => bigint,
): (Row & { baseMinor: bigint })[] {
  const totals = new Map<string, readonly [minor: bigint, worth: bigint]>();
  return rows.map((row) => {
    const [before, worthBefore] = totals.get(groupOf(row)) ?? [0n, 0n];
    const minor = before + row.minor;
    const worth = worthOf({ ...row, minor });
    totals.set(groupOf(row), [minor, worth]);
    return { ...row, baseMinor: worth - worthBefore };
  });
}
