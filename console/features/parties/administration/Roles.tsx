import { createRole, rolesFeed } from '#shared/modules/parties/administration/roles';
import type { RowOf } from '#shared/contract/feed';
import type { RoleCategory } from '#shared/modules/parties/identity/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { UrlTabs } from '#console/ui/UrlTabs';
import { mapLoaded } from '#console/platform/loaded';
import { FAMILIES } from './feature-names';

export type Role = RowOf<typeof rolesFeed>;

const column = columnsFor<Role>();

const COLUMNS = [
  column.name('name', 'Role'),
  column.text('description', 'Description', { flex: 4 }),
  column.text('parentName', 'Sub-role of', { flex: 2 }),
  column.number('permissions', 'Features', {
    valueGetter: ({ data }) => data?.permissions.filter((each) => each.endsWith(':read')).length,
  }),
  column.number('holders', 'People'),
  column.custom('fixed', 'Kind', ({ fixed }) => (fixed ? 'Built in' : 'Editable')),
];

function ParentInput({ category }: { category: RoleCategory }) {
  const options = mapLoaded(useRows(rolesFeed, { category }), (roles) => [
    { value: '', label: 'None' },
    ...roles.map(({ id, name }) => ({ value: id, label: name })),
  ]);
  return (
    <SelectInput
      name="parentId"
      label="Sub-role of"
      options={options}
      helperText="A sub-role starts with its parent's permissions, and can never hold more."
    />
  );
}

function Family({ category, label }: { category: RoleCategory; label: string }) {
  return (
    <>
      {useMay()(createRole.access) && (
        <div>
          <FormAction
            label="Create a role"
            title={`New ${label.toLowerCase()} role`}
            done="Created. Open it to choose its permissions."
            schema={createRole.body}
            defaults={{ category, name: '', description: '' }}
            endpoint={createRole}
            input={(body) => ({ body })}
          >
            <TextInput name="name" label="Name" autoFocus />
            <TextInput name="description" label="Description" />
            <ParentInput category={category} />
          </FormAction>
        </div>
      )}
      <FeedGrid
        name="Roles"
        feed={rolesFeed}
        filter={{ category }}
        columns={COLUMNS}
        serverSorts={['name']}
        opens="role"
        empty="No roles."
      />
    </>
  );
}

export function Roles() {
  return (
    <Page
      title="Roles"
      subtitle="Nobody can grant a permission that they lack, and no permission lifts a two-person rule."
    >
      <UrlTabs
        tabs={FAMILIES.map(([category, label]) => ({
          id: category,
          label,
          content: <Family category={category} label={label} />,
        }))}
      />
    </Page>
  );
}
