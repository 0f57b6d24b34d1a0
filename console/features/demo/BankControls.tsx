import { Box, Button, Stack, Typography } from '@mui/material';
import { virtualAccountsFeed } from '#shared/modules/transfers/bank-accounts/contract';
import type { ReplyOf } from '#shared/contract/endpoint';
import {
  issueStatement,
  makeMoneyArrive,
  returnBankPayment,
  setBankMode,
  type BankMode,
  type getSandbox,
} from '#shared/demo/contract';
import { depositsFeed } from '#shared/modules/transfers/deposits/contract';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { MoneyField, SelectInput, TextInput } from '#console/ui/form/fields';
import { CommandFeedback, Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { Panel } from '#console/ui/Page';
import { Empty } from '#console/ui/States';
import { useAside } from '#console/platform/hooks/use-loaded';
import { mapLoaded } from '#console/platform/loaded';
import { ModeControl } from './ModeControl';

const MODES: Record<BankMode, string> = {
  complete: 'Pay them',
  fail: 'Accept them, then fail them',
  return: 'Pay them, then return them',
  loseReply: 'Pay them, but lose the reply',
};

export function BankModeControl({ initialMode }: { initialMode: BankMode }) {
  const setMode = useCommand(setBankMode);
  return (
    <ModeControl
      title="What the bank does with the next payments"
      modes={MODES}
      initialMode={initialMode}
      command={setMode}
      onChoose={(mode) => setMode.run({ body: { mode } }, 'The sandbox bank has its orders')}
    />
  );
}

const COLLECTION = { value: '', label: 'The collection account' };

export function IncomingMoney() {
  const arrive = useCommand(makeMoneyArrive);
  const form = useContractForm(makeMoneyArrive.body, {
    currencyCode: useTenant().baseCurrencyCode,
    amount: '',
    payerName: '',
    reference: '',
  });
  const announced = useAside(
    useRows(
      depositsFeed,
      useMay()(depositsFeed.access)
        ? { status: ['pendingFund'], method: ['wireTransfer', 'rtgsTransfer', 'payId'], limit: 3 }
        : null,
    ),
  );
  const named = useRows(
    virtualAccountsFeed,
    useMay()(virtualAccountsFeed.access) ? { status: ['active'], limit: 20 } : null,
  );
  const addresses = mapLoaded(named, (accounts) => [
    COLLECTION,
    ...accounts.flatMap(({ holderName, details }) =>
      [details?.accountNumber, details?.payId].flatMap((value) =>
        value ? [{ value, label: `${value} (${holderName})` }] : [],
      ),
    ),
  ]);
  return (
    <Panel title="Make money arrive">
      <Form form={form} onSubmit={(body) => arrive.run({ body }, 'The sandbox bank is reporting it')}>
        {announced && announced.length > 0 && (
          <Stack sx={{ alignItems: 'flex-start' }}>
            {announced.map(({ id, referenceNo, currencyCode, amount, companyName }) => (
              <Button
                key={id}
                onClick={() =>
                  form.reset({ currencyCode, amount, payerName: companyName, reference: referenceNo })
                }
              >
                Fill in {referenceNo} ({showMoney(amount, currencyCode)})
              </Button>
            ))}
          </Stack>
        )}
        <Stack direction="row" spacing={1}>
          <CurrencyInput name="currencyCode" label="Currency" sx={{ minWidth: 130 }} />
          <MoneyField name="amount" label="Amount" />
        </Stack>
        <TextInput name="payerName" label="Payer" />
        <Stack direction="row" spacing={1}>
          <TextInput name="payerBankCode" label="From bank code" />
          <TextInput name="payerAccountNumber" label="From account" />
        </Stack>
        <SelectInput
          name="creditedTo"
          label="Sent to"
          options={addresses.state === 'unasked' ? [COLLECTION] : addresses}
        />
        <TextInput
          name="reference"
          label="Reference"
          helperText="A deposit's or a client's reference. Without one, or a named account, it goes to suspense."
        />
        <Submit command={arrive}>Report it</Submit>
      </Form>
    </Panel>
  );
}

export function BankPayments({ payments }: { payments: ReplyOf<typeof getSandbox>['bankPayments'] }) {
  const [giveBack, issue] = [useCommand(returnBankPayment), useCommand(issueStatement)];
  const issueNow = (
    <Button loading={issue.pending} onClick={() => issue.run({}, 'It will be collected shortly')}>
      Issue a statement
    </Button>
  );
  return (
    <Panel title="Payments that the bank has received" action={issueNow}>
      <CommandFeedback command={issue} />
      <CommandFeedback command={giveBack} />
      {payments.length === 0 && <Empty>None yet.</Empty>}
      <Box sx={{ maxHeight: 380, overflowY: 'auto' }}>
        {payments.map(({ reference, beneficiaryName, amount, currencyCode, outcome }) => (
          <Stack
            key={reference}
            direction="row"
            sx={{ alignItems: 'center', gap: 1.5, py: 0.5, pr: 1, borderTop: 1, borderColor: 'divider' }}
          >
            <Typography variant="body2" color="textSecondary" sx={{ width: 128, flexShrink: 0 }}>
              {reference}
            </Typography>
            <Typography variant="body2" noWrap sx={{ flex: 1 }}>
              {beneficiaryName}
            </Typography>
            <Typography variant="body2">{showMoney(amount, currencyCode)}</Typography>
            <Button
              disabled={outcome !== 'completed'}
              onClick={() => giveBack.run({ body: { reference } }, `${reference} is being returned`)}
              sx={{ width: 80 }}
            >
              {{ completed: 'Return it', failed: 'Failed' }[outcome] ?? 'Returned'}
            </Button>
          </Stack>
        ))}
      </Box>
    </Panel>
  );
}
