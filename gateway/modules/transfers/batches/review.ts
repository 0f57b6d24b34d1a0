// What the company's records say of each row, and so which rows are paid.
import { createHash } from 'node:crypto';
import type { LeftOutReason } from '#shared/modules/transfers/batches/contract';
import type { BatchField } from '#shared/modules/transfers/batches/fields';
import { createBeneficiary, type PayeeCheckResult } from '#shared/modules/transfers/beneficiaries/contract';
import { describeIssue, rule } from '#shared/contract/validation';
import type { EarlierPayment } from '#shared/modules/transfers/payments/contract';
import { valueIn } from '#shared/money/market';
import { say } from '#shared/text/language';
import { may, ownCompanyId, type User } from '#gateway/platform/actor';
import { toJson } from '#gateway/platform/commands/audit';
import type { ReadContext } from '#gateway/platform/commands/context';
import { mapInTurns } from '#gateway/platform/turns';
import { whichOf } from '#gateway/platform/records/lifecycle';
import {
  AddressBook,
  changeFrom,
  detailsFrom,
  payeeKeyOf,
  UNCHECKED,
  unpaidChangesOf,
  waitingChangesOf,
  type Beneficiary,
  type DetailsChange,
  type PayeeCheck,
} from '../beneficiaries/index.js';
import { accountKeyOf, earlierPaymentsOf, invoiceKeyOf, Planner } from '../payments/index.js';
import type { BatchPayment, ReadRow } from './read-row.js';
import { earlierBatchesOf } from './store.js';
import { setAsideIn, type Upload } from './upload.js';

const NO_RATE = rule('We do not pay in this currency', '暂不支持以该货币付款');
const MAY_NOT_ADD = rule(
  'This is a new beneficiary, and your role cannot add one',
  '这是新收款人，而您的角色无权添加收款人',
);

const COLUMN_OF: Readonly<Record<string, BatchField>> = {
  beneficiaryCity: 'city',
  purposeCode: 'purposeCode',
};

/** A saved beneficiary's close match or error was shown when it was saved. */
const WRONG: readonly PayeeCheckResult[] = ['noMatch', 'notFound', 'closed'];
const DOUBTFUL: readonly PayeeCheckResult[] = [...WRONG, 'closeMatch', 'error'];

interface PayeeRow extends ReadRow, PayeeCheck {
  readonly feeMinor: bigint;
  readonly saved: Beneficiary | undefined;
  readonly isNewBeneficiary: boolean;
  /** A saved beneficiary of this name with another account. */
  readonly resembles: Beneficiary | undefined;
  readonly isBeingChecked: boolean;
}

export interface ReviewedRow extends PayeeRow {
  readonly changedDetails: DetailsChange | null;
  readonly isChangeWaiting: boolean;
  readonly duplicateOf: EarlierPayment | null;
  readonly repeatsLine: number | null;
  readonly leftOut: LeftOutReason[];
}

export type PaidRow = ReviewedRow & { readonly payment: BatchPayment };

async function withPayees(context: ReadContext<User>, { file, checks }: Upload): Promise<PayeeRow[]> {
  const { actor, market } = context;
  const [book, planner] = [
    await AddressBook.of(context, ownCompanyId(actor)),
    await Planner.forRouting(context, ownCompanyId(actor)),
  ];
  const isPriced = new Map<string, boolean>();

  function review(row: ReadRow): PayeeRow {
    const { payment } = row;
    const unknown = { ...UNCHECKED, feeMinor: 0n, saved: undefined, resembles: undefined };
    if (!payment) return { ...row, ...unknown, isNewBeneficiary: false, isBeingChecked: false };
    const [payee, problems] = [detailsFrom(payment.beneficiary), new Map(row.problems)];
    const saved = book.saved(payee);
    if (!isPriced.has(payment.currency))
      isPriced.set(payment.currency, valueIn('AUD', payment, market) !== undefined);
    if (!isPriced.get(payment.currency)) problems.set('currencyCode', describeIssue(NO_RATE, actor.language));
    if (!saved && !may(actor, createBeneficiary.access))
      problems.set('beneficiaryName', describeIssue(MAY_NOT_ADD, actor.language));
    const order = {
      amount: payment,
      beneficiary: saved ?? { id: '', ...payee, ...UNCHECKED },
      purpose: { ...payment.purpose, beneficiaryCity: payee.city },
    };
    const objection = problems.size === 0 ? planner.objectionTo(order) : undefined;
    for (const {
      rule: { field: named = '', text },
      values,
    } of objection ? [objection] : planner.gapsIn(order)) {
      const field = COLUMN_OF[named] ?? 'beneficiaryName';
      if (!problems.has(field)) problems.set(field, say(text, actor.language, values).replace(/[.。]$/, ''));
    }

    const check = saved ?? (checks ? checks.get(payeeKeyOf(payee)) : UNCHECKED);
    return {
      ...row,
      problems,
      payment: problems.size === 0 ? payment : undefined,
      feeMinor: planner.feeMinorOf(payment, payment.purpose.chargeType),
      saved,
      isNewBeneficiary: !saved,
      resembles: saved ? undefined : book.lookAlikeOf(payee),
      payeeCheck: check?.payeeCheck ?? 'notChecked',
      checkedName: check?.checkedName ?? null,
      isBeingChecked: !check,
    };
  }

  return mapInTurns(file.rows, review);
}

