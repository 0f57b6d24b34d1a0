import { Stack, Typography } from '@mui/material';
import { collectionAccountsFeed, setCollectionAccount } from '#shared/bank-accounts/contract';
import type { RowOf } from '#shared/contract/feed';
import { useMay } from '#console/platform/hooks/context';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';

type Account = RowOf<typeof collectionAccountsFeed>;

const BLANK = {
  bankName: '',
  accountName: '',
  accountNumber: '',
  routingNumber: '',
  swiftCode: '',
  payId: '',
};

function SetAccount({ account }: { account?: Account }) {
  if (!useMay()(setCollectionAccount.access)) return null;
  return (
    <FormAction
      label={account ? 'Edit' : 'Add a currency'}
      title={`The account that collects ${account?.currencyCode ?? 'a currency'}`}
      done="Saved"
      schema={setCollectionAccount.body}
      defaults={account ?? BLANK}
      endpoint={setCollectionAccount}
      input={(body) => ({ body })}
    >
      {!account && <CurrencyInput name="currencyCode" label="Currency" />}
      <TextInput name="bankName" label="Bank" />
      <TextInput name="accountName" label="Account name" />
      <TextInput name="routingNumber" label="Bank code" />
      <TextInput name="accountNumber" label="Account number or IBAN" />
      <TextInput name="swiftCode" label="SWIFT code" />
      <TextInput
        name="payId"
        label="PayID"
        helperText="Clients see a change at once, and the settlement team is told of it."
      />
    </FormAction>
  );
}

const column = columnsFor<Account>();
const COLUMNS = [
  column.text('currencyCode', 'Currency', { sort: 'asc' }),
  column.text('bankName', 'Bank'),
  column.name('accountName', 'Account name'),
  column.text('routingNumber', 'Bank code'),
  column.text('accountNumber', 'Account number'),
  column.text('swiftCode', 'SWIFT'),
  column.text('payId', 'PayID'),
  column.actions((account) => <SetAccount account={account} />, 90),
];

export function CollectionAccounts() {
  return (
    <>
      <Stack direction="row" sx={{ alignItems: 'center', justifyContent: 'space-between' }}>
        <Typography variant="h2">Collection accounts</Typography>
        <SetAccount />
      </Stack>
      <Stack sx={{ height: 260, flexShrink: 0 }}>
        <FeedGrid
          name="Collection accounts"
          feed={collectionAccountsFeed}
          filter={{}}
          columns={COLUMNS}
          empty="Add an account before clients can deposit."
        />
      </Stack>
    </>
  );
}
