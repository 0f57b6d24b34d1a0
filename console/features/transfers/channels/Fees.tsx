import { Typography } from '@mui/material';
import {
  paymentTermsFeed,
  setCompanyFees,
  setDefaultFees,
} from '#shared/modules/transfers/channels/contract';
import type { InputOf, BodyOf } from '#shared/contract/endpoint';
import type { RowOf } from '#shared/contract/feed';
import type { FeeRule } from '#shared/modules/transfers/payments/fees';
import { useMay } from '#console/platform/hooks/context';
import type { CommandStatus } from '#console/platform/hooks/use-command';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { LiveRecord } from '#console/ui/DetailLayout';
import { FilterBar } from '#console/ui/FilterBar';
import { useCurrencyOptions } from '#console/ui/form/CurrencyInput';
import { TextInput } from '#console/ui/form/fields';
import { PickerInput } from '#console/ui/form/PickerInput';
import { Form, Submit } from '#console/ui/form/Form';
import { NullableInput } from '#console/ui/form/more-fields';
import { RowsInput } from '#console/ui/form/RowsInput';
import type { ContractForm } from '#console/ui/form/use-contract-form';
import { useEditForm } from '#console/ui/form/use-edit';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page, Panel } from '#console/ui/Page';
import { UrlTabs } from '#console/ui/UrlTabs';
import { PaymentRules, type Rules } from './PaymentRules';

function FeeForm({
  form,
  command,
  save,
}: {
  form: ContractForm<InputOf<typeof setDefaultFees>['body'], BodyOf<typeof setDefaultFees>>;
  command: CommandStatus;
  save: (body: { fees: FeeRule[] }) => unknown;
}) {
  const currencies = useCurrencyOptions();
  return (
    <Panel>
      <Form form={form} onSubmit={save}>
        <Typography color="textSecondary">
          Amounts are in the payment's own currency. With SHA the beneficiary bears other banks' charges, and
          with OUR the payer does. Refunds carry no fee.
        </Typography>
        <RowsInput name="fees" addLabel="Add a currency" blank={{ sha: '0', our: '0' }}>
          {(row) => (
            <>
              <PickerInput name={`${row}.currencyCode`} label="Currency" options={currencies} />
              <TextInput name={`${row}.sha`} label="SHA fee" />
              <TextInput name={`${row}.our`} label="OUR fee" />
              <NullableInput name={`${row}.reducedFrom`} label="Reduced from" />
              <NullableInput name={`${row}.reducedSha`} label="Reduced SHA" />
              <NullableInput name={`${row}.reducedOur`} label="Reduced OUR" />
              <NullableInput name={`${row}.freeFrom`} label="Free from" />
            </>
          )}
        </RowsInput>
        <Submit command={command} disabled={!useMay()(setDefaultFees.access)}>
          Save the fees
        </Submit>
      </Form>
    </Panel>
  );
}

function StandardFees({ rules: { paymentFees: fees, versions } }: { rules: Rules }) {
  const [form, save] = useEditForm(setDefaultFees, { version: versions.paymentFees }, setDefaultFees.body, {
    fees,
  });
  return <FeeForm form={form} command={save} save={(body) => save.run({ body }, 'Fees saved')} />;
}

function OwnFees({ terms: { id, fees, versions } }: { terms: RowOf<typeof paymentTermsFeed> }) {
  const [form, save] = useEditForm(setCompanyFees, { version: versions.fees }, setCompanyFees.body, { fees });
  return (
    <FeeForm form={form} command={save} save={(body) => save.run({ params: { id }, body }, 'Fees saved')} />
  );
}

const column = columnsFor<RowOf<typeof paymentTermsFeed>>();
const COLUMNS = [
  column.name('name', 'Client'),
  column.reference('referenceNo'),
  column.custom(
    'fees',
    'Own fees in',
    ({ fees }) => fees.map((fee) => fee.currencyCode).join(', ') || 'None',
    { flex: 2, sortable: false },
  ),
];

export function Fees() {
  const url = useUrlFilter();
  const standard = <PaymentRules>{(rules) => <StandardFees rules={rules} />}</PaymentRules>;
  const byClient = (
    <>
      <FilterBar url={url} />
      <FeedGrid
        name="Clients' fees"
        feed={paymentTermsFeed}
        filter={{ search: url.filter.search }}
        columns={COLUMNS}
        serverSorts={['name']}
        opens="companyFees"
        empty="No clients to show."
      />
    </>
  );
  return (
    <Page title="Payment fees" subtitle="A currency with no row has no fee.">
      <UrlTabs
        tabs={[
          { label: 'Standard', content: standard },
          { label: 'By client', content: byClient },
        ]}
      />
    </Page>
  );
}

export function CompanyFees() {
  return (
    <LiveRecord feed={paymentTermsFeed}>
      {(terms) => (
        <Page
          back
          title={terms.name}
          subtitle="Its own payment fees. Other currencies keep the standard ones."
        >
          <OwnFees key={terms.id} terms={terms} />
        </Page>
      )}
    </LiveRecord>
  );
}
