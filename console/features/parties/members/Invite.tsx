import { Alert, Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import { useId, useState } from 'react';
import { useWatch } from 'react-hook-form';
import type { ReplyOf } from '#shared/contract/endpoint';
import { emailAddress } from '#shared/modules/parties/identity/contract';
import { checkInvitee, createActivationCode, invite } from '#shared/modules/parties/members/contract';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Fact, Facts } from '#console/ui/Facts';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { useUiText } from '#console/ui/messages';
import { ProblemAlert } from '#console/ui/States';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useMemberText } from './messages';
import { RoleInput } from './roles';

const schema = invite.body.pick({ email: true, roleId: true });

/** Says where the address stands, once the user has left the input. */
function InviteeInput({ companyId }: { companyId: string }) {
  const t = useMemberText();
  const email = emailAddress.safeParse(useWatch<Record<string, string>>({ name: 'email' })).data;
  const [left, setLeft] = useState<string>();
  const standing = useAside(
    useQuery(checkInvitee, email && email === left ? { body: { companyId, email } } : null),
  )?.standing;
  return (
    <>
      <div onBlur={() => setLeft(email)}>
        <TextInput name="email" label={t('email')} type="email" autoFocus />
      </div>
      {standing && (
        <Alert severity={standing.startsWith('already') ? 'warning' : 'info'}>{t(standing)}</Alert>
      )}
    </>
  );
}

export function InviteMember({
  companyId,
  category,
}: {
  companyId: string;
  category: 'company' | 'individual';
}) {
  const t = useMemberText();
  return (
    <FormAction
      label={t('invite')}
      title={t('invite')}
      submitLabel={t('sendInvitation')}
      done={t('invitationSent')}
      schema={schema}
      defaults={{ email: '' }}
      endpoint={invite}
      input={(values) => ({ body: { ...values, companyId } })}
    >
      <InviteeInput companyId={companyId} />
      <RoleInput category={category} />
    </FormAction>
  );
}

export function MakeActivationCode({ companyId }: { companyId: string }) {
  const [t, ui, format, titleId] = [useMemberText(), useUiText(), useFormat(), useId()];
  const command = useCommand(createActivationCode);
  const [made, setMade] = useState<ReplyOf<typeof createActivationCode>>();

  function close() {
    setMade(undefined);
    command.reset();
  }

  return (
    <>
      <Button
        variant="outlined"
        loading={command.pending}
        onClick={async () => setMade(await command.run({ body: { companyId } }))}
      >
        {t('makeCode')}
      </Button>
      {(made ?? command.problem) && (
        <Dialog open onClose={close} fullWidth maxWidth="xs" aria-labelledby={titleId}>
          <DialogTitle id={titleId}>{t('code')}</DialogTitle>
          <DialogContent>
            <ProblemAlert problem={command.problem} />
            {made && <Typography>{t('codeHint', { until: format.moment(made.expiryTime) })}</Typography>}
            <Facts>
              <Fact label={t('code')} strong copyable>
                {made?.code}
              </Fact>
            </Facts>
          </DialogContent>
          <DialogActions>
            <Button onClick={close}>{ui('close')}</Button>
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}
