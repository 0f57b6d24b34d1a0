import { Typography } from '@mui/material';
import { useContext } from 'react';
import { z } from 'zod';
import * as calls from '#shared/modules/parties/administration/users';
import type { RowOf } from '#shared/contract/feed';
import { id as recordId } from '#shared/contract/fields';
import { personName } from '#shared/modules/parties/identity/contract';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { CheckboxInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { RoleInput } from '../members/roles';
import { doneOrWaiting, NeedsSecondPerson, WAITING } from './second-person';

export type User = RowOf<typeof calls.employeesFeed>;

const editForm = z.object({ name: personName, roleId: recordId.optional() });
const resetForm = z.object({ clearSecondFactors: z.boolean() });

function Reset({ user: { id, name, email, category, factors, usesSingleSignOn } }: { user: User }) {
  const isEmployee = category === 'internal';
  const takesTwo = useContext(NeedsSecondPerson) && isEmployee;
  return (
    <FormAction
      label="Reset"
      title={`Reset ${name}'s password`}
      submitLabel="Reset"
      done={(_, { clearSecondFactors }) =>
        takesTwo && clearSecondFactors ? WAITING : `A temporary password is on its way to ${email}`
      }
      schema={resetForm}
      defaults={{ clearSecondFactors: false }}
      endpoint={isEmployee ? calls.resetEmployee : calls.resetClientUser}
      input={(values) => ({ body: { ...values, userId: id } })}
    >
      <Typography>
        A temporary password goes to {email}. Their sign-ins end, and any lock-out is lifted.
      </Typography>
      {(factors.length > 0 || usesSingleSignOn) && (
        <CheckboxInput
          name="clearSecondFactors"
          label={`Turn their two-step verification off too${takesTwo ? ', once a second person approves' : ''}. I have made sure who is asking.`}
        />
      )}
    </FormAction>
  );
}

export function UserActions({ user }: { user: User }) {
  const { id, name, status, roleId, allowedActions } = user;
  const [isEmployee, isActive] = [user.category === 'internal', status !== 'inactive'];
  if (!allowedActions.includes('change')) return null;
  return (
    <>
      <FormAction
        label="Edit"
        title={name}
        done={doneOrWaiting('Saved')}
        schema={editForm}
        defaults={{ name, roleId: roleId ?? undefined }}
        endpoint={calls.changeUser}
        input={(body) => targetOf(user, body)}
      >
        <TextInput name="name" label="Full name" />
        {isEmployee && <RoleInput category="internal" />}
      </FormAction>
      {allowedActions.includes('reset') && <Reset user={user} />}
      {allowedActions.includes('unbind') ? (
        <ConfirmAction
          label="Unbind"
          title={`Unbind ${name}`}
          done="Unbound"
          tone="danger"
          endpoint={calls.unbindEmployee}
          input={() => ({ body: { userId: id } })}
        >
          <Typography>
            They lose all access to this tenant at once. Their own tenant is not affected.
          </Typography>
        </ConfirmAction>
      ) : (
        <ConfirmAction
          label={isActive ? 'Deactivate' : 'Activate'}
          title={name}
          done={doneOrWaiting('Saved')}
          tone={isActive ? 'danger' : undefined}
          endpoint={calls.changeUser}
          input={() => targetOf(user, { isActive: !isActive })}
        >
          <Typography>
            {isActive
              ? 'They are signed out everywhere at once, and cannot sign in.'
              : 'They can sign in again, with the password that they had.'}
          </Typography>
        </ConfirmAction>
      )}
    </>
  );
}
