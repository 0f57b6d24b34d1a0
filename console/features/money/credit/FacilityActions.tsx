import { Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { id } from '#shared/contract/fields';
import {
  decideLimits,
  facilityTerms,
  freezeFacility,
  setFacility,
  type facilitiesFeed,
} from '#shared/modules/money/credit/contract';
import { useTenant } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { MoneyField, TextInput } from '#console/ui/form/fields';
import { FieldRow, WholeNumberInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { PlainTable } from '#console/ui/PlainTable';
import { CompanyInput } from '../../parties/clients/CompanyInput';

export type Facility = RowOf<typeof facilitiesFeed, 'staff'>;

const schema = facilityTerms.extend({ companyId: id });

export function SetTerms({ facility }: { facility?: Facility }) {
  const currency = useTenant().baseCurrencyCode;
  return (
    <FormAction
      label={facility ? 'Change terms' : 'Open a facility'}
      title={facility?.companyName ?? 'Open a credit facility'}
      done="Terms saved"
      schema={schema}
      defaults={
        facility
          ? {
              ...facility,
              marginPercent: facility.creditMarginPercent,
              limit: facility.requestedLimit ?? facility.limit,
            }
          : { maxTenorWeeks: 12, fee: '0', marginPercent: '0' }
      }
      endpoint={setFacility}
      input={({ companyId, ...terms }) => targetOf({ id: companyId, version: facility?.version ?? 0 }, terms)}
    >
      {!facility && <CompanyInput />}
      <MoneyField
        name="limit"
        label="Limit"
        currency={currency}
        helperText="A second person approves a higher limit"
      />
      <FieldRow>
        <TextInput name="interestPercent" label="Interest (% a year)" />
        <TextInput name="penaltyPercent" label="Penalty (% a year)" />
      </FieldRow>
      <FieldRow>
        <TextInput name="marginPercent" label="Margin (% of amount)" />
        <MoneyField name="fee" label="Fee for each drawdown" currency={currency} />
      </FieldRow>
      <WholeNumberInput name="maxTenorWeeks" label="Longest tenor (weeks)" />
    </FormAction>
  );
}

export function DecideLimits({
  facilities,
  approved,
  label,
}: {
  facilities: readonly Facility[];
  approved: boolean;
  label: string;
}) {
  return (
    <ConfirmAction
      label={label}
      title={approved ? 'Approve these limits?' : 'Reject these limits?'}
      done={approved ? 'Approved' : 'Rejected'}
      tone={approved ? 'main' : 'danger'}
      reason={approved ? undefined : 'required'}
      endpoint={decideLimits}
      input={(reason) => ({
        body: {
          approved,
          reason,
          facilities: facilities.map((each) => ({ id: each.id, expectedVersion: each.version })),
        },
      })}
    >
      <PlainTable
        name="Limits asked for"
        headers={['Client', 'Now', 'Asked for']}
        figuresFrom={1}
        rows={facilities.map(({ companyName, limit, requestedLimit, currencyCode }) => [
          companyName,
          showMoney(limit, currencyCode),
          showMoney(requestedLimit ?? limit, currencyCode),
        ])}
      />
    </ConfirmAction>
  );
}

export function FacilityActions({ facility }: { facility: Facility }) {
  const allows = (action: Facility['allowedActions'][number]) => facility.allowedActions.includes(action);
  const frozen = allows('freeze');
  return (
    <>
      {allows('change') && <SetTerms facility={facility} />}
      {(frozen || allows('activate')) && (
        <ConfirmAction
          label={frozen ? 'Freeze' : 'Activate'}
          title={facility.companyName}
          done={frozen ? 'Frozen' : 'Activated'}
          reason="optional"
          endpoint={freezeFacility}
          input={(reason) => targetOf(facility, { frozen, reason })}
        >
          <Typography>{`It owes ${showMoney(facility.owed, facility.currencyCode)}. A frozen facility takes repayments only.`}</Typography>
        </ConfirmAction>
      )}
      {allows('reject') && <DecideLimits facilities={[facility]} approved={false} label="Reject limit" />}
      {allows('approve') && <DecideLimits facilities={[facility]} approved label="Approve limit" />}
    </>
  );
}
