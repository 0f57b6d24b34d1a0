import { z } from 'zod';
import { countryNamed } from '#shared/identifiers/country-names';
import {
  BATCH_COLUMNS,
  BATCH_FIELDS,
  REQUIRED_BATCH_FIELDS,
  type BatchField,
} from '#shared/modules/transfers/batches/fields';
import {
  beneficiaryDetails,
  type BeneficiaryDetails,
} from '#shared/modules/transfers/beneficiaries/contract';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { amount, checkDecimals, currencyCode } from '#shared/contract/fields';
import { describeIssue, errorsByField, parsingIn, REQUIRED, rule } from '#shared/contract/validation';
import { compact } from '#shared/identifiers/check';
import { isCurrency } from '#shared/money/currency';
import { amountOf, fitsCurrency, parseMoney, type Money } from '#shared/money/money';
import {
  MAX_SCHEDULE_DAYS,
  paymentPurpose,
  type PaymentPurpose,
} from '#shared/modules/transfers/payments/contract';
import { looksGarbled } from '#shared/text/garbled';
import { say, type Language, type Text } from '#shared/text/language';
import { readAmount, type DecimalMark } from '#gateway/platform/files/table/amounts';
import { namesOtherCurrency, withUnit } from '#gateway/platform/files/table/currency-marks';
import { readDate, type DateOrder } from '#gateway/platform/files/table/dates';
import { shownOf, textOf, type Cell } from '#gateway/platform/files/table/table';
import type { RowCells, Shape } from './cells.js';
import { beneficiaryTypeFrom, chargeTypeFrom, reasonFrom } from './vocabulary.js';

/** What the file as a whole says about how its rows are written. */
export interface Conventions extends Shape {
  readonly decimalMark: DecimalMark | undefined;
  readonly dateOrder: DateOrder | undefined;
  readonly today: CalendarDate;
  readonly language: Language;
}

export interface BatchPayment extends Money {
  readonly beneficiary: BeneficiaryDetails;
  readonly purpose: PaymentPurpose;
}

export interface ReadRow {
  readonly line: number;
  readonly values: Record<BatchField, string>;
  /** The cells as written, where they differ from their values. */
  readonly cells: Partial<Record<BatchField, string>>;
  readonly misaligned: string | null;
  readonly isHidden: boolean;
  readonly countryCode: string | null;
  readonly amount: string | null;
  readonly paymentDate: CalendarDate | null;
  readonly isDateAmbiguous: boolean;
  /** The first problem of each field, in the reader's language. */
  readonly problems: Map<BatchField, string>;
  /** Present when there are no problems. */
  readonly payment?: BatchPayment;
}

const PROBLEMS = {
  noColumn: rule('No column holds this. Add one, or choose it', '没有对应的列，请添加或选择一列'),
  scientific: rule(
    'A spreadsheet turned this into scientific notation, and its digits are lost. Format the column as text and type it again',
    '电子表格已将其转为科学计数法，数字已丢失。请将该列设为文本后重新输入',
  ),
  formulaError: rule(
    'A formula in the spreadsheet failed here. Give the value',
    '电子表格中的公式在此出错，请直接填写该值',
  ),
  garbled: rule(
    'This seems to have been saved in another encoding. Type it again, or save the file as CSV UTF-8',
    '该内容的编码似乎有误，请重新输入，或将文件另存为 CSV UTF-8',
  ),
  unreadableAmount: rule('This is not a positive amount', '这不是有效的正数金额'),
  ambiguousAmount: rule(
    'The separator could mark thousands or decimals. Write it without grouping, such as 1234.00',
    '无法判断分隔符表示千位还是小数，请写成 1234.00 的形式',
  ),
  otherCurrency: rule(
    "The amount or its heading names a currency other than the row's",
    '金额或其表头中的货币与该行的货币不一致',
  ),
  unreadableDate: rule('This is not a date. Write it as YYYY-MM-DD', '这不是有效日期，请写成 YYYY-MM-DD'),
  ambiguousDate: rule(
    'This could be day first or month first. Say which, or write it as YYYY-MM-DD',
    '无法判断是日在前还是月在前，请选择，或写成 YYYY-MM-DD',
  ),
  dateOutOfRange: rule('The date must be from today to a year ahead', '日期须在今天至一年之内'),
  unknownCountry: rule(
    'Give a country by its name or its two-letter code',
    '请填写国家或地区的名称或两位代码',
  ),
  unknownType: rule('Write Company or Individual', '请填写“公司”或“个人”'),
  unknownCharge: rule('Write SHA or OUR', '请填写 SHA 或 OUR'),
};

const SPREADSHEET_ERROR = /^#(N\/A|[A-Z/0]+[!?]|#+)$/;

const FIELD_OF: Readonly<Record<string, BatchField>> = {
  name: 'beneficiaryName',
  countryCode: 'country',
  type: 'beneficiaryType',
  branchCode: 'bankCode',
};
const ERROR: Text = [
  'Row {{line}}, {{column}}{{value}}: {{problem}}.',
  '第 {{line}} 行，{{column}}{{value}}：{{problem}}。',
];

const moneyFields = z
  .object({ currencyCode, amount })
  .superRefine((given, context) => checkDecimals(context, 'amount', given.amount, given.currencyCode));

export function errorsOf({ line, values, problems }: ReadRow, language: Language): string[] {
  return [...problems].map(([field, problem]) =>
    say(ERROR, language, {
      line,
      problem,
      column: say(BATCH_COLUMNS[field], language),
      value: values[field] && ` "${values[field].slice(0, 40)}"`,
    }),
  );
}

