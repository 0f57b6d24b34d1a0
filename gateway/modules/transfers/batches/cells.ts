// Which cell of a row gives each field: the one uploaded, or what the user has typed over it.
import { countryNamed } from '#shared/identifiers/country-names';
import type { BatchEdit } from '#shared/modules/transfers/batches/contract';
import {
  BANK_CODE_COLUMNS,
  BATCH_FIELDS,
  type BatchColumn,
  type BatchField,
} from '#shared/modules/transfers/batches/fields';
import { requirementsOf } from '#shared/modules/transfers/beneficiaries/bank-details';
import { rule } from '#shared/contract/validation';
import { compact } from '#shared/identifiers/check';
import { mayBeOneAmount } from '#gateway/platform/files/table/amounts';
import type { Mapping } from '#gateway/platform/files/table/columns';
import { shownOf, type Cell, type TableRow } from '#gateway/platform/files/table/table';

export interface Shape {
  readonly mapping: Mapping<BatchColumn>;
  readonly columnCount: number;
  readonly delimiter: string | undefined;
  readonly amountHeading: string;
  /** The currency whose code is in that heading. */
  readonly currency: string | undefined;
}

export interface RowCells {
  readonly cells: Record<BatchField, Cell>;
  /** A local bank code that goes beside a SWIFT code. */
  readonly branchCode: string;
  /** The row as it was written, if its cells are not under their headings. */
  readonly misaligned: string | null;
  readonly isHidden: boolean;
  readonly problems: readonly (readonly [BatchField, string])[];
}

const PROBLEMS = {
  extraCells: rule(
    'The row has more cells than the header. An amount or a name with a comma in it needs quotation marks',
    '该行的单元格多于表头，含逗号的金额或名称须加引号',
  ),
  splitAmount: rule(
    'A comma may have split this amount over two cells. Write it with its decimals and no comma, such as 12500.00 or 12.00',
    '金额可能被逗号拆成了两个单元格，请写明小数且不带逗号，如 12500.00 或 12.00',
  ),
  missingCells: rule(
    'The row stops before this column, so it may have been cut off',
    '该行在此列之前结束，可能不完整',
  ),
  twoAccounts: rule(
    'The IBAN and the account number are of different accounts. Give the one to pay',
    'IBAN 与账号不属于同一账户，请填写要付款的那一个',
  ),
  twoBanks: rule(
    'The row has several bank codes. Give the one to pay',
    '该行有多个银行代码，请填写要使用的那一个',
  ),
};

const COUNTRY_OF_CODE: Partial<Record<BatchColumn, string>> = {
  bsb: 'AU',
  sortCode: 'GB',
  routingNumber: 'US',
  ifsc: 'IN',
};

/** `12,500.00` without quotation marks is the cells `12` and `500.00`, and a last cell that is empty or left off hides the extra one. */
export function misalignmentOf(
  { cells }: TableRow,
  { mapping, columnCount, delimiter }: Shape,
): string | undefined {
  if (cells.slice(columnCount).some((cell) => cell !== '')) return PROBLEMS.extraCells;
  const at = mapping.amount ?? -1;
  if (delimiter !== ',' || at < 0 || !mayBeOneAmount(cells[at], cells[at + 1])) return undefined;
  // Hong Kong's bank codes have three digits.
  const isBankCode =
    cells.length <= columnCount && mapping.bankCode === at + 1 && /^\d{3}$/.test(shownOf(cells[at + 1]));
  return isBankCode ? undefined : PROBLEMS.splitAmount;
}

/** Of a sheet's local and overseas columns, those that this row's payment needs. Never whichever happen to be valid. */
function bankCellsOf(textOf: (column: BatchColumn) => string, cells: RowCells['cells'], edit: BatchEdit) {
  const filled = (column: BatchColumn) => textOf(column).replace(/^(n\/?a|none|nil|[-–—]+)$/i, '');
  const [iban, account, swift] = [filled('iban'), filled('accountNumber'), filled('swiftCode')];
  const codes = BANK_CODE_COLUMNS.filter((column) => column !== 'swiftCode' && filled(column));
  const local = codes[0] ? filled(codes[0]) : '';
  const destination = {
    countryCode: countryNamed(shownOf(cells.country)) ?? '',
    currencyCode: shownOf(cells.currencyCode).toUpperCase(),
  };
  const isLocal = local !== '' && requirementsOf(destination).bankCode !== 'swift';
  const usesIban = iban !== '' && !(isLocal && account);

  const problems: [BatchField, string][] = [];
  const disagree = iban && account && !compact(iban).includes(compact(account).replace(/^0+/, ''));
  if (disagree && edit.accountNumber === undefined) problems.push(['accountNumber', PROBLEMS.twoAccounts]);
  if (new Set(codes.map((column) => compact(filled(column)))).size > 1 && edit.bankCode === undefined)
    problems.push(['bankCode', PROBLEMS.twoBanks]);
  return {
    accountNumber: edit.accountNumber ?? (usesIban ? iban : account),
    bankCode:
      edit.bankCode ?? (isLocal ? local : swift || (usesIban && codes[0] !== 'bankCode' ? '' : local)),
    branchCode: !isLocal && swift && !usesIban && compact(local) !== compact(swift) ? local : '',
    problems,
  };
}

/** A sheet with no column for the country has it in its bank details. */
function countryIn(textOf: (column: BatchColumn) => string): string {
  const code = BANK_CODE_COLUMNS.find((column) => COUNTRY_OF_CODE[column] && /\d/.test(textOf(column)));
  const iban = /^[A-Z]{2}(?=\d\d\w{11})/.exec(compact(textOf('iban') || textOf('accountNumber')))?.[0];
  const swift = /^[A-Z]{4}([A-Z]{2})\w\w/.exec(compact(textOf('swiftCode')))?.[1];
  return iban ?? swift ?? (code && COUNTRY_OF_CODE[code]) ?? '';
}

export function cellsOf(row: TableRow, shape: Shape, edit: BatchEdit = {}): RowCells {
  const { mapping } = shape;
  const uploaded = (column: BatchColumn): Cell => row.cells[mapping[column] ?? -1] ?? '';
  const textOf = (column: BatchColumn) => shownOf(uploaded(column));
  const cells = Object.fromEntries(
    BATCH_FIELDS.map((field) => [field, edit[field] ?? uploaded(field)]),
  ) as RowCells['cells'];
  if (mapping.country === undefined) cells.country = edit.country ?? countryIn(textOf);
  if (mapping.currencyCode === undefined) cells.currencyCode = edit.currencyCode ?? shape.currency ?? '';
  const { branchCode, problems, ...bank } = bankCellsOf(textOf, cells, edit);

  // Any cell may have moved, so only restating all of them mends the row.
  const isRestated = BATCH_FIELDS.every((field) => mapping[field] === undefined || edit[field] !== undefined);
  const misalignment = isRestated ? undefined : misalignmentOf(row, shape);
  if (misalignment) problems.unshift(['amount', misalignment]);
  if ((mapping.paymentDate ?? -1) >= row.cells.length && edit.paymentDate === undefined)
    problems.push(['paymentDate', PROBLEMS.missingCells]);
  return {
    cells: { ...cells, ...bank, ...(misalignment && { amount: '' }) },
    branchCode: isRestated ? '' : branchCode,
    misaligned: misalignment
      ? row.cells
          .map(shownOf)
          .join(shape.delimiter ?? ' | ')
          .slice(0, 1000)
      : null,
    isHidden: row.isHidden ?? false,
    problems,
  };
}