const intendedOf = ({ currency, minor, beneficiary, purpose }: BatchPayment) => ({
  currency,
  minor,
  accountNumber: beneficiary.accountNumber,
  invoiceNumber: purpose.invoiceNumber,
  paymentDate: purpose.paymentDate,
});

/** By line, the earlier row to the same account that has the same invoice, or that nothing tells apart from it. */
async function repeatsAmong(
  rows: readonly { line: number; payment: BatchPayment }[],
): Promise<Map<number, number>> {
  const [firstLines, repeats] = [new Map<string, number>(), new Map<number, number>()];
  await mapInTurns(rows, ({ line, payment }) => {
    const { invoiceNumber, paymentDate, reference } = payment.purpose;
    const [account, invoice] = [accountKeyOf(intendedOf(payment)), invoiceKeyOf(invoiceNumber)];
    const key = toJson([
      account,
      invoice ?? [
        payment.beneficiary.name.toLowerCase(),
        payment.minor,
        paymentDate,
        reference?.toLowerCase(),
      ],
    ]);
    const first = firstLines.get(key);
    if (first === undefined) firstLines.set(key, line);
    else repeats.set(line, first);
  });
  return repeats;
}

export async function reviewBatch(context: ReadContext<User>, upload: Upload, allowRepeat = false) {
  const { actor, now } = context;
  const { file, changes } = upload;
  const companyId = ownCompanyId(actor);
  const [unwanted, mayRepeat, mayDiffer] = [
    setAsideIn(file, changes),
    new Set(changes.confirmRepeats),
    new Set(changes.confirmPayees),
  ];
  const known = await withPayees(context, upload);
  const wanted = known.flatMap(({ line, payment }) =>
    payment && !unwanted.has(line) ? { line, payment } : [],
  );
  const saved = [...new Set(known.flatMap((row) => row.saved ?? []))];

  const sameFiles = await earlierBatchesOf(context, companyId, file.fingerprint);
  const earlier = await earlierPaymentsOf(
    context,
    companyId,
    wanted.map(({ payment }) => intendedOf(payment)),
    {
      batchIds: sameFiles.map(({ id }) => id),
    },
  );
  const duplicates = new Map(wanted.map(({ line }, index) => [line, earlier[index]]));
  const repeats = await repeatsAmong(wanted);
  const unpaidChanges = await unpaidChangesOf(context, saved);
  const waiting = await waitingChangesOf(
    context,
    saved.map(({ id }) => id),
  );

  const rows = await mapInTurns(known, (row): ReviewedRow => {
    const { line, resembles } = row;
    const setAside = unwanted.get(line);
    const [duplicateOf = null, repeatsLine = null] = [duplicates.get(line), repeats.get(line)];
    const reasons = {
      repeat: (duplicateOf ?? repeatsLine) !== null && !allowRepeat && !mayRepeat.has(line),
      payeeCheck: (row.saved ? WRONG : DOUBTFUL).includes(row.payeeCheck) && !mayDiffer.has(line),
    };
    return {
      ...row,
      changedDetails: resembles
        ? changeFrom(resembles, actor.name, now)
        : (unpaidChanges.get(row.saved?.id ?? '') ?? null),
      isChangeWaiting: waiting.has(row.saved?.id ?? ''),
      duplicateOf,
      repeatsLine,
      leftOut: setAside ? [setAside] : whichOf(reasons),
    };
  });
  const paid = rows.filter((row): row is PaidRow => row.payment !== undefined && row.leftOut.length === 0);
  const digest = createHash('sha256');
  await mapInTurns(paid, ({ line, payment, feeMinor, resembles }) =>
    digest.update(toJson([line, payment, feeMinor, resembles?.id])),
  );
  return {
    rows,
    paid,
    sameFile: sameFiles[0]?.referenceNo ?? null,
    beingChecked: paid.filter((row) => row.isBeingChecked).length,
    digest: digest.digest('hex'),
  };
}
