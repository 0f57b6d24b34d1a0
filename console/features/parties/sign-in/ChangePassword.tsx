import { useNavigate } from 'react-router-dom';
import { changePassword } from '#shared/modules/parties/sign-in/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import { password } from '#shared/modules/parties/identity/contract';
import { useCommand } from '#console/platform/hooks/use-command';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { newPasswordForm, NewPasswordInputs, NO_NEW_PASSWORD } from '../identity/NewPasswordInputs';
import { Proceed } from '../identity/PublicPage';
import { CurrentPasswordInput } from './CodeForm';
import { useAccountText } from './messages';
import { TaskPage } from './SettingsPage';

const schema = newPasswordForm.safeExtend({ password });

export function ChangePassword() {
  const [t, navigate] = [useAccountText(), useNavigate()];
  const form = useContractForm(schema, { password: '', ...NO_NEW_PASSWORD });
  const command = useCommand(changePassword);

  async function submit(values: BodyOf<typeof changePassword>) {
    const body = { password: values.password, newPassword: values.newPassword };
    if ((await command.run({ body }, t('passwordChanged'))) === null)
      await navigate('/account-setting/security');
  }

  return (
    <TaskPage back title={t('changePassword')}>
      <Form form={form} onSubmit={submit}>
        <CurrentPasswordInput autoFocus />
        <NewPasswordInputs />
        <Proceed command={command}>{t('changePassword')}</Proceed>
      </Form>
    </TaskPage>
  );
}
