import { Stack } from '@mui/material';

import { abaSender } from '#shared/modules/transfers/channels/aba';
import type { ReplyOf } from '#shared/contract/endpoint';
import { getDepositSettings, setDepositSettings } from '#shared/modules/transfers/deposits/contract';
import { useMay } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { CheckboxInput, MoneyField, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { WholeNumberInput } from '#console/ui/form/more-fields';
import { useEditForm } from '#console/ui/form/use-edit';
import { Columns, Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { CollectionAccounts } from '../bank-accounts/CollectionAccounts';

type Settings = ReplyOf<typeof getDepositSettings>;

const rules = setDepositSettings.body.omit({ debitSender: true });

const NO_SENDER = {
  bankAbbreviation: '',
  userName: '',
  userNumber: '',
  bsb: '',
  accountNumber: '',
  remitter: '',
  balancing: true,
  accountInHeader: false,
  finalNewline: true,
};

function Rules({ settings: { version, debitSender, ...values } }: { settings: Settings }) {
  const [form, save] = useEditForm(setDepositSettings, { version, isShared: true }, rules, values);
  const may = useMay();
  return (
    <Panel title="Rules and terms">
      <Form form={form} onSubmit={(body) => save.run({ body }, 'Saved')}>
        <Stack direction="row" spacing={1}>
          <WholeNumberInput name="depositReminderDays" label="Remind after (business days)" />
          <WholeNumberInput name="debitClearingDays" label="Debits clear in (business days)" />
          <WholeNumberInput name="dishonoursToDisable" label="Dishonours that disable" />
        </Stack>
        <Stack direction="row" spacing={1}>
          <MoneyField name="defaultEarlyRelease" label="Early release for a new mandate" currency="AUD" />
          <TextInput
            name="payIdDomain"
            label="PayID domain"
            helperText="Empty for that of the support address."
          />
        </Stack>
        <TextInput
          name="debitTermsEn"
          label="Direct debit terms, in English"
          multiline
          rows={6}
          helperText="Give clients 14 days' notice of a change. Each mandate keeps the words that were accepted."
        />
        <TextInput name="debitTermsZh" label="Direct debit terms, in Chinese" multiline rows={4} />
        <Submit command={save} disabled={!may(setDepositSettings.access)}>
          Save rules
        </Submit>
      </Form>
    </Panel>
  );
}

function Sender({ settings: { version, debitSender: sender } }: { settings: Settings }) {
  const [form, save] = useEditForm(
    setDepositSettings,
    { version, isShared: true },
    abaSender,
    sender ?? NO_SENDER,
  );
  const may = useMay();
  return (
    <Panel title="Direct Entry sender, for debit files">
      <Form form={form} onSubmit={(debitSender) => save.run({ body: { debitSender } }, 'Saved')}>
        <Stack direction="row" spacing={1}>
          <TextInput name="bankAbbreviation" label="Bank" />
          <TextInput name="userNumber" label="User number" />
        </Stack>
        <TextInput name="userName" label="User name" />
        <Stack direction="row" spacing={1}>
          <TextInput name="bsb" label="BSB" />
          <TextInput name="accountNumber" label="Account number" />
        </Stack>
        <TextInput name="remitter" label="Name on clients' statements" />
        <Stack>
          <CheckboxInput name="balancing" label="Add a balancing entry" />
          <CheckboxInput name="accountInHeader" label="Put our account in the header" />
          <CheckboxInput name="finalNewline" label="End with a line break" />
        </Stack>
        <Submit command={save} disabled={!may(setDepositSettings.access)}>
          Save sender
        </Submit>
      </Form>
    </Panel>
  );
}

export function DepositSettings() {
  return (
    <Page
      title="Deposit settings"
      subtitle="The accounts into which clients pay, and the rules for direct debit."
    >
      <CollectionAccounts />
      <WhenLoaded loaded={useQuery(getDepositSettings, {})}>
        {(settings) => (
          <Columns>
            <Rules settings={settings} />
            <Sender settings={settings} />
          </Columns>
        )}
      </WhenLoaded>
    </Page>
  );
}
