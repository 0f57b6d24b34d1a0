import { useDispatch } from 'react-redux';
import type { BodyOf } from '#shared/contract/endpoint';
import { getProfile, updateProfile, type Profile } from '#shared/modules/parties/identity/contract';
import { useProfile } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { preferencesChanged } from '#console/platform/state/display';
import { profileChanged } from '#console/platform/state/session';
import { useLanguage } from '#console/platform/text';
import { SelectInput } from '#console/ui/form/fields';
import { PickerInput } from '#console/ui/form/PickerInput';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { useUiText } from '#console/ui/messages';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { MailPreferences } from '../notifications/MailPreferences';
import { useAccountText } from './messages';
import { SettingsPage } from './SettingsPage';

const LANGUAGES = [
  { value: 'en-AU', label: 'English' },
  { value: 'zh-CN', label: '简体中文' },
];

function Region({ profile: { timeZone, role, version } }: { profile: Profile }) {
  const [t, ui, dispatch, language] = [useAccountText(), useUiText(), useDispatch(), useLanguage()];
  const [form, command] = useEditForm(updateProfile, { version, isShared: true }, updateProfile.body, {
    language: role.isCustomer ? language : undefined,
    timeZone,
  });

  const zones = [...new Set([...Intl.supportedValuesOf('timeZone'), timeZone])].map((value) => ({
    value,
    label: value.replaceAll('_', ' '),
  }));

  async function save(body: BodyOf<typeof updateProfile>) {
    const profile = await command.run({ body }, t('saved'));
    if (!profile) return;
    dispatch(profileChanged(profile));
    dispatch(preferencesChanged({ language: profile.language }));
  }

  return (
    <Form form={form} onSubmit={save}>
      {role.isCustomer && <SelectInput name="language" label={t('language')} options={LANGUAGES} />}
      <PickerInput name="timeZone" label={t('timeZone')} options={zones} />
      <Submit command={command}>{ui('save')}</Submit>
    </Form>
  );
}

export function Preferences() {
  const [t, { role }] = [useAccountText(), useProfile()];
  return (
    <SettingsPage tab="preference">
      <Panel title={t(role.isCustomer ? 'region' : 'timeZone')}>
        <WhenLoaded loaded={useQuery(getProfile, {})} rows={3}>
          {(profile) => <Region profile={profile} />}
        </WhenLoaded>
      </Panel>
      <MailPreferences />
    </SettingsPage>
  );
}
