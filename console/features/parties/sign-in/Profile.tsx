import { Button } from '@mui/material';
import { Link } from 'react-router-dom';
import { z } from 'zod';
import { getProfile, personName, updateProfile } from '#shared/modules/parties/identity/contract';
import { useProfile } from '#console/platform/hooks/context';
import { useProfileRefresh } from '#console/platform/hooks/use-profile-refresh';
import { useQuery } from '#console/platform/hooks/use-query';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { Panel } from '#console/ui/Page';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useIdentityText } from '../identity/messages';
import { useAccountText } from './messages';
import { SettingRow, SettingsPage } from './SettingsPage';

const named = z.object({ name: personName });

export function Profile() {
  const [t, words, refresh] = [useAccountText(), useIdentityText(), useProfileRefresh()];
  const profile = useProfile();
  const latest = useAside(useQuery(getProfile, {}));
  const { name, username, email, phone, isVisitor, version } = latest ?? profile;
  const linkTo = (page: string, label: string, what: string) =>
    !isVisitor && (
      <Button
        variant="outlined"
        component={Link}
        to={`/account-setting/${page}`}
        aria-label={`${label}: ${what}`}
      >
        {label}
      </Button>
    );

  return (
    <SettingsPage tab="profile">
      <Panel>
        <SettingRow label={t('fullName')} value={name}>
          <FormAction
            label={t('change')}
            title={t('fullName')}
            done={t('saved')}
            schema={named}
            defaults={{ name }}
            endpoint={updateProfile}
            input={(body) => ({ body: { ...body, expectedVersion: version } })}
            onDone={() => void refresh()}
          >
            <TextInput name="name" label={t('fullName')} autoFocus />
          </FormAction>
        </SettingRow>
        <SettingRow label={words('username')} value={username} />
        <SettingRow label={t('email')} value={email}>
          {linkTo('change-email', t('change'), t('email'))}
        </SettingRow>
        <SettingRow label={t('phone')} value={phone ?? t('none')}>
          {linkTo('change-phone', t(phone ? 'change' : 'add'), t('phone'))}
        </SettingRow>
      </Panel>
    </SettingsPage>
  );
}
