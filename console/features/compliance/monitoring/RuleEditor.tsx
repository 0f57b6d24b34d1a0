import { useState } from 'react';
import { Button, MenuItem, Stack, TextField, Typography } from '@mui/material';
import { useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import { z } from 'zod';
import {
  createRule,
  RULE_NAMES,
  ruleDraft,
  rulesFeed,
  ruleVersionsFeed,
  updateRule,
  type RuleDraft,
  type RuleTest,
  type RuleType,
} from '#shared/modules/compliance/monitoring/rules';
import { usePathTo } from '#console/platform/app-definition';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { LiveRecord } from '#console/ui/DetailLayout';
import { useCountryOptions } from '#console/ui/form/CountryInput';
import { CheckboxInput, MoneyField, SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { MultiPickerInput, WholeNumberInput } from '#console/ui/form/more-fields';
import { NEW_RECORD, useEditForm } from '#console/ui/form/use-edit';
import { Columns, Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { Backtest } from './Backtest';
import { DIRECTIONS, MODES, STARTING_TESTS, type Rule } from './rule';
import { RuleState, RuleText } from './RuleGrid';

const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

/** An amount that is left empty is no amount. */
const draftForm = z
  .custom<RuleDraft>()
  .transform((draft): z.input<typeof ruleDraft> =>
    'minAmount' in draft.test &&
    draft.test.minAmount === '' &&
    !['largeAmount', 'passThrough'].includes(draft.test.type)
      ? { ...draft, test: { ...draft.test, minAmount: undefined } as RuleTest }
      : draft,
  )
  .pipe(ruleDraft);

function TestInputs({ type }: { type: RuleType }) {
  const currency = useTenant().baseCurrencyCode;
  const countries = useCountryOptions();
  const direction = <SelectInput name="test.direction" label="Applies to" options={optionsOf(DIRECTIONS)} />;
  const count = <WholeNumberInput name="test.count" label="Number of transactions" />;
  const hours = <WholeNumberInput name="test.hours" label="Within this many hours" />;
  const from = (label: string) => <MoneyField name="test.minAmount" label={label} currency={currency} />;
  const optionalFrom = from('From this amount (optional)');
  switch (type) {
    case 'largeAmount':
      return (
        <>
          {direction}
          {from('From this amount')}
        </>
      );
    case 'velocity':
      return (
        <>
          {direction}
          {count}
          {hours}
        </>
      );
    case 'structuring':
      return (
        <>
          {direction}
          <MoneyField name="test.threshold" label="Threshold being avoided" currency={currency} />
          <WholeNumberInput name="test.belowPercent" label="Up to this per cent below it" />
          {count}
          {hours}
        </>
      );
    case 'highRiskCountry':
      return (
        <>
          {direction}
          <MultiPickerInput name="test.countries" label="Countries" options={countries} />
          {optionalFrom}
        </>
      );
    case 'newBeneficiary':
      return (
        <>
          <WholeNumberInput name="test.days" label="New for this many days after its first payment" />
          {optionalFrom}
        </>
      );
    case 'thirdPartyPayer':
      return optionalFrom;
    case 'passThrough':
      return (
        <>
          {from('Received at least')}
          <WholeNumberInput name="test.percent" label="Per cent of it paid out" />
          {hours}
        </>
      );
    case 'dormantAccount':
      return (
        <>
          <WholeNumberInput name="test.days" label="Dormant after this many days" />
          {optionalFrom}
        </>
      );
    case 'profileDeparture':
      return (
        <>
          <WholeNumberInput name="test.volumePercent" label="Per cent of the declared monthly volume" />
          <CheckboxInput name="test.checksCountries" label="Also a country that the client did not declare" />
        </>
      );
  }
}

function Versions({ ruleId }: { ruleId: string }) {
  const format = useFormat();
  return (
    <Panel title="Versions">
      <Stack spacing={1.5}>
        <WhenLoaded loaded={useRows(ruleVersionsFeed, { ruleId })} rows={2}>
          {(versions) =>
            versions.map((version) => (
              <div key={version.id}>
                <Typography sx={{ fontWeight: 600 }}>
                  Version {version.version} <RuleState {...version} />
                </Typography>
                <Typography variant="body2">
                  <RuleText {...version} />
                </Typography>
                <Typography variant="body2" color="textSecondary">
                  {format.moment(version.creationTime)} · {version.changedBy}
                </Typography>
              </div>
            ))
          }
        </WhenLoaded>
      </Stack>
    </Panel>
  );
}

const NEW_RULE: RuleDraft = {
  name: '',
  mode: 'retrospective',
  enabled: true,
  test: STARTING_TESTS.largeAmount,
};

function Editor({ rule }: { rule?: Rule }) {
  const [navigate, pathTo, may] = [useNavigate(), usePathTo(), useMay()];
  const create = useCommand(createRule);
  const [form, update] = useEditForm(
    updateRule,
    rule ?? NEW_RECORD,
    draftForm,
    rule ? ruleDraft.parse(rule) : NEW_RULE,
  );
  const type = useWatch({ control: form.control, name: 'test.type' });
  const [tested, setTested] = useState<RuleDraft>();

  async function save(body: RuleDraft) {
    const saved = await (rule
      ? update.run({ params: { id: rule.id }, body }, 'Saved as a new version')
      : create.run({ body }, 'The rule was added'));
    if (!saved) return;
    setTested(undefined);
    if (!rule) void navigate(pathTo('rule', saved.id), { replace: true });
  }

  return (
    <Page
      back
      title={rule?.name ?? 'New rule'}
      subtitle="A ticket keeps the version that fired it, so saving never changes the past."
    >
      <Columns ratio={[2, 5]}>
        <Stack spacing={2}>
          <Panel title="Rule">
            <Form form={form} onSubmit={save}>
              <TextInput name="name" label="Name" />
              <TextField
                select
                label="Type"
                value={type}
                onChange={({ target }) =>
                  form.reset({ ...form.getValues(), test: STARTING_TESTS[target.value as RuleType] })
                }
              >
                {optionsOf(RULE_NAMES).map(({ value, label }) => (
                  <MenuItem key={value} value={value}>
                    {label}
                  </MenuItem>
                ))}
              </TextField>
              <TestInputs key={type} type={type} />
              <SelectInput name="mode" label="When it fires" options={optionsOf(MODES)} />
              <CheckboxInput name="enabled" label="Enabled" />
              <Button variant="outlined" onClick={form.handleSubmit(setTested)}>
                Backtest
              </Button>
              {may((rule ? updateRule : createRule).access) && (
                <Submit command={rule ? update : create}>Save</Submit>
              )}
            </Form>
          </Panel>
          {rule && <Versions ruleId={rule.id} />}
        </Stack>
        <Backtest ruleId={rule?.id} draft={tested} />
      </Columns>
    </Page>
  );
}

export const NewRule = () => <Editor />;
export const RuleDetail = () => (
  <LiveRecord feed={rulesFeed}>{(rule) => <Editor key={rule.id} rule={rule} />}</LiveRecord>
);
