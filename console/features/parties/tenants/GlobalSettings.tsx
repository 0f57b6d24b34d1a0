import { Link, Stack, Typography } from '@mui/material';
import { Link as RouterLink } from 'react-router-dom';
import { z } from 'zod';
import type { BodyOf, ReplyOf } from '#shared/contract/endpoint';
import { getGlobalSettings, setGlobalSettings } from '#shared/modules/parties/tenants/administration';
import { useScreens } from '#console/platform/app-definition';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { MoneyField, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { WholeNumberInput } from '#console/ui/form/more-fields';
import { useEditForm } from '#console/ui/form/use-edit';
import { Columns, Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';

const { defaultLimits, defaultTerms, ...dealing } = getGlobalSettings.reply.shape;

/** One flat form for the nested settings. */
const schema = z
  .object({
    ...dealing,
    ...defaultLimits.shape,
    ...defaultTerms.shape,
  })
  .transform(
    ({
      singleConversion,
      singlePayment,
      hedging,
      tenorDays,
      initialMarginPercent,
      maxUnrealisedLoss,
      ...rest
    }): BodyOf<typeof setGlobalSettings> => ({
      ...rest,
      defaultLimits: { singleConversion, singlePayment, hedging },
      defaultTerms: { tenorDays, initialMarginPercent, maxUnrealisedLoss },
    }),
  );

/** The screens that hold the tenant's other settings. */
const ELSEWHERE =
  /^\/(system-setting\/|client-management\/margin-fees$|credit-risk-control\/hrr-matrix$|business-center\/(halts|calendars|channel-setting|deposit-settings)$|compliance-control\/setting$)/;

function Settings({ settings }: { settings: ReplyOf<typeof getGlobalSettings> }) {
  const [form, save] = useEditForm(setGlobalSettings, settings, schema, {
    ...settings,
    ...settings.defaultLimits,
    ...settings.defaultTerms,
  });
  const [may, { timeZone }] = [useMay(), useTenant()];
  return (
    <Panel title="Dealing">
      <Form form={form} onSubmit={(body) => save.run({ body }, 'Saved')}>
        <WholeNumberInput name="quoteFirmSeconds" label="A quote is firm for (seconds)" />
        <TextInput
          name="quoteTolerancePercent"
          label="Market tolerance (%)"
          helperText="A quote is refused once the market has moved against us by its margin plus this."
        />
        <TextInput
          name="settlementCutOff"
          label="Settlement cut-off"
          type="time"
          helperText={`In ${timeZone}. A conversion that is unfunded after it, on its date, is overdue.`}
        />
        <Typography variant="h2">For clients whose own limits have not been set</Typography>
        <Stack direction="row" spacing={1}>
          <MoneyField name="singleConversion" label="Single conversion" currency="AUD" />
          <MoneyField name="singlePayment" label="Single payment" currency="AUD" />
          <MoneyField name="hedging" label="Hedging limit" currency="AUD" />
        </Stack>
        <Stack direction="row" spacing={1}>
          <WholeNumberInput name="tenorDays" label="Longest forward (days)" />
          <TextInput name="initialMarginPercent" label="Initial margin (%)" />
          <MoneyField name="maxUnrealisedLoss" label="Maximum unrealised loss" currency="AUD" />
        </Stack>
        <Submit command={save} disabled={!may(setGlobalSettings.access)}>
          Save
        </Submit>
      </Form>
    </Panel>
  );
}

export function GlobalSettings() {
  const may = useMay();
  const others = useScreens().filter(({ path, access }) => ELSEWHERE.test(path) && may(access));
  return (
    <Page title="Global settings" subtitle="A change applies from the next quote or deal.">
      <Columns>
        <WhenLoaded loaded={useQuery(getGlobalSettings, {})}>
          {(settings) => <Settings settings={settings} />}
        </WhenLoaded>
        <Panel title="Settings with a screen of their own">
          <Stack sx={{ alignItems: 'flex-start' }}>
            {others.map(
              ({ path, menu }) =>
                menu && (
                  <Link key={path} component={RouterLink} to={path} sx={{ py: 0.5 }}>
                    {menu.label}
                  </Link>
                ),
            )}
          </Stack>
        </Panel>
      </Columns>
    </Page>
  );
}
