// Whether a payment seems to have been made already.
import { sql } from 'kysely';
import { DAY_MS } from '#shared/calendar/date';
import type { Money } from '#shared/money/money';
import type { EarlierPayment } from '#shared/modules/transfers/payments/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import { mapInTurns } from '#gateway/platform/turns';
import { comingPayments } from './questions.js';

const SAME_AMOUNT_WITHIN_DAYS = 7;
const OTHER_DATE_FROM_DAYS = 14;

/** `INV-1001` and `inv 1001` are one invoice. */
export const invoiceKeyOf = (invoiceNumber: string | null | undefined) =>
  invoiceNumber
    ?.normalize('NFKC')
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, '') || null;

/** `INV-1001` and `001001` may be one invoice. Empty when there is no number to tell it by. */
const serialOf = ({ invoiceNumber }: Intended) => invoiceKeyOf(invoiceNumber)?.replace(/^[\D0]+/, '') ?? '';

/** Weeks apart, and not one date read day first and month first. */
function areOtherDates(one: string, other: string): boolean {
  const swapped = one.replace(/-(\d\d)-(\d\d)/, '-$2-$1');
  return swapped !== other && Math.abs(Date.parse(one) - Date.parse(other)) >= OTHER_DATE_FROM_DAYS * DAY_MS;
}

export interface Intended extends Money {
  readonly accountNumber: string;
  readonly invoiceNumber?: string | null;
  readonly paymentDate?: string | null;
}

/** A spreadsheet may have dropped an account's leading zeros one time and not the other. */
export const accountKeyOf = ({ currency, accountNumber }: Intended) =>
  `${currency} ${accountNumber.replace(/^0+/, '')}`;

interface Options {
  /** The payment that is being amended. */
  readonly exceptId?: string;
  /** Batches whose payments count however old they are. */
  readonly batchIds?: readonly string[];
}

/** Oldest first. The rows of a batch count from the moment that it is sent, before they are payments. */
async function candidatesFor(
  { tx, now }: ReadContext,
  companyId: string,
  intended: readonly Intended[],
  { exceptId, batchIds = [] }: Options,
) {
  const since = new Date(now.getTime() - SAME_AMOUNT_WITHIN_DAYS * DAY_MS);
  const minors = sql`select unnest(${[...new Set(intended.map(({ minor }) => String(minor)))]}::bigint[])`;
  const invoices = intended.flatMap(({ invoiceNumber }) => invoiceKeyOf(invoiceNumber) ?? []);
  const live = (condition: unknown) => sql`
    select 'payment' as kind, id, reference_no, created_at, currency, minor, invoice_number, payment_date,
      coalesce(payment_date, send_date) as due_on, payee ->> 'accountNumber' as account_number,
      created_at > ${since} or coalesce(batch_id = any(${batchIds}::uuid[]), false) as is_recent,
      status <> 'completed' as is_unpaid
    from payments
    where company_id = ${companyId} and status not in ('failed', 'returned', 'rejected', 'cancelled')
      and id is distinct from ${exceptId ?? null}::uuid and ${condition}`;
  const { rows } = await sql<
    EarlierPayment & Intended & { isRecent: boolean; isUnpaid: boolean; dueOn: string }
  >`
    ${live(sql`invoice_key = any(${invoices}::text[])`)}
    union all ${live(sql`created_at > ${since} and minor in (${minors})`)}
    union all ${live(sql`status not in ('completed', 'failed', 'returned', 'rejected', 'cancelled') and created_at <= ${since} and minor in (${minors})`)}
    union all ${live(sql`batch_id = any(${batchIds}::uuid[])`)}
    union all
    select kind, id, reference_no, created_at, currency, minor, invoice_number, null,
      coalesce(payment_date, ${now.toISOString().slice(0, 10)}::date), account_number, true, true
    from ${comingPayments.rows(companyId)} as coming
    where minor in (${minors}) or ${invoices.length > 0} and invoice_number <> ''
    order by created_at`.execute(tx);
  return rows;
}

/**
 * For each, a live payment to the same account: for the same invoice, lately for the same amount, or for the same amount
 * and date and still unpaid. The same amount does not count when the two have different invoice numbers, or when this one
 * is dated weeks from the other. One query serves any number.
 */
export async function earlierPaymentsOf(
  context: ReadContext,
  companyId: string,
  intended: readonly Intended[],
  options: Options = {},
): Promise<(EarlierPayment | null)[]> {
  function keysOf(each: Intended) {
    const [account, invoice] = [accountKeyOf(each), invoiceKeyOf(each.invoiceNumber)];
    const amount = `${account} for ${each.minor}`;
    return {
      invoice: invoice && `${account} of ${invoice}`,
      amount,
      dated: `${amount} on ${each.paymentDate ?? ''}`,
    };
  }
  /** By key, and then by the day that it is due. */
  const earlier = new Map<string, Map<string, EarlierPayment>>();
  await mapInTurns(await candidatesFor(context, companyId, intended, options), (candidate) => {
    const { kind, id, referenceNo, isRecent, isUnpaid, dueOn } = candidate;
    const { invoice, amount, dated } = keysOf(candidate);
    const alike = [isRecent && amount, isUnpaid && dated].flatMap((key) =>
      key ? [key, `${key} #${serialOf(candidate)}`] : [],
    );
    for (const key of invoice ? [invoice, ...alike] : alike) {
      const byDay = earlier.get(key) ?? new Map<string, EarlierPayment>();
      earlier.set(key, byDay.set(dueOn, { kind, id, referenceNo }));
    }
  });
  const filedUnder = (key: string | null) => [...(earlier.get(key ?? '') ?? [])].reverse();

  return mapInTurns(intended, (each) => {
    const [{ invoice, amount, dated }, serial] = [keysOf(each), serialOf(each)];
    const alike = [amount, dated]
      .flatMap((key) => (serial ? [`${key} #${serial}`, `${key} #`] : key))
      .flatMap(filedUnder);
    const found =
      filedUnder(invoice)[0] ??
      alike.find(([day]) => !each.paymentDate || !areOtherDates(day, each.paymentDate));
    return found?.[1] ?? null;
  });
}
