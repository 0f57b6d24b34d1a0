import { Box, Stack, Typography } from '@mui/material';
import {
  addConnection,
  connectionsFeed,
  listConnectionKinds,
  switchOffConnection,
  type ConnectionState,
} from '#shared/modules/parties/connections/integrations';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { Columns, Page, Panel } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { StatusChip, type Tone } from '#console/ui/StatusChip';
import { allLoaded } from '#console/platform/loaded';
import { AddConnection, ChangeConnection, type Connection, type Kind } from './ConnectionForms';
import { ProposedSettings, showSetting } from './ProposedSettings';

const STATES: Record<ConnectionState, { label: string; tone: Tone }> = {
  off: { label: 'Off', tone: 'ended' },
  untried: { label: 'Not yet tried', tone: 'progress' },
  working: { label: 'Working', tone: 'good' },
  failing: { label: 'Failing', tone: 'bad' },
};

function ConnectionPanel({ kind, connection }: { kind: Kind; connection: Connection }) {
  const [format, mayEdit] = [useFormat(), useMay()(addConnection.access)];
  const { id, name, state, lastSuccessTime, errors, settings, secrets } = connection;
  return (
    <Panel title={name} action={<StatusChip {...STATES[state]} />}>
      <Stack spacing={1}>
        <ProposedSettings kind={kind} connection={connection} />
        <Facts>
          <Fact label="Kind">{kind.label !== name && kind.label}</Fact>
          <Fact label="Last success">{lastSuccessTime ? format.moment(lastSuccessTime) : 'Never'}</Fact>
          {errors.map(({ message, at, count }) => (
            <Fact
              key={message}
              label={`Error, ${format.shortMoment(at)}${count > 1 ? ` (${count} times)` : ''}`}
            >
              {message}
            </Fact>
          ))}
        </Facts>
        {Object.keys(settings).length + secrets.length > 0 && (
          <Box component="details" sx={{ '& summary': { cursor: 'pointer' } }}>
            <summary>Settings</summary>
            <Facts>
              {kind.fields.map((field) => (
                <Fact key={field.name} label={field.label}>
                  {secrets.includes(field.name) ? 'Stored encrypted' : showSetting(settings[field.name])}
                </Fact>
              ))}
            </Facts>
          </Box>
        )}
        {mayEdit && kind.fields.length > 0 && (
          <Stack direction="row" spacing={1}>
            <ChangeConnection kind={kind} connection={connection} />
            {state !== 'off' && (
              <ConfirmAction
                tone="danger"
                label="Switch off"
                title={`Switch off ${name}?`}
                done="Switched off"
                endpoint={switchOffConnection}
                input={() => ({ params: { id } })}
              >
                <Typography>
                  Work that needs it will wait.
                  {kind.secondPerson && ' Switching it on again takes two people.'}
                </Typography>
              </ConfirmAction>
            )}
          </Stack>
        )}
      </Stack>
    </Panel>
  );
}

function Overview({ kinds, connections }: { kinds: readonly Kind[]; connections: readonly Connection[] }) {
  const mayEdit = useMay()(addConnection.access);
  const ofKind = ({ kind }: Kind) => connections.filter((connection) => connection.kind === kind);
  const available = kinds.filter(
    (kind) => kind.fields.length > 0 && (kind.many || ofKind(kind).length === 0),
  );
  return (
    <Columns>
      <Stack spacing={1.5}>
        {connections.length === 0 && <Empty>No outside system is connected.</Empty>}
        {kinds.flatMap((kind) =>
          ofKind(kind).map((connection) => (
            <ConnectionPanel key={connection.id} kind={kind} connection={connection} />
          )),
        )}
      </Stack>
      <Stack spacing={1.5}>
        {available.map((kind) => (
          <Panel key={kind.kind} title={kind.label} action={mayEdit && <AddConnection kind={kind} />}>
            <Typography variant="body2" color="textSecondary">
              {kind.description}
            </Typography>
          </Panel>
        ))}
      </Stack>
    </Columns>
  );
}

export function Integrations() {
  const kinds = useQuery(listConnectionKinds, {});
  const connections = useRows(connectionsFeed, { sort: 'creationTime' });
  return (
    <Page title="Integrations" subtitle="The outside systems that this tenant works with.">
      <WhenLoaded loaded={allLoaded(kinds, connections)}>
        {([known, rows]) => <Overview kinds={known} connections={rows} />}
      </WhenLoaded>
    </Page>
  );
}
