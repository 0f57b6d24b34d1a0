import { Alert, Button, Typography } from '@mui/material';
import { useState } from 'react';
import { FEATURES_OF } from '#shared/access/families';
import {
  describeRole,
  removeRole,
  rolesFeed,
  setRoleFeatures,
} from '#shared/modules/parties/administration/roles';
import { useProfile } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { TextInput } from '#console/ui/form/fields';
import { StaleNotice } from '#console/ui/form/Form';
import { FormAction } from '#console/ui/FormAction';
import { Page } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { describePermissions } from './feature-names';
import { PermissionMatrix } from './PermissionMatrix';
import type { Role } from './Roles';
import { doneOrWaiting } from './second-person';

const describeDifference = (these: readonly string[], those: readonly string[]) =>
  describePermissions(these.filter((each) => !those.includes(each))).join('; ');

function RoleInFamily({ role }: { role: Role }) {
  return (
    <WhenLoaded loaded={useRows(rolesFeed, { category: role.category })}>
      {(family) => <Editor role={role} family={family} />}
    </WhenLoaded>
  );
}

function Editor({ role, family }: { role: Role; family: readonly Role[] }) {
  const { id, name, description, category, permissions, holders, version, allowedActions } = role;
  const own = useProfile().permissions;

  const parent = family.find((each) => each.id === role.parentId);
  const subRoles = family
    .filter((each) => each.parentId === id)
    .map((each) => each.name)
    .join(', ');
  // What is ticked, with the version at the first tick.
  const [draft, setDraft] = useState<{ held: typeof permissions; version: number }>();
  const held = draft?.held ?? permissions;
  const [gains, losses] = [describeDifference(held, permissions), describeDifference(permissions, held)];
  const readVersion = draft && (gains || losses) ? draft.version : version;
  const discard = () => setDraft(undefined);
  const [params, mayEdit] = [{ id }, allowedActions.includes('edit')];
  const isInReach = (permission: string) =>
    mayEdit &&
    (category !== 'internal' || own.includes(permission)) &&
    (parent?.permissions.includes(permission) ?? true);

  const actions =
    gains || losses ? (
      <>
        <Button onClick={discard}>Discard</Button>
        {readVersion === version && (
          <ConfirmAction
            label="Save permissions"
            title={`Change what ${name} can do`}
            done={doneOrWaiting('Saved')}
            tone="main"
            endpoint={setRoleFeatures}
            input={() => ({ params, body: { permissions: held, expectedVersion: readVersion } })}
            onDone={discard}
          >
            <Facts>
              <Fact label="Gains">{gains}</Fact>
              <Fact label="Loses">{losses}</Fact>
              <Fact label="Sub-roles that lose it too">{losses && subRoles}</Fact>
              <Fact label="People affected">{String(holders)}</Fact>
            </Facts>
          </ConfirmAction>
        )}
      </>
    ) : (
      <>
        {mayEdit && (
          <FormAction
            label="Rename"
            title={name}
            done="Saved"
            schema={describeRole.body}
            defaults={{ name, description }}
            endpoint={describeRole}
            input={(body) => targetOf(role, body)}
          >
            <TextInput name="name" label="Name" />
            <TextInput name="description" label="Description" />
          </FormAction>
        )}
        {allowedActions.includes('remove') && (
          <ConfirmAction
            label="Remove"
            title={`Remove ${name}`}
            done="Removed"
            tone="danger"
            endpoint={removeRole}
            input={() => ({ params })}
          >
            <Typography>A role can be removed once nobody holds it and it has no sub-roles.</Typography>
          </ConfirmAction>
        )}
      </>
    );

  const facts = [
    description,
    `${holders} ${holders === 1 ? 'person' : 'people'}`,
    parent && `Sub-role of ${parent.name}`,
    subRoles && `Sub-roles: ${subRoles}`,
  ];
  return (
    <Page back title={name} subtitle={facts.filter(Boolean).join(' · ')} actions={actions}>
      {!mayEdit && (
        <Alert severity="info">
          {role.fixed
            ? 'This role is built in, so that nobody can be locked out. Create a sub-role to offer less.'
            : 'You can change a role only if it is not your own, and you hold all that it does.'}
        </Alert>
      )}
      {readVersion !== version && <StaleNotice loadLatest={discard} replacesTyping />}
      <PermissionMatrix
        features={FEATURES_OF[category]}
        held={held}
        isInReach={isInReach}
        onChange={(ticked) => setDraft({ held: ticked, version: readVersion })}
      />
    </Page>
  );
}

export function RoleDetail() {
  return <LiveRecord feed={rolesFeed}>{(role) => <RoleInFamily key={role.id} role={role} />}</LiveRecord>;
}
