export const HEADER = [
  'Beneficiary name',
  'Country',
  'Currency',
  'Amount',
  'Account number',
  'Bank code',
  'Payment date',
  'Reason',
  'Reference',
];

export function csvOf(rows, delimiter = ',', newline = '\n') {
  const quoted = (cell) =>
    String(cell).includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((cells) => cells.map(quoted).join(delimiter)).join(newline) + newline;
}

/** Rows that each pay another Australian supplier AUD 10. */
export function suppliers(count) {
  return Array.from({ length: count }, (_, index) => [
    `Supplier ${index + 1} Pty Ltd`,
    'AU',
    'AUD',
    '10.00',
    String(10_000_000 + index),
    '062000',
    '',
    'Goods',
    `Bill ${index + 1}`,
  ]);
}
