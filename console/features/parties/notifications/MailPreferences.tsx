import { Typography } from '@mui/material';
import type { ReplyOf } from '#shared/contract/endpoint';
import {
  getMailPreferences,
  MAIL_CHOICES,
  mailPreferences,
  setMailPreferences,
} from '#shared/modules/parties/notifications/contract';
import { useServices } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { SelectInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { useNotificationText } from './messages';

function ChoicesForm({ choices }: { choices: ReplyOf<typeof getMailPreferences> }) {
  const t = useNotificationText();
  const [form, save] = useEditForm(setMailPreferences, choices, mailPreferences, choices);
  const isIndividual = useServices().app === 'individual';
  const topics = mailPreferences.keyof().options.filter((topic) => !isIndividual || topic !== 'orders');
  const options = MAIL_CHOICES.map((value) => ({ value, label: t(`choice.${value}`) }));
  return (
    <Form form={form} onSubmit={(body) => save.run({ body }, t('saved'))}>
      <Typography variant="body2" color="textSecondary">
        {t('byMailHint')}
      </Typography>
      {topics.map((topic) => (
        <SelectInput key={topic} name={topic} label={t(`topic.${topic}`)} options={options} />
      ))}
      <Submit command={save}>{t('saveChoices')}</Submit>
    </Form>
  );
}

export function MailPreferences() {
  return (
    <Panel title={useNotificationText()('byMail')}>
      <WhenLoaded loaded={useQuery(getMailPreferences, {})}>
        {(choices) => <ChoicesForm choices={choices} />}
      </WhenLoaded>
    </Panel>
  );
}
