import { Typography } from '@mui/material';
import { useState } from 'react';
import { useWatch } from 'react-hook-form';
import type { RowOf } from '#shared/contract/feed';
import * as contract from '#shared/modules/dealing/derivative-terms/contract';
import { useMay } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { FilterBar } from '#console/ui/FilterBar';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { NullableInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { UrlTabs } from '#console/ui/UrlTabs';
import { CLASS_NAMES, CLASS_OPTIONS, Disclosures, DerivativeTerms } from './Disclosures';

type Client = RowOf<typeof contract.clientClassesFeed>;

const GROUNDS: Record<contract.WholesaleGround, string> = {
  largeBusiness: 'Not a small business',
  professionalInvestor: 'Professional investor',
  accountantsCertificate: "Accountant's certificate",
  experiencedInvestor: 'Experienced investor',
  other: 'Another ground',
};

function WholesaleInputs() {
  return (
    useWatch<{ clientClass: string }>({ name: 'clientClass' }) === 'wholesale' && (
      <>
        <SelectInput
          name="ground"
          label="Ground"
          options={contract.WHOLESALE_GROUNDS.map((value) => ({ value, label: GROUNDS[value] }))}
        />
        <NullableInput
          name="validUntil"
          type="date"
          label="Wholesale until"
          helperText="It is retail after this day. A certificate must have one."
        />
      </>
    )
  );
}

function RecordAcceptance({ client: { id: companyId, companyName } }: { client: Client }) {
  const [isOpened, setOpened] = useState(false);
  const loaded = useQuery(contract.getDerivativeStanding, isOpened ? { query: { companyId } } : null);
  const waiting = loaded.state === 'ready' && !loaded.value.acceptedAt ? loaded.value.disclosure : null;
  return (
    <ConfirmAction
      label="Record acceptance"
      title={`Record that ${companyName} accepted its disclosure`}
      done="Recorded"
      reason="required"
      reasonLabel="How and when it accepted"
      ready={waiting !== null}
      onOpen={() => setOpened(true)}
      endpoint={contract.acceptDisclosure}
      input={(evidence) => ({ body: { companyId, evidence, disclosureId: waiting?.id ?? '' } })}
    >
      <WhenLoaded loaded={loaded} rows={1}>
        {({ clientClass }) => (
          <Typography>
            {waiting
              ? `It has yet to accept "${waiting.title}".`
              : `As a ${clientClass} client, it has nothing to accept.`}
          </Typography>
        )}
      </WhenLoaded>
    </ConfirmAction>
  );
}

function Actions({ client }: { client: Client }) {
  const { companyName, clientClass, ground, validUntil } = client;
  return (
    useMay()(contract.classifyClient.access) && (
      <>
        <FormAction
          label="Classify"
          title={`Classify ${companyName}`}
          done="Classified"
          schema={contract.classifyClient.body}
          defaults={{ clientClass: clientClass ?? 'retail', ground, validUntil, reason: '' }}
          endpoint={contract.classifyClient}
          input={(body) => targetOf(client, body)}
        >
          <SelectInput name="clientClass" label="Class" options={CLASS_OPTIONS} />
          <WholesaleInputs />
          <TextInput name="reason" label="Evidence" />
        </FormAction>
        <RecordAcceptance client={client} />
      </>
    )
  );
}

const classOf = ({ clientClass, ground }: Client) =>
  CLASS_NAMES[clientClass ?? 'unclassified'] + (ground ? `: ${GROUNDS[ground].toLowerCase()}` : '');

const column = columnsFor<Client>();
const COLUMNS = [
  column.name('companyName', 'Client'),
  column.text('clientClass', 'Class', {
    flex: 2,
    minWidth: 150,
    valueGetter: ({ data }) => data && classOf(data),
  }),
  column.date('validUntil', 'Until'),
  column.custom('lei', 'LEI', ({ lei, isIndividual }) => lei ?? (isIndividual ? 'Not needed' : 'None'), {
    minWidth: 120,
  }),
  column.moment('acceptedAt', 'Accepted'),
  column.actions((client) => <Actions client={client} />, 240),
];

function Clients() {
  const url = useUrlFilter(contract.CLASS_FILTERS);
  return (
    <>
      <FilterBar url={url} labelOf={(status) => CLASS_NAMES[status]} />
      <FeedGrid
        name="Retail and wholesale clients"
        feed={contract.clientClassesFeed}
        filter={url.filter}
        columns={COLUMNS}
        serverSorts={['companyName']}
        empty="No clients to show."
      />
    </>
  );
}

export function ClientClasses() {
  return (
    <Page
      title="Retail and wholesale"
      subtitle="Who may deal forwards and options, and what they must accept first."
    >
      <UrlTabs
        tabs={[
          { id: 'clients', label: 'Clients', content: <Clients /> },
          { id: 'disclosures', label: 'Disclosures', content: <Disclosures /> },
          { id: 'terms', label: 'Products and terms', content: <DerivativeTerms /> },
        ]}
      />
    </Page>
  );
}
