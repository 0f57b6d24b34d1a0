import { Box, Typography } from '@mui/material';
import {
  getComplianceSettings,
  updateComplianceSettings,
} from '#shared/modules/compliance/due-diligence/contract';
import type { ReplyOf } from '#shared/contract/endpoint';
import { regimeIn } from '#shared/modules/compliance/due-diligence/regime';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { MoneyField, SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { FieldRow, WholeNumberInput } from '#console/ui/form/more-fields';
import { useEditForm } from '#console/ui/form/use-edit';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';

const FORMS = [
  { value: 'IFTI-DRA', label: 'IFTI-DRA, for a remitter' },
  { value: 'IFTI-E', label: 'IFTI-E, for a financial institution' },
];

const Hint = ({ children }: { children: string }) => (
  <Typography variant="body2" color="text.secondary">
    {children}
  </Typography>
);

const GoAmlCodes = () => (
  <>
    <Hint>goAML's codes, from the FIU's lookup tables.</Hint>
    <FieldRow>
      <TextInput name="goAmlCodes.transferMode" label="Transaction mode code" />
      <TextInput name="goAmlCodes.funds" label="Funds type code" />
      <TextInput name="goAmlCodes.homeAddress" label="Home address code" />
      <TextInput name="goAmlCodes.businessAddress" label="Business address code" />
    </FieldRow>
    <FieldRow>
      <TextInput name="goAmlCodes.passport" label="Passport code" />
      <TextInput name="goAmlCodes.driverLicence" label="Driver licence code" />
      <TextInput name="goAmlCodes.otherDocument" label="Other document code" />
    </FieldRow>
  </>
);

function Editor({ settings }: { settings: ReplyOf<typeof getComplianceSettings> }) {
  const [form, save] = useEditForm(
    updateComplianceSettings,
    settings,
    updateComplianceSettings.body,
    settings,
  );
  const regime = regimeIn(useTenant().countryCode);
  return (
    <Form form={form} onSubmit={(body) => save.run({ body }, 'Saved')}>
      <FieldRow>
        <WholeNumberInput name="reviewMonths.low" label="Months between reviews: low risk" />
        <WholeNumberInput name="reviewMonths.medium" label="Medium risk" />
        <WholeNumberInput name="reviewMonths.high" label="High risk" />
      </FieldRow>
      <FieldRow>
        <WholeNumberInput name="ticketAgeDays" label="Days until a ticket is late" />
        <WholeNumberInput name="listShrinkPercent" label="Refuse a list that shrinks by over (%)" />
      </FieldRow>
      <FieldRow>
        <WholeNumberInput
          name="suspiciousMatterBusinessDays"
          label="Business days to lodge a suspicious matter"
        />
        <WholeNumberInput name="terrorismMatterHours" label="Hours, for terrorism financing" />
      </FieldRow>
      {regime === 'ifti' && (
        <FieldRow>
          <WholeNumberInput name="iftiBusinessDays" label="Business days to report an IFTI" />
          <SelectInput name="iftiForm" label="IFTI form" options={FORMS} />
        </FieldRow>
      )}
      {regime === 'ptr' && (
        <FieldRow>
          <WholeNumberInput name="ptrWorkingDays" label="Working days to report a PTR" />
          <MoneyField name="ptrThreshold" label="PTR threshold" currency="NZD" />
        </FieldRow>
      )}
      <Hint>
        A changed period or threshold applies from now on. Deadlines that are already running stay as they
        are.
      </Hint>
      <TextInput name="reportingEntityNumber" label="Our number with the regulator" />
      <TextInput name="reportingAddress.street" label="Our street address, for reports" />
      <FieldRow>
        <TextInput name="reportingAddress.city" label="Suburb or city" />
        <TextInput name="reportingAddress.state" label="State" />
        <TextInput name="reportingAddress.postcode" label="Postcode" />
      </FieldRow>
      {regime === 'ptr' && <GoAmlCodes />}
      <Submit command={save} disabled={!useMay()(updateComplianceSettings.access)}>
        Save
      </Submit>
    </Form>
  );
}

export function ComplianceSettings() {
  return (
    <Box sx={{ maxWidth: 820 }}>
      <Panel title="Periods and thresholds">
        <WhenLoaded loaded={useQuery(getComplianceSettings, {})}>
          {(settings) => <Editor settings={settings} />}
        </WhenLoaded>
      </Panel>
    </Box>
  );
}
