import { Box, Stack, Typography } from '@mui/material';
import { z } from 'zod';
import type { ReplyOf } from '#shared/contract/endpoint';
import { createTenant, listTenants, setHosts } from '#shared/modules/parties/tenants/administration';
import { HOME_MARKETS } from '#shared/modules/parties/tenants/contract';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';

/** Typed with commas or spaces between them. A fault in any is shown on the one input. */
function typedHosts(field: z.ZodType<string[], string[]>) {
  return z.string().transform((typed, context) => {
    const { data, error } = field.safeParse(typed.split(/[\s,]+/).filter(Boolean));
    if (error) context.addIssue({ code: 'custom', message: 'Enter host names such as fx.example.com' });
    return data ?? z.NEVER;
  });
}

const hostsForm = setHosts.body.extend({ hosts: typedHosts(setHosts.body.shape.hosts) });
const tenantForm = createTenant.body.extend({ hosts: typedHosts(createTenant.body.shape.hosts) });
const BLANK = {
  id: '',
  name: '',
  countryCode: 'AU',
  hosts: '',
  supportEmail: '',
  adminName: '',
  adminUsername: 'admin',
  adminEmail: '',
} as const;
const HOSTS = (
  <TextInput
    name="hosts"
    label="Host names"
    helperText="Separate them with commas. Links in mail use the first."
  />
);

function NewTenant() {
  const format = useFormat();
  const markets = Object.entries(HOME_MARKETS).map(([value, { baseCurrency }]) => ({
    value,
    label: `${format.country(value)} (${baseCurrency})`,
  }));
  return (
    <FormAction
      label="New tenant"
      title="Create a tenant"
      done="Created. Its administrator has been mailed a temporary password"
      schema={tenantForm}
      defaults={BLANK}
      endpoint={createTenant}
      input={(body) => ({ body })}
    >
      <TextInput name="name" label="Name" />
      <TextInput name="id" label="Short name" helperText="Such as southbank. It cannot be changed." />
      <SelectInput
        name="countryCode"
        label="Home market"
        options={markets}
        helperText="It cannot be changed."
      />
      {HOSTS}
      <TextInput name="supportEmail" label="Support address" />
      <TextInput name="adminName" label="Administrator's name" />
      <TextInput name="adminUsername" label="Administrator's username" />
      <TextInput name="adminEmail" label="Administrator's e-mail" />
    </FormAction>
  );
}

function List({ tenants }: { tenants: ReplyOf<typeof listTenants> }) {
  const [may, own] = [useMay(), useTenant()];
  const operates = tenants.some(({ id, isOperator }) => isOperator && id === own.id);
  return (
    <Panel
      title={operates ? 'Tenants and their hosts' : 'Hosts'}
      action={operates && may(createTenant.access) && <NewTenant />}
    >
      {tenants.map(({ id, name, hosts, isOperator, version }) => (
        <Stack
          key={id}
          direction="row"
          sx={{ alignItems: 'center', gap: 1, py: 0.75, borderTop: 1, borderColor: 'divider' }}
        >
          <Box sx={{ flex: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
            <Typography>{id === own.id ? own.name : name}</Typography>
            <Typography variant="body2" color="textSecondary">
              {[...hosts, ...(isOperator ? ['any host that no tenant lists'] : [])].join(', ')}
            </Typography>
          </Box>
          {operates && may(setHosts.access) && (
            <FormAction
              label="Hosts"
              title={`The hosts of ${name}`}
              done="Saved"
              schema={hostsForm}
              defaults={{ tenantId: id, hosts: hosts.join(', ') }}
              endpoint={setHosts}
              input={(body) => ({ body: { ...body, expectedVersion: version } })}
            >
              {HOSTS}
            </FormAction>
          )}
        </Stack>
      ))}
      {!operates && (
        <Typography variant="body2" color="textSecondary">
          Ask the operator of this gateway to change them.
        </Typography>
      )}
    </Panel>
  );
}

export function Tenants() {
  return (
    <WhenLoaded loaded={useQuery(listTenants, {})} rows={2}>
      {(tenants) => <List tenants={tenants} />}
    </WhenLoaded>
  );
}
