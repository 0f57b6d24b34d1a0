import { Typography } from '@mui/material';
import { useWatch } from 'react-hook-form';
import { bindEmployee, createClientUser, createEmployee } from '#shared/modules/parties/administration/users';
import { companiesFeed } from '#shared/modules/parties/clients/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { CheckboxInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { useAside } from '#console/platform/hooks/use-loaded';
import { CompanyInput } from '../clients/CompanyInput';
import { RoleInput } from '../members/roles';
import { doneOrWaiting } from './second-person';

const BLANK = { name: '', username: '', email: '' };
const DONE = 'Added. A temporary password is on its way to them.';

function PersonInputs() {
  return (
    <>
      <TextInput name="name" label="Full name" />
      <TextInput name="username" label="Username" autoComplete="off" />
      <TextInput name="email" label="E-mail" type="email" helperText="Their temporary password goes here." />
    </>
  );
}

export function AddEmployee() {
  if (!useMay()(createEmployee.access)) return null;
  return (
    <>
      <FormAction
        label="Add an employee"
        title="Add an employee"
        done={doneOrWaiting(DONE)}
        schema={createEmployee.body}
        defaults={BLANK}
        endpoint={createEmployee}
        input={(body) => ({ body })}
      >
        <PersonInputs />
        <RoleInput category="internal" />
      </FormAction>
      <FormAction
        label="Bind a visitor"
        title="Bind another tenant's employee"
        done={doneOrWaiting('Bound')}
        schema={bindEmployee.body}
        defaults={{ tenantId: '', username: '', email: '' }}
        endpoint={bindEmployee}
        input={(body) => ({ body })}
      >
        <Typography>
          They sign in to their own tenant, and switch to this one from their account menu. Ask them for these
          details.
        </Typography>
        <TextInput name="tenantId" label="Their tenant's short name" />
        <TextInput name="username" label="Their username" autoComplete="off" />
        <TextInput name="email" label="Their e-mail" type="email" />
        <RoleInput category="internal" />
        <CheckboxInput
          name="withCrossTenantGrant"
          label="Also let them work on our records from their own tenant's screens, with the role that they hold there"
        />
      </FormAction>
    </>
  );
}

function ClientRoleInput() {
  const id = useWatch<Record<string, string | undefined>>({ name: 'companyId' });
  const client = useAside(useRows(companiesFeed, id ? { id } : null))?.[0];
  return <RoleInput category={client?.category === 'individual' ? 'individual' : 'company'} />;
}

export function AddClientUser() {
  if (!useMay()(createClientUser.access)) return null;
  return (
    <FormAction
      label="Add a user"
      title="Add a user to a client"
      done={doneOrWaiting(DONE)}
      schema={createClientUser.body}
      defaults={BLANK}
      endpoint={createClientUser}
      input={(body) => ({ body })}
    >
      <CompanyInput />
      <PersonInputs />
      <ClientRoleInput />
    </FormAction>
  );
}