/** Reads one row as far as it can, so that a row with errors still shows what was understood. */
export function readRow(line: number, given: RowCells, conventions: Conventions): ReadRow {
  const { mapping, language } = conventions;
  const { cells, branchCode, misaligned, isHidden } = given;
  // Amounts and dates are what the cell holds, and all else is what it shows.
  const written = Object.fromEntries(
    BATCH_FIELDS.map((field) => [
      field,
      (field === 'amount' || field === 'paymentDate' ? textOf : shownOf)(cells[field]),
    ]),
  ) as ReadRow['values'];
  const values = { ...written };
  const problems: ReadRow['problems'] = new Map();
  const refuse = (field: BatchField, problem: string) =>
    void (problems.has(field) || problems.set(field, describeIssue(problem, language)));

  function check<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> | undefined {
    const result = schema.safeParse(input, parsingIn(language));
    for (const [field, [problem = '']] of Object.entries(
      result.error ? errorsByField(result.error, language) : {},
    ))
      refuse(FIELD_OF[field] ?? (field as BatchField), problem);
    return result.data;
  }

  for (const [field, problem] of given.problems) refuse(field, problem);
  for (const field of BATCH_FIELDS)
    if (SPREADSHEET_ERROR.test(values[field])) refuse(field, PROBLEMS.formulaError);
  if (looksGarbled(values.beneficiaryName)) refuse('beneficiaryName', PROBLEMS.garbled);
  for (const field of REQUIRED_BATCH_FIELDS)
    if (values[field] === '')
      refuse(
        field,
        mapping[field] === undefined && !(field === 'accountNumber' && 'iban' in mapping)
          ? PROBLEMS.noColumn
          : REQUIRED,
      );
  for (const field of ['amount', 'accountNumber', 'bankCode', 'reference', 'invoiceNumber'] as const)
    if (/^\d([.,]\d+)?E\+\d+$/i.test(values[field])) refuse(field, PROBLEMS.scientific);
  for (const field of ['accountNumber', 'bankCode'] as const)
    if (!problems.has(field)) values[field] = compact(values[field]);

  values.currencyCode = values.currencyCode.toUpperCase();
  const amountRead = amountIn(cells.amount, values.currencyCode, conventions, (problem) =>
    refuse('amount', problem),
  );
  const { date, isAmbiguous } = dateIn(cells.paymentDate, conventions, (problem) =>
    refuse('paymentDate', problem),
  );
  if (amountRead === undefined) written.amount = withUnit(cells.amount);
  values.amount = amountRead ?? written.amount;
  if (date && !isAmbiguous) values.paymentDate = date;

  const [countryCode, type, chargeType] = [
    countryNamed(values.country),
    beneficiaryTypeFrom(values.beneficiaryType),
    chargeTypeFrom(values.chargeType),
  ];
  if (!countryCode) refuse('country', PROBLEMS.unknownCountry);
  if (!type) refuse('beneficiaryType', PROBLEMS.unknownType);
  if (!chargeType) refuse('chargeType', PROBLEMS.unknownCharge);

  const money = check(moneyFields, { currencyCode: values.currencyCode, amount: amountRead ?? '1' });
  const beneficiary = check(beneficiaryDetails, {
    ...values,
    name: values.beneficiaryName,
    countryCode,
    branchCode,
    type: type ?? 'company',
  });
  const purpose = check(paymentPurpose, {
    ...values,
    reason: reasonFrom(values.reason),
    purposeCode: values.purposeCode || undefined,
    chargeType,
    paymentDate: date,
  });
  const payment =
    money && beneficiary && purpose && problems.size === 0
      ? { ...parseMoney(money.amount, money.currencyCode), beneficiary, purpose }
      : undefined;
  return {
    line,
    values,
    cells: Object.fromEntries(
      Object.entries(written).filter(([field, text]) => text !== values[field as BatchField]),
    ),
    misaligned,
    isHidden,
    countryCode: countryCode ?? null,
    amount: amountRead ?? null,
    paymentDate: date ?? null,
    isDateAmbiguous: isAmbiguous,
    problems,
    payment,
  };
}

function amountIn(
  cell: Cell,
  currency: string,
  { decimalMark, amountHeading }: Conventions,
  refuse: (problem: string) => void,
): string | undefined {
  const reading = readAmount(cell, decimalMark);
  if ('problem' in reading)
    return void refuse(
      reading.problem === 'ambiguous' ? PROBLEMS.ambiguousAmount : PROBLEMS.unreadableAmount,
    );
  if (namesOtherCurrency(cell, amountHeading, currency)) return void refuse(PROBLEMS.otherCurrency);
  return isCurrency(currency) && fitsCurrency(reading.amount, currency)
    ? amountOf(parseMoney(reading.amount, currency))
    : reading.amount;
}

function dateIn(cell: Cell, { dateOrder, today }: Conventions, refuse: (problem: string) => void) {
  const reading = readDate(cell, dateOrder);
  if (reading.isAmbiguous) refuse(PROBLEMS.ambiguousDate);
  if (!reading.date && cell !== '') refuse(PROBLEMS.unreadableDate);
  if (reading.date && (reading.date < today || reading.date > addDays(today, MAX_SCHEDULE_DAYS)))
    refuse(PROBLEMS.dateOutOfRange);
  return reading;
}
