import { Box, Button, Paper, Stack, ThemeProvider, Typography } from '@mui/material';

import { useDispatch } from 'react-redux';
import type { ReplyOf } from '#shared/contract/endpoint';
import {
  getOwnTenant,
  removeLogo,
  setLogo,
  updateTenant,
} from '#shared/modules/parties/tenants/administration';
import { useMay, useProfile, useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { sessionLoaded } from '#console/platform/state/session';
import { Brand } from '#console/ui/Brand';
import { TextInput } from '#console/ui/form/fields';
import { PickerInput } from '#console/ui/form/PickerInput';
import { CommandFeedback, Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { Columns, Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { themeFor } from '#console/ui/theme';
import { UploadButton } from '#console/ui/UploadButton';
import { Tenants } from './Tenants';

type OwnTenant = ReplyOf<typeof getOwnTenant>;

/** This window takes the new brand at once, and others when they next load. */
function useRebrand() {
  const [dispatch, profile] = [useDispatch(), useProfile()];
  return (tenant: OwnTenant | undefined) => tenant && dispatch(sessionLoaded({ tenant, profile }));
}

function Logo() {
  const [upload, remove, rebrand, { logo }] = [
    useCommand(setLogo),
    useCommand(removeLogo),
    useRebrand(),
    useTenant(),
  ];

  return (
    <Stack spacing={1} sx={{ mt: 1.5 }}>
      <CommandFeedback command={upload} />
      <Stack direction="row" sx={{ alignItems: 'center', gap: 1, flexWrap: 'wrap' }}>
        <UploadButton
          accept=".png,.jpg,.jpeg"
          multiple={false}
          pending={upload.pending}
          onFiles={(files) => upload.run({ files }, 'The logo has changed').then(rebrand)}
        >
          Upload a logo
        </UploadButton>
        {logo && (
          <Button color="error" onClick={() => remove.run({}).then(rebrand)}>
            Remove it
          </Button>
        )}
        <Typography variant="body2" color="textSecondary">
          A PNG or JPG under 100 kB.
        </Typography>
      </Stack>
    </Stack>
  );
}

function Preview({ brandColour, pageColour }: { brandColour: string; pageColour: string }) {
  return (
    <ThemeProvider theme={themeFor({ brandColour, pageColour }, 'light', false)}>
      <Box sx={{ bgcolor: 'background.default', color: 'text.primary', p: 2, borderRadius: 1 }}>
        <Paper
          variant="outlined"
          sx={{ p: 2, display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: 1 }}
        >
          <Brand />
          <Button component="span" role="presentation" tabIndex={-1} variant="contained">
            Convert
          </Button>
        </Paper>
      </Box>
    </ThemeProvider>
  );
}

function Editor({ tenant }: { tenant: OwnTenant }) {
  const [form, save] = useEditForm(updateTenant, tenant, updateTenant.body, tenant);
  const rebrand = useRebrand();
  const mayEdit = useMay()(updateTenant.access);
  const zones = [...new Set([...Intl.supportedValuesOf('timeZone'), tenant.timeZone])].map((value) => ({
    value,
    label: value.replaceAll('_', ' '),
  }));
  return (
    <Columns>
      <Panel title="Brand and legal text">
        <Form form={form} onSubmit={(body) => save.run({ body }, 'Saved').then(rebrand)}>
          <TextInput name="name" label="Name" />
          <Stack direction="row" spacing={1}>
            <TextInput name="brandColour" label="Brand colour" type="color" />
            <TextInput name="pageColour" label="Page colour" type="color" />
          </Stack>
          <Stack direction="row" spacing={1}>
            <TextInput name="supportEmail" label="Support address" helperText="Mail is sent from it." />
            <TextInput name="supportPhone" label="Support phone" />
          </Stack>
          <PickerInput
            name="timeZone"
            label="Time zone"
            options={zones}
            helperText="Cut-offs and trading hours are in it."
          />
          <TextInput
            name="licenceStatement"
            label="Licence statement, in English"
            multiline
            helperText="It ends every client page and mail."
          />
          <TextInput name="licenceStatementZh" label="Licence statement, in Chinese" multiline />
          <TextInput
            name="termsEn"
            label="Terms, in English"
            multiline
            rows={5}
            helperText="Plain text. The English is shown where there is no Chinese."
          />
          <TextInput name="termsZh" label="Terms, in Chinese" multiline rows={3} />
          <Submit command={save} disabled={!mayEdit}>
            Save
          </Submit>
        </Form>
      </Panel>
      <Stack spacing={2}>
        <Panel title="What clients see">
          <Preview brandColour={form.watch('brandColour')} pageColour={form.watch('pageColour')} />
          {mayEdit && <Logo />}
        </Panel>
        <Tenants />
      </Stack>
    </Columns>
  );
}

export function TenantInformation() {
  const { countryCode, baseCurrencyCode } = useTenant();
  return (
    <Page
      title="Tenant information"
      subtitle={`Based in ${useFormat().country(countryCode)}, with its books in ${baseCurrencyCode}.`}
    >
      <WhenLoaded loaded={useQuery(getOwnTenant, {})}>{(tenant) => <Editor tenant={tenant} />}</WhenLoaded>
    </Page>
  );
}
