import { Stack } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import * as contract from '#shared/modules/services/derivative-reports/contract';
import { UPI_PRODUCT_NAMES } from '#shared/modules/services/derivative-reports/line';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showPair } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { FilterBar } from '#console/ui/FilterBar';
import { CheckboxInput, SelectInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Panel } from '#console/ui/Page';
import { PlainTable } from '#console/ui/PlainTable';
import { WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';

type Upi = RowOf<typeof contract.upisFeed>;
type Provider = RowOf<typeof contract.providerIdentifiersFeed>;

const MISSING = <StatusChip label="Missing" tone="bad" />;

/** With a product and a pair, only the UPI is asked for. */
export function SetUpi({
  label,
  of,
}: {
  label: string;
  of?: Pick<Upi, 'product' | 'currencyPair'> & Partial<Upi>;
}) {
  return (
    useMay()(contract.setUpi.access) && (
      <FormAction
        label={label}
        title={of ? `${UPI_PRODUCT_NAMES[of.product]} in ${showPair(of.currencyPair)}` : label}
        done="UPI saved"
        schema={contract.setUpi.body}
        defaults={{
          product: of?.product ?? 'forward',
          currencyPair: of?.currencyPair ?? '',
          upi: of?.upi ?? '',
        }}
        endpoint={contract.setUpi}
        input={(body) => ({ body: { ...body, expectedVersion: of?.version ?? 0 } })}
      >
        {!of && (
          <>
            <SelectInput
              name="product"
              label="Product"
              options={Object.entries(UPI_PRODUCT_NAMES).map(([value, name]) => ({ value, label: name }))}
            />
            <TextInput
              name="currencyPair"
              label="Pair"
              helperText="Such as AUDUSD. A call is on its first currency."
            />
          </>
        )}
        <TextInput name="upi" label="UPI" helperText="From the Derivatives Service Bureau's UPI service." />
      </FormAction>
    )
  );
}

const column = columnsFor<Upi>();
const UPI_COLUMNS = [
  column.pair('currencyPair'),
  column.custom('product', 'Product', ({ product }) => UPI_PRODUCT_NAMES[product]),
  column.text('upi', 'UPI'),
  column.actions((upi) => <SetUpi label="Change" of={upi} />, 110),
];

export function Upis() {
  const url = useUrlFilter();
  return (
    <>
      <Stack direction="row" sx={{ justifyContent: 'space-between', gap: 1 }}>
        <FilterBar url={url} />
        <SetUpi label="Add a UPI" />
      </Stack>
      <FeedGrid
        name="UPIs"
        feed={contract.upisFeed}
        filter={{ search: url.filter.search }}
        columns={UPI_COLUMNS}
        empty="No UPIs to show. A deal that lacks one asks for it."
      />
    </>
  );
}

function IdentifyProvider({ provider }: { provider: Provider }) {
  return (
    <FormAction
      label="Edit"
      title={`Identify ${provider.name}`}
      done="Saved"
      schema={contract.identifyProvider.body}
      defaults={{ lei: provider.lei ?? '', givesUti: provider.lei === null || provider.givesUti }}
      endpoint={contract.identifyProvider}
      input={(body) => targetOf(provider, body)}
    >
      <TextInput name="lei" label="LEI" />
      <CheckboxInput
        name="givesUti"
        label="It makes the UTI of each deal, which waits until that is entered"
      />
    </FormAction>
  );
}

export function Leis() {
  const mayEdit = useMay()(contract.setReportingEntity.access);
  return (
    <>
      <WhenLoaded loaded={useQuery(contract.getReportingEntity, {})}>
        {({ lei, version }) => (
          <Panel
            title="Reporting entity"
            action={
              mayEdit && (
                <FormAction
                  label="Set your LEI"
                  title="Set your LEI"
                  done="LEI saved"
                  schema={contract.setReportingEntity.body}
                  defaults={{ lei: lei ?? '' }}
                  endpoint={contract.setReportingEntity}
                  input={(body) => ({ body: { ...body, expectedVersion: version } })}
                >
                  <TextInput
                    name="lei"
                    label="LEI"
                    helperText="UTIs begin with it, so it is fixed once you report."
                  />
                </FormAction>
              )
            }
          >
            <Facts>
              <Fact label="Your LEI">{lei ?? MISSING}</Fact>
              <Fact label="Clients' LEIs">
                In each client's AML/CTF settings. One without goes by a client code
              </Fact>
            </Facts>
          </Panel>
        )}
      </WhenLoaded>
      <Panel title="Providers">
        <WhenLoaded loaded={useRows(contract.providerIdentifiersFeed, {})}>
          {(providers) => (
            <PlainTable
              name="Providers' LEIs"
              headers={['Provider', 'LEI', 'UTIs are made by', 'Actions']}
              rows={providers.map((provider) => [
                provider.name,
                provider.lei ?? MISSING,
                provider.givesUti ? 'The provider' : 'You',
                mayEdit && <IdentifyProvider key={provider.id} provider={provider} />,
              ])}
            />
          )}
        </WhenLoaded>
      </Panel>
    </>
  );
}
