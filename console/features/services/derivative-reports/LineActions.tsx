import { Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import * as contract from '#shared/modules/services/derivative-reports/contract';
import { EVENT_NAMES, MISSING_NAMES } from '#shared/modules/services/derivative-reports/line';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { CheckboxInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { SetUpi } from './Identifiers';

export type Line = RowOf<typeof contract.linesFeed>;

export const needsOf = ({ missing }: Line) => missing.map((each) => MISSING_NAMES[each]).join(', ');

function LineFacts({ line }: { line: Line }) {
  return (
    <Facts>
      <Fact label="Line">{`${EVENT_NAMES[line.event]}, with ${line.counterparty}`}</Fact>
      <Fact label="UTI">{line.uti}</Fact>
      <Fact label={line.status === 'excluded' ? 'Excluded because' : 'Rejected because'}>{line.note}</Fact>
      <Fact label="Needs">{needsOf(line)}</Fact>
    </Facts>
  );
}

const NOTES = {
  exclude: 'It stays in this list with your reason, and is not sent.',
  include: 'It becomes due, with its first deadline.',
};

function Exclusion({ line, action }: { line: Line; action: 'exclude' | 'include' }) {
  const label = action === 'exclude' ? 'Exclude' : 'Include';
  return (
    <ConfirmAction
      label={label}
      title={`${label} this line of ${line.referenceNo ?? line.counterparty}?`}
      done="Recorded"
      reason="required"
      endpoint={action === 'exclude' ? contract.excludeLines : contract.includeLines}
      input={(reason) => ({ body: { ids: [line.id], reason } })}
    >
      <LineFacts line={line} />
      <Typography>
        {NOTES[action]} {line.action === 'NEWT' && "The same goes for the deal's later lines."}
      </Typography>
    </ConfirmAction>
  );
}

export function LineActions({ line }: { line: Line }) {
  const { allowedActions: allowed, missing, product, currencyPair, referenceNo } = line;
  const lacksUpi = missing.includes('upi') && product && currencyPair;
  return (
    <>
      {lacksUpi && <SetUpi label="UPI" of={{ product, currencyPair }} />}
      {allowed.includes('resend') && !lacksUpi && (
        <ConfirmAction
          label="Resend"
          title={`Send this line of ${referenceNo ?? line.counterparty} again?`}
          done="It goes into the next report"
          endpoint={contract.resendLines}
          input={() => ({ body: { ids: [line.id] } })}
        >
          <LineFacts line={line} />
          <Typography>Mend the LEI, UPI, UTI or deal first. The line is written afresh from them.</Typography>
        </ConfirmAction>
      )}
      {allowed.includes('giveUti') && (
        <FormAction
          label="UTI"
          title={`The UTI of ${referenceNo}`}
          done="UTI saved"
          schema={contract.giveUti.body}
          defaults={{ uti: line.uti ?? '', isAlreadyReported: false }}
          endpoint={contract.giveUti}
          input={(body) => targetOf(line, body)}
        >
          <TextInput
            name="uti"
            label="UTI"
            helperText="From the provider, or an earlier system. A deal that was reported under another is withdrawn and sent afresh."
          />
          <CheckboxInput
            name="isAlreadyReported"
            label="The repository already has the deal under this UTI"
          />
        </FormAction>
      )}
      {allowed.includes('exclude') && <Exclusion line={line} action="exclude" />}
      {allowed.includes('include') && <Exclusion line={line} action="include" />}
    </>
  );
}
