import ExpandMore from '@mui/icons-material/ExpandMore';
import { Accordion, AccordionDetails, AccordionSummary, Stack, Typography } from '@mui/material';
import { pickBy } from 'es-toolkit/object';
import { z } from 'zod';
import type { RowOf } from '#shared/contract/feed';
import { text } from '#shared/contract/fields';
import { ifti, ptr, type RegimeContracts } from '#shared/modules/services/regulatory/contract';
import {
  DETAIL_GROUPS,
  listOfDetails,
  transferDetails,
  withBlanks,
} from '#shared/modules/services/regulatory/details';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { StatusChip } from '#console/ui/StatusChip';
import { DetailInput } from './details';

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
  originUnknown,
  missing,
  receiptNo,
  reportReferenceNo,
  correctsReceiptNo,
}: Transfer): string {
  if (exclusion) return exclusion;
  if (receiptNo) return `Receipt ${receiptNo}`;
  if (originUnknown) return 'Origin unknown: decide whether it crossed a border';
  if (missing.length > 0) return `Missing: ${listOfDetails(missing)}`;
  const state = reportReferenceNo ? `In ${reportReferenceNo}, to be lodged` : 'Ready to report';
  return correctsReceiptNo ? `Corrects ${correctsReceiptNo}. ${state}` : state;
}

const amendment = z.object({ details: transferDetails.partial(), reason: text(256) });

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
        input={({ details, reason }) =>
          targetOf(transfer, { details: withBlanks(pickBy(details, Boolean)), reason })
        }
      >
        {missing.map((field) => (
          <DetailInput key={field} field={field} />
        ))}
        <div>
          {DETAIL_GROUPS.map(({ title, fields }) => (
            <Accordion
              key={title}
              disableGutters
              variant="outlined"
              slotProps={{ transition: { unmountOnExit: true } }}
            >
              <AccordionSummary expandIcon={<ExpandMore />}>{title}</AccordionSummary>
              <AccordionDetails>
                <Stack spacing={2}>
                  {fields.map(
                    (field) => !missing.includes(field) && <DetailInput key={field} field={field} />,
                  )}
                </Stack>
              </AccordionDetails>
            </Accordion>
          ))}
        </div>
        <TextInput
          name="reason"
          label="Where this comes from"
          helperText="It changes the report only, never the transaction."
        />
      </FormAction>
    );
  });
}
