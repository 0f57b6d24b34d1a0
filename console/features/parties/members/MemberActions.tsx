import { Typography } from '@mui/material';
import { z } from 'zod';
import type { RowOf } from '#shared/contract/feed';
import { id as recordId } from '#shared/contract/fields';
import * as calls from '#shared/modules/parties/members/contract';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { SelectInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { doneOrWaiting } from '../administration/second-person';
import { useMemberText } from './messages';
import { RoleInput } from './roles';

export type Member = RowOf<typeof calls.membersFeed>;

const withRole = z.object({ roleId: recordId });
const withTitle = withRole.extend({ jobTitle: z.enum(calls.JOB_TITLES).optional() });
const TONES: Record<calls.MemberStatus, Tone> = {
  pending: 'attention',
  active: 'good',
  inactive: 'ended',
  removed: 'ended',
};

export function MemberStatus({ status }: Pick<Member, 'status'>) {
  return <StatusChip tone={TONES[status]} label={useMemberText()(status)} />;
}

export function MemberActions({ member }: { member: Member }) {
  const t = useMemberText();
  const {
    id,
    name,
    email,
    companyName: company,
    status,
    roleId,
    jobTitle,
    category,
    allowedActions,
  } = member;
  const [params, common] = [{ id }, { title: name, done: t('saved') }];
  const orWaiting = { ...common, done: doneOrWaiting(common.done) };
  const allows = (action: Member['allowedActions'][number]) => allowedActions.includes(action);
  const roleInput = <RoleInput category={category === 'individual' ? category : 'company'} />;

  return (
    <>
      {allows('admit') && (
        <FormAction
          {...orWaiting}
          label={t('admit')}
          schema={withRole}
          defaults={{}}
          endpoint={calls.activateMember}
          input={(body) => ({ params, body })}
        >
          <Typography>{email}</Typography>
          {roleInput}
        </FormAction>
      )}
      {allows('change') && (
        <FormAction
          {...orWaiting}
          label={t('change')}
          schema={withTitle}
          defaults={{ roleId: roleId ?? undefined, jobTitle: jobTitle ?? undefined }}
          endpoint={calls.changeMember}
          input={(values) => targetOf(member, { ...values, jobTitle: values.jobTitle ?? null })}
        >
          {roleInput}
          <SelectInput
            name="jobTitle"
            label={t('jobTitle')}
            options={[
              { value: '', label: t('noTitle') },
              ...calls.JOB_TITLES.map((value) => ({ value, label: t(value) })),
            ]}
          />
        </FormAction>
      )}
      {allows('activate') && (
        <ConfirmAction
          {...orWaiting}
          label={t('activate')}
          endpoint={calls.activateMember}
          input={() => ({ params, body: {} })}
        >
          <Typography>{t('activateHint', { name })}</Typography>
        </ConfirmAction>
      )}
      {allows('inactivate') && (
        <ConfirmAction
          {...common}
          label={t('inactivate')}
          endpoint={calls.inactivateMember}
          input={() => ({ params })}
        >
          <Typography>{t('inactivateHint', { name })}</Typography>
        </ConfirmAction>
      )}
      {allows('remove') && (
        <ConfirmAction
          {...common}
          label={t(status === 'pending' ? 'decline' : 'remove')}
          tone="danger"
          endpoint={calls.removeMember}
          input={() => ({ params })}
        >
          <Typography>{t('removeHint', { name, company })}</Typography>
        </ConfirmAction>
      )}
    </>
  );
}
