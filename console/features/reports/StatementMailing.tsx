import { Typography } from '@mui/material';
import type { ReplyOf } from '#shared/contract/endpoint';
import {
  DELIVERIES,
  getStatementMailing,
  setStatementMailing,
  statementMailing,
} from '#shared/reports/statement';
import { useQuery } from '#console/platform/hooks/use-query';
import { defineText } from '#console/platform/text';
import { SelectInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';

const useText = defineText('statementMailing', {
  title: ['Monthly statement by e-mail', '每月对账单邮件'],
  hint: [
    'It goes to your own address on the first of each month, in your language. Anyone who can read your mail can open an attached PDF.',
    '每月 1 日以您的语言发送至您本人的邮箱。能查看您邮件的人都可以打开 PDF 附件。',
  ],
  delivery: ['Send me', '发送方式'],
  none: ['Nothing', '不发送'],
  link: ['A link to it', '发送链接'],
  attached: ['The PDF, attached', '发送 PDF 附件'],
  save: ['Save', '保存'],
  saved: ['Saved', '已保存'],
});

function MailingForm({ mailing }: { mailing: ReplyOf<typeof getStatementMailing> }) {
  const t = useText();
  const [form, save] = useEditForm(setStatementMailing, mailing, statementMailing, mailing);
  return (
    <Form form={form} onSubmit={(body) => save.run({ body }, t('saved'))}>
      <Typography variant="body2" color="textSecondary">
        {t('hint')}
      </Typography>
      <SelectInput
        name="delivery"
        label={t('delivery')}
        options={DELIVERIES.map((value) => ({ value, label: t(value) }))}
      />
      <Submit command={save}>{t('save')}</Submit>
    </Form>
  );
}

export function StatementMailing() {
  return (
    <Panel title={useText()('title')} sx={{ maxWidth: 560 }}>
      <WhenLoaded loaded={useQuery(getStatementMailing, {})}>
        {(mailing) => <MailingForm mailing={mailing} />}
      </WhenLoaded>
    </Panel>
  );
}
