import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { batchRefusals, type BatchReading } from '#shared/batches/contract';
import { MAX_BATCH_ROWS, type BatchField } from '#shared/batches/fields';
import { createBeneficiary } from '#shared/beneficiaries/contract';
import { dateIn } from '#shared/calendar/zone';
import { describeIssue, rule } from '#shared/contract/validation';
import { groupDigits } from '#shared/money/money';
import { valueIn } from '#shared/pricing/market';
import { say } from '#shared/text/language';
import { may, ownCompanyId, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { decimalMarkOf } from '#gateway/platform/files/table/amounts';
import { findLayout, type Mapping } from '#gateway/platform/files/table/columns';
import { dateOrderOf } from '#gateway/platform/files/table/dates';
import { readTable } from '#gateway/platform/files/table/read-table';
import { beneficiariesOf, detailsFrom, UNCHECKED } from '../beneficiaries/index.js';
import { Planner } from '../payments/index.js';
import { tenantOf } from '../tenants/index.js';
import { accountKeyOf } from './batch.js';
import { readRow, type Conventions, type ReadRow } from './read-row.js';
import { HEADINGS } from './vocabulary.js';

/** Rows are checked in slices of a few milliseconds, so that rates keep flowing. */
const ROWS_PER_TURN = 100;

const NO_RATE = rule('We do not pay in this currency', '暂不支持以该货币付款');
const MAY_NOT_ADD = rule(
  'This is a new beneficiary, and your role cannot add one',
  '这是新收款人，而您的角色无权添加收款人',
);

export interface BatchFile {
  readonly name: string;
  readonly columns: readonly string[];
  readonly conventions: Conventions;
  readonly rows: readonly (ReadRow & {
    readonly feeMinor: bigint;
    readonly isNewBeneficiary: boolean;
    readonly repeatsLine: number | null;
  })[];
  /** The same for the same payments, however the file was saved or sorted. */
  readonly fingerprint: string;
}

function mappingFrom(columns: readonly string[]): Mapping<BatchField> {
  return Object.fromEntries(
    columns.map((entry) => entry.split(':')).map(([field, index]) => [field, Number(index)]),
  ) as Mapping<BatchField>;
}

async function layoutOf(files: readonly FileContent[]) {
  const [file, another] = files;
  if (!file || another) throw batchRefusals.oneFileOnly();
  const { sheets, delimiter } = await readTable(file, MAX_BATCH_ROWS);
  const layout = findLayout(sheets, HEADINGS);
  if (layout.rows.length === 0) throw batchRefusals.noPaymentRows({ name: file.name });
  if (layout.sheetsWithHeader > 1) throw batchRefusals.severalSheets({ name: file.name });
  if (layout.rows.length > MAX_BATCH_ROWS || sheets.some((sheet) => sheet.length >= MAX_BATCH_ROWS + 100))
    throw batchRefusals.tooManyRows({ limit: groupDigits(String(MAX_BATCH_ROWS)) });
  return { ...layout, name: file.name, delimiter };
}

export async function readBatchFile(
  context: ReadContext<User>,
  files: readonly FileContent[],
  reading: BatchReading,
): Promise<BatchFile> {
  const { actor, market, now } = context;
  const { name, columns, delimiter, ...layout } = await layoutOf(files);
  const mapping = reading.columns ? mappingFrom(reading.columns) : layout.mapping;
  const column = (field: BatchField) => layout.rows.map((row) => row.cells[mapping[field] ?? -1] ?? '');
  const conventions: Conventions = {
    mapping,
    columnCount: columns.length,
    // Spreadsheets separate with commas only where the decimal mark is a point.
    decimalMark:
      decimalMarkOf(column('amount')) ??
      (delimiter === ',' && !column('amount').some((cell) => typeof cell === 'string' && /,\d\d?$/.test(cell))
        ? '.'
        : undefined),
    dateOrder: reading.dateOrder ?? dateOrderOf(column('paymentDate')),
    today: dateIn((await tenantOf(context)).timeZone, now),
    language: actor.language,
  };

  const known = new Set(
    (await beneficiariesOf(context, ownCompanyId(actor))).map((each) =>
      accountKeyOf({ ...each, currencyCode: each.currency }),
    ),
  );
  const planner = await Planner.of(context, ownCompanyId(actor));
  const isPriced = new Map<string, boolean>();
  const firstLines = new Map<string, number>();
  const identities: string[] = [];
  const rows: BatchFile['rows'][number][] = [];

  for (const [index, tableRow] of layout.rows.entries()) {
    if (index % ROWS_PER_TURN === 0) await nextTurn();
    const row = readRow(tableRow, conventions);
    const { payment, problems, line } = row;
    const account = payment && accountKeyOf(payment.beneficiary);
    const isNewBeneficiary = account !== undefined && !known.has(account);
    if (payment && !isPriced.has(payment.currency))
      isPriced.set(payment.currency, valueIn('AUD', payment, market) !== undefined);
    if (payment && !isPriced.get(payment.currency))
      problems.set('currencyCode', describeIssue(NO_RATE, actor.language));
    if (isNewBeneficiary && !may(actor, createBeneficiary.access))
      problems.set('beneficiaryName', describeIssue(MAY_NOT_ADD, actor.language));

    const objection =
      payment && problems.size === 0
        ? planner.objectionTo({
            amount: payment,
            beneficiary: { id: '', ...detailsFrom(payment.beneficiary), ...UNCHECKED },
            purpose: payment.purpose,
          })
        : undefined;
    if (objection)
      problems.set('beneficiaryName', say(objection.rule.text, actor.language, objection.values));

    const identity = JSON.stringify([
      account ?? line,
      row.amount,
      row.paymentDate,
      row.values.reference,
      row.values.invoiceNumber,
    ]);
    identities.push(identity);
    rows.push({
      feeMinor: payment ? planner.feeMinorOf(payment, payment.purpose.chargeType) : 0n,
      ...row,
      payment: problems.size === 0 ? payment : undefined,
      isNewBeneficiary,
      repeatsLine: firstLines.get(identity) ?? null,
    });
    if (!firstLines.has(identity)) firstLines.set(identity, line);
  }
  return {
    name,
    columns,
    conventions,
    rows,
    fingerprint: createHash('sha256').update(identities.sort().join()).digest('hex'),
  };
}
