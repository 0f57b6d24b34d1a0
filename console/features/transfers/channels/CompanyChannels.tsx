import { Stack } from '@mui/material';
import { useMemo } from 'react';
import type { Capabilities } from '#shared/modules/transfers/channels/channel';
import {
  channelsFeed,
  paymentTermsFeed,
  setCapabilities,
  setCompanyChannels,
  setPoboChannel,
} from '#shared/modules/transfers/channels/contract';
import type { RowOf } from '#shared/contract/feed';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { LiveRecord } from '#console/ui/DetailLayout';
import { FilterBar } from '#console/ui/FilterBar';
import { CheckboxInput, SelectInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { MultiPickerInput } from '#console/ui/form/more-fields';
import { useEditForm } from '#console/ui/form/use-edit';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Columns, Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useAside } from '#console/platform/hooks/use-loaded';
import { mapLoaded } from '#console/platform/loaded';
import { optionsOf, RAIL_NAMES } from './names';

type Terms = RowOf<typeof paymentTermsFeed>;

const KINDS: Record<keyof Capabilities, string> = {
  domestic: 'Domestic',
  international: 'International',
  card: 'To cards',
  mobileWallet: 'To mobile wallets',
  pobo: "On customers' behalf",
};

const column = columnsFor<Terms>();

export function CompanyChannels() {
  const url = useUrlFilter();
  const channels = useAside(useRows(channelsFeed, {}));
  const columns = useMemo(() => {
    const named = (ids: string[]) =>
      ids.map((id) => channels?.find((each) => each.id === id)?.name ?? '…').join(', ');
    const turnedOff = ({ capabilities }: Terms) =>
      Object.entries(KINDS).flatMap(([kind, name]) => (capabilities[kind as keyof Capabilities] ? [] : name));
    return [
      column.name('name', 'Client'),
      column.reference('referenceNo'),
      column.custom('channelIds', 'Preferred', (terms) => named(terms.channelIds) || 'The defaults', {
        flex: 2,
      }),
      column.custom('blockedChannelIds', 'Blocked', (terms) => named(terms.blockedChannelIds) || 'None', {
        flex: 2,
      }),
      column.custom('capabilities', 'Payments turned off', (terms) => turnedOff(terms).join(', ') || 'None', {
        flex: 2,
        sortable: false,
      }),
    ];
  }, [channels]);
  return (
    <Page title="Company channels" subtitle="Where a client's payments differ from the tenant's routing.">
      <FilterBar url={url} />
      <FeedGrid
        name="Company channels"
        feed={paymentTermsFeed}
        filter={{ search: url.filter.search }}
        columns={columns}
        serverSorts={['name']}
        opens="companyChannels"
        empty="No clients to show."
      />
    </Page>
  );
}

function Editor({ terms }: { terms: Terms }) {
  const params = { id: terms.id };
  const isLocked = !useMay()(setCompanyChannels.access);
  const channels = useRows(channelsFeed, { sort: 'priority' });
  const optionOf = ({ id, name }: { id: string; name: string }) => ({ value: id, label: name });
  const options = mapLoaded(channels, (all) => all.map(optionOf));
  const { channelIds, blockedChannelIds, versions } = terms;
  const [routing, saveChannels] = useEditForm(
    setCompanyChannels,
    { version: versions.channels },
    setCompanyChannels.body,
    { channelIds, blockedChannelIds, audMethod: terms.audMethod ?? undefined },
  );
  const [kinds, saveKinds] = useEditForm(
    setCapabilities,
    { version: versions.capabilities },
    setCapabilities.body,
    terms.capabilities,
  );
  const [pobo, savePobo] = useEditForm(
    setPoboChannel,
    { version: versions.poboChannel },
    setPoboChannel.body.partial(),
    {
      channelId: terms.poboChannelId ?? undefined,
    },
  );
  const poboOptions = mapLoaded(channels, (all) => [
    { value: '', label: 'As for its other payments' },
    ...all.filter(({ carriesPobo }) => carriesPobo).map(optionOf),
  ]);
  return (
    <Page
      back
      title={terms.name}
      subtitle="Channels and kinds of payment"
      actions={
        <ScreenButton to="companyFees" id={terms.id}>
          Fees
        </ScreenButton>
      }
    >
      <Columns>
        <Stack spacing={2}>
          <Panel title="Channels">
            <Form form={routing} onSubmit={(body) => saveChannels.run({ params, body }, 'Channels saved')}>
              <MultiPickerInput
                name="channelIds"
                label="Preferred"
                options={options}
                helperText="Tried first, in this order"
              />
              <MultiPickerInput name="blockedChannelIds" label="Blocked" options={options} />
              <SelectInput
                name="audMethod"
                label="Send AUD by"
                options={optionsOf({
                  '': "The tenant's method",
                  npp: RAIL_NAMES.npp,
                  directEntry: RAIL_NAMES.directEntry,
                })}
              />
              <Submit command={saveChannels} disabled={isLocked}>
                Save the channels
              </Submit>
            </Form>
          </Panel>
          <Panel title="On customers' behalf">
            <Form
              form={pobo}
              onSubmit={({ channelId = null }) =>
                savePobo.run({ params, body: { channelId } }, 'Channel saved')
              }
            >
              <SelectInput name="channelId" label="Tried first" options={poboOptions} />
              <Submit command={savePobo} disabled={isLocked}>
                Save the POBO channel
              </Submit>
            </Form>
          </Panel>
        </Stack>
        <Panel title="May make payments">
          <Form form={kinds} onSubmit={(body) => saveKinds.run({ params, body }, 'Saved')}>
            {Object.entries(KINDS).map(([name, label]) => (
              <CheckboxInput key={name} name={name} label={label} />
            ))}
            <Submit command={saveKinds} disabled={isLocked}>
              Save the kinds of payment
            </Submit>
          </Form>
        </Panel>
      </Columns>
    </Page>
  );
}

export function CompanyChannelDetail() {
  return (
    <LiveRecord feed={paymentTermsFeed}>{(terms) => <Editor key={terms.id} terms={terms} />}</LiveRecord>
  );
}
