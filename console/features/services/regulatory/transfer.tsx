import { Typography } from '@mui/material';
import { z } from 'zod';
import type { RowOf } from '#shared/contract/feed';
import { text } from '#shared/contract/fields';
import { ifti, ptr, type RegimeContracts } from '#shared/modules/services/regulatory/contract';
import {
  DETAIL_NAMES,
  detailField,
  transferDetails,
  type Regime,
} from '#shared/modules/services/regulatory/transfer';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { CountryInput } from '#console/ui/form/CountryInput';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { StatusChip } from '#console/ui/StatusChip';

export type Transfer = RowOf<RegimeContracts['transfersFeed']>;
export const CONTRACTS: Record<Regime, RegimeContracts> = { ifti, ptr };

const PRESSING_DAYS = 2;
const days = (count: number) => `${count} business day${count === 1 ? '' : 's'}`;

export function TransferStatus({ status, businessDaysLeft: left }: Transfer) {
  if (left === null)
    return status === 'reported' ? (
      <StatusChip label="Reported" tone="good" />
    ) : (
      <StatusChip label="Excluded" tone="ended" />
    );
  if (left < 0) return <StatusChip label={`Late by ${days(-left)}`} tone="bad" />;
  return (
    <StatusChip
      label={left === 0 ? 'Due today' : `Due in ${days(left)}`}
      tone={left <= PRESSING_DAYS ? 'attention' : 'progress'}
    />
  );
}

/** Why it stands where it does. */
export function noteOn({
  exclusion,
  missing,
  receiptNo,
  reportReferenceNo,
  correctsReceiptNo,
}: Transfer): string {
  if (exclusion) return exclusion;
  if (receiptNo) return `Receipt ${receiptNo}`;
  if (missing.length > 0)
    return `Missing: ${missing.map((field) => DETAIL_NAMES[field].toLowerCase()).join(', ')}`;
  const state = reportReferenceNo ? `In ${reportReferenceNo}, to be lodged` : 'Ready to report';
  return correctsReceiptNo ? `Corrects ${correctsReceiptNo}. ${state}` : state;
}

const amendment = z.object({ details: transferDetails, reason: text(256) });

export function TransferActions({ regime, transfer }: { regime: Regime; transfer: Transfer }) {
  const { amendTransfer, handleTransfer } = CONTRACTS[regime];
  const { referenceNo, missing } = transfer;
  return transfer.allowedActions.map((action) => {
    if (action === 'exclude' || action === 'include') {
      const label = action === 'exclude' ? 'Exclude' : 'Include';
      return (
        <ConfirmAction
          key={action}
          label={label}
          title={`${label} ${referenceNo}?`}
          done="Recorded"
          reason="required"
          endpoint={handleTransfer}
          input={(reason) => targetOf(transfer, { action, reason })}
        >
          <Typography>
            {action === 'exclude'
              ? 'It stays in this list with your reason, and is not reported.'
              : `It was excluded because: ${transfer.exclusion}. It becomes due, counted from the day that the money moved.`}
          </Typography>
        </ConfirmAction>
      );
    }
    const label = action === 'correct' ? 'Correct' : missing.length > 0 ? 'Fill in' : 'Edit';
    return (
      <FormAction
        key={action}
        label={label}
        title={`${label} ${referenceNo}`}
        done={action === 'correct' ? 'The correction is due, and goes into the next report' : 'Saved'}
        schema={amendment}
        defaults={{ details: transfer.details, reason: '' }}
        endpoint={amendTransfer}
        input={(body) => targetOf(transfer, body)}
      >
        {(missing.length > 0 ? missing : detailField.options).map((field) =>
          field.endsWith('Country') ? (
            <CountryInput key={field} name={`details.${field}`} label={DETAIL_NAMES[field]} />
          ) : (
            <TextInput key={field} name={`details.${field}`} label={DETAIL_NAMES[field]} />
          ),
        )}
        <TextInput
          name="reason"
          label="Where this comes from"
          helperText="It changes the report only, never the transaction."
        />
      </FormAction>
    );
  });
}
