import { Typography } from '@mui/material';
import { z } from 'zod';
import {
  addConnection,
  changeConnection,
  type connectionsFeed,
  type listConnectionKinds,
  type SettingField,
  type SettingValues,
} from '#shared/modules/parties/connections/integrations';
import type { ReplyOf } from '#shared/contract/endpoint';
import type { RowOf } from '#shared/contract/feed';
import { targetOf } from '#console/ui/ConfirmAction';
import { CheckboxInput, TextInput } from '#console/ui/form/fields';
import { WholeNumberInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';

export type Kind = ReplyOf<typeof listConnectionKinds>[number];
export type Connection = RowOf<typeof connectionsFeed>;

const entered = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).nullish());
const schema = z.object({ name: addConnection.body.shape.name, settings: entered });

/** A secret left empty keeps the stored one. */
function settingsOf({ fields }: Kind, values: z.output<typeof entered>): SettingValues {
  const given = fields.filter(({ name, secret }) => !secret || values[name]);
  return Object.fromEntries(given.map(({ name }) => [name, values[name] ?? '']));
}

function SettingInput({ field, isStored }: { field: SettingField; isStored: boolean }) {
  const props = {
    name: `settings.${field.name}`,
    label: field.label,
    helperText: isStored ? 'Stored. Leave it empty to keep it' : field.hint,
  };
  if (field.type === 'boolean') return <CheckboxInput name={props.name} label={props.label} />;
  if (field.type === 'number') return <WholeNumberInput {...props} />;
  if (field.type === 'lines')
    return <TextInput {...props} multiline minRows={2} maxRows={5} spellCheck={false} autoComplete="off" />;
  return (
    <TextInput
      {...props}
      type={field.secret ? 'password' : 'text'}
      autoComplete={field.secret ? 'new-password' : 'off'}
    />
  );
}

function SettingInputs({ kind, stored }: { kind: Kind; stored: readonly string[] }) {
  return (
    <>
      {kind.fields.map((field) => (
        <SettingInput key={field.name} field={field} isStored={stored.includes(field.name)} />
      ))}
      {kind.secondPerson && (
        <Typography variant="body2" color="textSecondary">
          These settings take effect once a second person approves them.
        </Typography>
      )}
    </>
  );
}

const doneOf = (kind: Kind) => (kind.secondPerson ? 'Saved. A second person must approve it' : 'Saved');

export function AddConnection({ kind }: { kind: Kind }) {
  return (
    <FormAction
      label="Set up"
      title={kind.label}
      done={doneOf(kind)}
      schema={schema}
      defaults={{
        name: kind.many ? '' : kind.label,
        settings: Object.fromEntries(kind.fields.map(({ name, initial }) => [name, initial])),
      }}
      endpoint={addConnection}
      input={({ name, settings }) => ({
        body: { kind: kind.kind, name, settings: settingsOf(kind, settings) },
      })}
    >
      {kind.many && <TextInput name="name" label="Name" />}
      <SettingInputs kind={kind} stored={[]} />
    </FormAction>
  );
}

export function ChangeConnection({ kind, connection }: { kind: Kind; connection: Connection }) {
  const { name, state, proposal } = connection;
  const { settings, secrets } =
    Object.keys(connection.settings).length === 0 && proposal ? proposal : connection;
  return (
    <FormAction
      label={state === 'off' && !proposal ? 'Switch on' : 'Change'}
      title={name}
      done={doneOf(kind)}
      schema={schema}
      defaults={{ name, settings }}
      endpoint={changeConnection}
      input={(values) => targetOf(connection, { settings: settingsOf(kind, values.settings) })}
    >
      <SettingInputs kind={kind} stored={secrets} />
    </FormAction>
  );
}
