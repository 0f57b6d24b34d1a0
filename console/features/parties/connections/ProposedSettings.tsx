import { Alert, Stack } from '@mui/material';
import { decideConnection, type SettingValues } from '#shared/modules/parties/connections/integrations';
import { useMay } from '#console/platform/hooks/context';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import type { Connection, Kind } from './ConnectionForms';

export function showSetting(value: SettingValues[string] | undefined): string {
  return typeof value === 'boolean' ? (value ? 'Yes' : 'No') : String(value ?? '');
}

export function ProposedSettings({ kind, connection }: { kind: Kind; connection: Connection }) {
  const mayDecide = useMay()(decideConnection.access);
  const { id, name, settings, proposal } = connection;
  if (!proposal) return null;

  const changes = (
    <Facts>
      {kind.fields.map((field) => {
        const [was, is] = [settings, proposal.settings].map((values) => showSetting(values[field.name]));
        const secret = proposal.secrets.includes(field.name) ? 'A new secret' : 'Removed';
        const value = was === is || was === '' ? is : `${is || 'None'} (was ${was})`;
        return (
          <Fact key={field.name} label={field.label} strong={was !== is}>
            {proposal.changedSecrets.includes(field.name) ? secret : value}
          </Fact>
        );
      })}
    </Facts>
  );
  const isMine = !proposal.mayApprove;
  const decision = (approve: boolean, label: string, done: string) => (
    <ConfirmAction
      tone={approve ? 'main' : 'danger'}
      label={label}
      title={`${label} these settings for ${name}?`}
      done={done}
      endpoint={decideConnection}
      input={() => ({ params: { id }, body: { proposalId: proposal.id, approve } })}
    >
      {changes}
    </ConfirmAction>
  );
  return (
    <Alert severity="info">
      {proposal.by} has proposed settings, which a second person must approve.
      {mayDecide && (
        <Stack direction="row" spacing={1} sx={{ mt: 1 }}>
          {!isMine && decision(true, 'Approve', 'The settings are in force')}
          {isMine ? decision(false, 'Withdraw', 'Withdrawn') : decision(false, 'Reject', 'Rejected')}
        </Stack>
      )}
    </Alert>
  );
}
