import { useWatch } from 'react-hook-form';
import { listGrantableRoles } from '#shared/modules/parties/administration/roles';
import type { RoleCategory } from '#shared/modules/parties/identity/contract';
import { say, type Text } from '#shared/text/language';
import { useQuery } from '#console/platform/hooks/use-query';
import { useLanguage } from '#console/platform/text';
import { SelectInput } from '#console/ui/form/fields';
import { mapLoaded } from '#console/platform/loaded';
import { useMemberText } from './messages';

/** The standard roles' names and descriptions in Chinese. A tenant's own roles read as it wrote them. */
const STANDARD: readonly Text[] = [
  ['Admin', '管理员'],
  ['Operator', '操作员'],
  ['Viewer', '查看者'],
  ['Individual', '个人用户'],
  ['Does everything, approves, and manages members', '拥有全部权限，可审批并管理成员'],
  ['Converts and pays within their limits', '可在限额内换汇和付款'],
  ['Sees balances and history, and changes nothing', '仅可查看余额和记录'],
];

export function useRoleWords(): (english: string) => string {
  const language = useLanguage();
  return (english) => {
    const text = STANDARD.find(([each]) => each === english);
    return text ? say(text, language) : english;
  };
}

/** Offers the roles that the user may give, and says what the chosen one allows. */
export function RoleInput({ category }: { category: RoleCategory }) {
  const [t, words] = [useMemberText(), useRoleWords()];
  const roles = useQuery(listGrantableRoles, { query: { category } });
  const chosen = useWatch<Record<string, string>>({ name: 'roleId' });
  return (
    <SelectInput
      name="roleId"
      label={t('role')}
      options={mapLoaded(roles, (all) => all.map(({ id, name }) => ({ value: id, label: words(name) })))}
      helperText={words(
        (roles.state === 'ready' && roles.value.find(({ id }) => id === chosen)?.description) || ' ',
      )}
    />
  );
}
