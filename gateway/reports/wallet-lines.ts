import { sql } from 'kysely';
import { TRANSACTION_NAMES } from '#shared/reports/transaction-names';
import type { CauseSort } from '../modules/money/ledger/index.js';
import type { ReadWalletLines } from '../modules/services/xero/index.js';
import { joinOrigin } from './causes.js';
import { localDay } from './sql.js';
import { transactionKindOf } from './transactions.js';

interface Entry
  extends CauseSort, Record<'id' | 'day', string>, Record<'seq' | 'minor' | 'balanceMinor', bigint> {
  readonly recordReferenceNo: string | null;
  readonly party: [name: string | null, reference: string | null] | null;
}

/** A wallet's entries as a bookkeeper wants them: with the other party, and the client's own reference. */
export const walletLines: ReadWalletLines = async (
  { tx },
  { companyId, currency, afterSeq, since, limit },
) => {
  const { rows } = await sql<Entry>`
    select e.id, e.seq, ${localDay('e.created_at')} as day, e.cause_kind, e.cause_step, e.minor, e.balance_minor, origin.record_reference_no,
      case origin.record_kind
        when 'payment' then (select jsonb_build_array(payee ->> 'name', reference) from payments where id = origin.record_id)
        when 'deposit' then (select jsonb_build_array(payer_name, null) from deposits where id = origin.record_id)
      end as party
    from wallet_entries as e ${joinOrigin('e')}
    where e.company_id = ${companyId} and e.currency = ${currency} and e.seq > ${afterSeq} and e.created_at >= ${since}
    order by e.seq limit ${limit}`.execute(tx);
  return rows.map(({ causeKind, causeStep, recordReferenceNo, party, ...entry }) => {
    const [type] = TRANSACTION_NAMES[transactionKindOf({ causeKind, causeStep })];
    const description = `${type} ${recordReferenceNo ?? ''}`.trim();
    return {
      type,
      description,
      payee: party?.[0] ?? '',
      reference: party?.[1] || (recordReferenceNo ?? ''),
      ...entry,
    };
  });
};
