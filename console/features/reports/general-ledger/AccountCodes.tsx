import { Box, Typography } from '@mui/material';
import type { ReplyOf } from '#shared/contract/endpoint';
import { ACCOUNT_CLASSES } from '#shared/reports/chart';
import { getAccountCodes, setAccountCodes } from '#shared/reports/general-ledger';
import { wordsOf } from '#shared/text/words';
import { useQuery } from '#console/platform/hooks/use-query';
import { TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';

const FIELDS = { display: 'grid', gap: 2, gridTemplateColumns: 'repeat(auto-fill, minmax(220px, 1fr))' };

function CodesForm({ saved }: { saved: ReplyOf<typeof getAccountCodes> }) {
  const { accounts, taxRate } = saved;
  const codes = Object.fromEntries(accounts.map(({ account, code }) => [account, code]));
  const [form, save] = useEditForm(setAccountCodes, saved, setAccountCodes.body, { codes, taxRate });
  return (
    <Form form={form} onSubmit={({ codes, taxRate }) => save.run({ body: { codes, taxRate } }, 'Saved')}>
      {ACCOUNT_CLASSES.map((each) => [
        <Typography key={`${each} heading`} variant="h2">
          {wordsOf(each)}
        </Typography>,
        <Box key={each} sx={FIELDS}>
          {accounts
            .filter((row) => row.class === each)
            .map(({ account, name }) => (
              <TextInput key={account} name={`codes.${account}`} label={name} />
            ))}
        </Box>,
      ])}
      <Typography variant="h2">Xero</Typography>
      <TextInput
        name="taxRate"
        label="Tax rate"
        helperText="As Xero names it. Every line has it."
        sx={{ maxWidth: 320 }}
      />
      <Submit command={save}>Save</Submit>
    </Form>
  );
}

export function AccountCodes() {
  return (
    <Page
      title="Account codes"
      subtitle="The code of each account in your general ledger. Several can share one."
      back
    >
      <Panel>
        <WhenLoaded loaded={useQuery(getAccountCodes, {})}>
          {(saved) => <CodesForm saved={saved} />}
        </WhenLoaded>
      </Panel>
    </Page>
  );
}
