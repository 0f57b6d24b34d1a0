import { Typography } from '@mui/material';
import { z } from 'zod';
import { PAYMENT_CYCLES, RISK_RATINGS } from '#shared/modules/compliance/due-diligence/profile';
import { setComplianceSettings, setStartingLimits } from '#shared/modules/compliance/onboarding/contract';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useTenant } from '#console/platform/hooks/context';
import { targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { useCountryOptions } from '#console/ui/form/CountryInput';
import { MoneyField, SelectInput, TextInput } from '#console/ui/form/fields';
import { MultiPickerInput, NullableInput, WholeNumberInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { Panel } from '#console/ui/Page';
import type { StaffApplication } from './stages';

const AMOUNTS = [
  ['singleConversion', 'Single conversion'],
  ['singlePayment', 'Single payment'],
  ['hedging', 'Hedging'],
  ['maxUnrealisedLoss', 'Most unrealised loss'],
] as const;

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
const optionsOf = (words: readonly string[]) => words.map((value) => ({ value, label: capitalised(value) }));

/** An empty box gives nothing. */
function withoutBlanks<Values extends object>(values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).filter(([, value]) => value !== '' && value !== null),
  ) as Values;
}

const limitsForm = z
  .custom<z.input<typeof setStartingLimits.body>>()
  .transform(withoutBlanks)
  .pipe(setStartingLimits.body);
const complianceForm = z
  .custom<z.input<typeof setComplianceSettings.body>>()
  .transform(withoutBlanks)
  .pipe(setComplianceSettings.body);

export function LimitSettings({
  application: { id, version, limits, allowedActions },
}: {
  application: StaffApplication;
}) {
  const given = withoutBlanks(limits ?? {});
  const action = allowedActions.includes('setLimits') && (
    <FormAction
      label="Set limits"
      title="Starting limits"
      done="Limits saved"
      schema={limitsForm}
      defaults={given}
      endpoint={setStartingLimits}
      input={(body) => targetOf({ id, version }, body)}
    >
      <Typography color="textSecondary">An empty box keeps the tenant's default.</Typography>
      {AMOUNTS.map(([name, label]) => (
        <MoneyField key={name} name={name} label={label} currency="AUD" />
      ))}
      <WholeNumberInput name="tenorDays" label="Longest forward, in days" />
      <TextInput name="initialMarginPercent" label="Initial margin, %" />
    </FormAction>
  );
  return (
    <Panel title="Limits" action={action}>
      {Object.keys(given).length === 0 && (
        <Typography color="textSecondary">The tenant's defaults.</Typography>
      )}
      <Facts>
        {AMOUNTS.map(([name, label]) => (
          <Fact key={name} label={label}>
            {limits?.[name] && showMoney(limits[name], 'AUD')}
          </Fact>
        ))}
        <Fact label="Longest forward, in days">{limits?.tenorDays}</Fact>
        <Fact label="Initial margin">
          {limits?.initialMarginPercent && `${limits.initialMarginPercent}%`}
        </Fact>
      </Facts>
    </Panel>
  );
}

export function ComplianceSettings({
  application: { id, version, compliance, declared, allowedActions },
}: {
  application: StaffApplication;
}) {
  const [format, countries, { baseCurrencyCode }] = [useFormat(), useCountryOptions(), useTenant()];
  const action = allowedActions.includes('setCompliance') && (
    <FormAction
      label="Rate the risk"
      title="Compliance settings"
      done="Settings saved"
      schema={complianceForm}
      defaults={compliance ?? declared}
      endpoint={setComplianceSettings}
      input={(body) => targetOf({ id, version }, body)}
    >
      <SelectInput
        name="riskRating"
        label="Risk rating"
        options={optionsOf(RISK_RATINGS)}
        helperText="High needs a senior manager's approval."
      />
      <TextInput name="industry" label="Industry" />
      <SelectInput name="paymentCycle" label="Payment cycle" options={optionsOf(PAYMENT_CYCLES)} />
      <MoneyField
        name="expectedMonthlyVolume"
        label="Expected a month"
        currency={baseCurrencyCode}
        helperText="The applicant gave this in its own currency."
      />
      <MultiPickerInput name="expectedCountries" label="Expected countries" options={countries} />
      <NullableInput
        name="nextReviewDate"
        type="date"
        label="Next review"
        helperText="Left empty, it follows from the rating."
      />
      <TextInput name="lei" label="LEI" />
    </FormAction>
  );
  return (
    <Panel title="Compliance settings" action={action}>
      {compliance ? (
        <Facts>
          <Fact label="Risk rating" strong>
            {capitalised(compliance.riskRating)}
          </Fact>
          <Fact label="Industry">{compliance.industry}</Fact>
          <Fact label="Payment cycle">{compliance.paymentCycle && capitalised(compliance.paymentCycle)}</Fact>
          <Fact label="Expected a month">
            {compliance.expectedMonthlyVolume &&
              showMoney(compliance.expectedMonthlyVolume, baseCurrencyCode)}
          </Fact>
          <Fact label="Expected countries">
            {compliance.expectedCountries?.map(format.country).join(', ')}
          </Fact>
          <Fact label="Next review">
            {compliance.nextReviewDate && format.date(compliance.nextReviewDate)}
          </Fact>
          <Fact label="LEI">{compliance.lei}</Fact>
        </Facts>
      ) : (
        <Typography color="textSecondary">Needed before approval.</Typography>
      )}
    </Panel>
  );
}
