import { Typography } from '@mui/material';
import { z } from 'zod';
import { id as recordId } from '#shared/contract/fields';
import {
  activateApplication,
  assignApplication,
  handleInternally,
  listAssignees,
  STAFF_ACTIONS,
  unassignApplication,
  type StaffAction,
} from '#shared/modules/compliance/onboarding/contract';
import { useProfile } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { SelectInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { ScreenButton } from '#console/ui/ScreenLink';
import { mapLoaded } from '#console/platform/loaded';
import type { StaffApplication } from './stages';

const DECISIONS: Record<StaffAction, { label: string; effect: string; tone?: 'main' | 'danger' }> = {
  submit: {
    label: 'Submit to compliance',
    effect: 'Its answers can then no longer be changed.',
    tone: 'main',
  },
  approve: {
    label: 'Approve',
    effect: 'This creates the company, which then waits for its own approval and activation.',
    tone: 'main',
  },
  reject: {
    label: 'Reject',
    effect: 'The applicant is told, without your comment, and cannot apply under this name for a year.',
    tone: 'danger',
  },
  rework: { label: 'Return to sales', effect: 'Say what is missing. The applicant is not told.' },
  revise: {
    label: 'Ask the applicant',
    effect: 'Your comment is e-mailed to the applicant, who can then change the answers.',
  },
  extraApproval: {
    label: 'Refer upward',
    effect: 'A senior manager approves or rejects it. If approved, it comes back to you.',
  },
  cancel: {
    label: 'Cancel',
    effect: 'It ends, and the applicant may apply again at any time.',
    tone: 'danger',
  },
};

function AssigneeInput({ id }: { id: string }) {
  const people = useQuery(listAssignees, { params: { id } });
  return (
    <SelectInput
      name="userId"
      label="Assign to"
      options={mapLoaded(people, (all) => all.map((each) => ({ value: each.id, label: each.name })))}
    />
  );
}

export function Assignment({
  application: { id, version, name, assigneeId, allowedActions },
}: {
  application: StaffApplication;
}) {
  const me = useProfile().id;
  if (!allowedActions.includes('assign')) return null;
  return (
    <span>
      <FormAction
        label="Assign"
        title={`Assign ${name}`}
        done="Assigned"
        schema={z.object({ userId: recordId })}
        defaults={{ userId: me }}
        endpoint={assignApplication}
        input={(body) => targetOf({ id, version }, body)}
      >
        <AssigneeInput id={id} />
      </FormAction>{' '}
      {assigneeId && (
        <ConfirmAction
          label="Unassign"
          title={`Unassign ${name}?`}
          done="Back in the queue"
          endpoint={unassignApplication}
          input={() => ({ params: { id } })}
        >
          <Typography>Anyone who works on this stage can then take it.</Typography>
        </ConfirmAction>
      )}
    </span>
  );
}

export function Decisions({ application }: { application: StaffApplication }) {
  const { id, name, stage, allowedActions } = application;
  const actions = STAFF_ACTIONS.filter((action) => allowedActions.includes(action)).reverse();
  return (
    <>
      {allowedActions.includes('edit') && (
        <ScreenButton to="editApplication" id={id}>
          Edit
        </ScreenButton>
      )}
      {actions.map((action) => {
        const { label, effect, tone } = DECISIONS[action];
        return (
          <ConfirmAction
            key={action}
            label={label}
            tone={tone}
            title={`${label}: ${name}`}
            done="Recorded"
            reason="required"
            reasonLabel="Comment"
            endpoint={handleInternally}
            input={(comment) => targetOf(application, { action, comment })}
          >
            <Typography>
              {action === 'approve' && stage === 'extraApproval'
                ? 'It goes back to compliance, to be signed off.'
                : effect}
            </Typography>
          </ConfirmAction>
        );
      })}
      {allowedActions.includes('activate') && (
        <ConfirmAction
          tone="main"
          label="Open the account"
          title={`Approve and activate ${name}?`}
          done="The account is open"
          reason="optional"
          reasonLabel="Comment"
          endpoint={activateApplication}
          input={(comment) => ({ params: { id }, body: { comment } })}
        >
          <Typography>The client is told, and can deposit, deal and pay from now on.</Typography>
        </ConfirmAction>
      )}
    </>
  );
}
