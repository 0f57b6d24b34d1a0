import { sectionsOf, FORM_COUNTRIES, type SchemaType } from '#shared/modules/compliance/onboarding/form';
import { startApplication, type ApplicationStep } from '#shared/modules/compliance/onboarding/contract';
import { Typography } from '@mui/material';
import { useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { SelectInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Panel } from '#console/ui/Page';
import { Timeline } from '#console/ui/Timeline';
import { useFilling, type Application } from './form/context';
import { SectionSummary } from './form/Summary';
import { useOnboardingText } from './messages';

export function StartApplication({
  schemaType,
  onStarted,
}: {
  schemaType: SchemaType;
  onStarted?: (id: string) => unknown;
}) {
  const [t, format, tenant, start] = [
    useOnboardingText(),
    useFormat(),
    useTenant(),
    useCommand(startApplication),
  ];
  const form = useContractForm(startApplication.body, {
    schemaType,
    countryCode: FORM_COUNTRIES.find((code) => code === tenant.countryCode),
  });
  const kind = schemaType === 'enterprise' ? 'Business' : 'Personal';
  return (
    <Panel sx={{ maxWidth: 648 }}>
      <Form
        form={form}
        onSubmit={(body) => start.run({ body }).then((started) => started && onStarted?.(started.id))}
      >
        <Typography>{t(`need${kind}`)}</Typography>
        <SelectInput
          name="countryCode"
          label={t(`where${kind}`)}
          options={FORM_COUNTRIES.map((value) => ({ value, label: format.country(value) }))}
        />
        <Submit command={start}>{t('start')}</Submit>
      </Form>
    </Panel>
  );
}

export function AllAnswers({ application: { contents } }: { application: Application }) {
  return sectionsOf(useFilling().form).map((section) => (
    <SectionSummary key={section.key} section={section} records={contents[section.key]} />
  ));
}

export function ApplicationTimeline({ application }: { application: Application }) {
  const t = useOnboardingText();
  return (
    <Timeline<ApplicationStep>
      entries={application.timeline}
      labelOf={(step) => t(`step.${step}`)}
      setbacks={['rejected', 'cancelled', 'revisionRequested', 'returnedToSales', 'screeningHeld']}
    />
  );
}
