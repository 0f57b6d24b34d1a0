import { Divider, MenuItem } from '@mui/material';
import { Link } from 'react-router-dom';
import {
  listMyTenants,
  switchCompany,
  switchProduct,
  switchTenant,
} from '#shared/modules/parties/sign-in/contract';
import { APP_PATHS } from '#console/platform/app-name';
import { useProfile, useServices } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useProfileRefresh } from '#console/platform/hooks/use-profile-refresh';
import { useQuery } from '#console/platform/hooks/use-query';
import { ProblemAlert } from '#console/ui/States';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useShellText } from './messages';

/** The menu's entries for a client's other companies, and for the other product. */
export function ClientSwitches({ onChosen }: { onChosen: () => void }) {
  const t = useShellText();
  const { company, companies, role } = useProfile();
  const [toCompany, toProduct, refresh] = [
    useCommand(switchCompany),
    useCommand(switchProduct),
    useProfileRefresh(),
  ];
  const other = role.category === 'company' ? 'individual' : 'enterprise';
  const follow = (reply: unknown) => (reply === undefined ? undefined : refresh().then(onChosen));

  return (
    <>
      <Divider component="li" />
      {companies
        .filter(({ id }) => id !== company?.id)
        .map(({ id, name, category }) => (
          <MenuItem key={id} onClick={() => toCompany.run({ params: { id } }).then(follow)}>
            {category === 'individual' ? t('toPersonal') : t('switchTo', { name })}
          </MenuItem>
        ))}
      {!companies.some(({ category }) => category === other) && (
        <MenuItem onClick={() => toProduct.run({ body: { category: other } }).then(follow)}>
          {t(other === 'individual' ? 'openPersonal' : 'openBusiness')}
        </MenuItem>
      )}
      {role.category === 'company' && (
        <MenuItem component={Link} to="/join-company" onClick={onChosen}>
          {t('joinCompany')}
        </MenuItem>
      )}
      <ProblemAlert problem={toCompany.problem ?? toProduct.problem} />
    </>
  );
}

/** The menu's entries for the other tenants that have given this employee a role. */
export function TenantSwitches() {
  const { tenantId } = useProfile();
  const { credentials, page } = useServices();
  const command = useCommand(switchTenant);
  const others = useAside(useQuery(listMyTenants, {}))?.filter(({ id }) => id !== tenantId);

  async function switchTo(id: string) {
    const tokens = await command.run({ body: { tenantId: id } });
    if (!tokens) return;
    credentials.forget();
    credentials.begin(tokens);
    credentials.assignTo('staff');
    page.open(`${APP_PATHS.staff}/`);
  }

  return (
    <>
      {Boolean(others?.length) && <Divider component="li" />}
      {others?.map(({ id, name }) => (
        <MenuItem key={id} onClick={() => switchTo(id)}>
          Switch to {name}
        </MenuItem>
      ))}
      <ProblemAlert problem={command.problem} />
    </>
  );
}
