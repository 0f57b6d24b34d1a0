import { z } from 'zod';
import type { ReplyOf } from '#shared/contract/endpoint';
import type { RowOf } from '#shared/contract/feed';
import {
  addProvider,
  listProviderStandings,
  providersFeed,
  setProviderTerms,
} from '#shared/modules/dealing/hedging/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { usePolled } from '#console/platform/hooks/use-query';
import { allLoaded, mapLoaded } from '#console/platform/loaded';
import { targetOf } from '#console/ui/ConfirmAction';
import { MoneyField, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { sumsOf } from '#console/ui/grid/use-export';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { blankIsNull } from './blank-is-null';

type Provider = RowOf<typeof providersFeed> & Partial<ReplyOf<typeof listProviderStandings>[number]>;

const RELOAD_EVERY_MS = 3000;

const { limit, callThreshold } = setProviderTerms.body.shape;
const termsForm = z.object({ limit: blankIsNull(limit), callThreshold });

function Actions({ provider }: { provider: Provider }) {
  const { name, currencyCode, call } = provider;
  const isOwed = Number(call) > 0;
  return (
    <>
      {useMay()(setProviderTerms.access) && (
        <FormAction
          label="Terms"
          title={`Terms with ${name}`}
          done="The terms are saved"
          schema={termsForm}
          defaults={{ limit: provider.limit ?? '', callThreshold: provider.callThreshold }}
          endpoint={setProviderTerms}
          input={(terms) => targetOf(provider, terms)}
        >
          <MoneyField
            name="limit"
            label="Limit"
            currency={currencyCode}
            helperText="The most that may be unsettled with it. Empty for none, and 0 to send it only what reduces that."
          />
          <MoneyField
            name="callThreshold"
            label="It calls for collateral above a loss of"
            currency={currencyCode}
          />
        </FormAction>
      )}
      {call && Number(call) !== 0 && (
        <ScreenButton
          to="newCashTransfer"
          variant="text"
          query={{
            kind: isOwed ? 'collateralToProvider' : 'collateralFromProvider',
            providerName: name,
            currencyCode,
            amount: call.replace('-', ''),
          }}
        >
          {isOwed ? 'Post' : 'Recall'}
        </ScreenButton>
      )}
    </>
  );
}

const currencyOf = (provider: Provider) => provider.currencyCode;
const column = columnsFor<Provider>();
const COLUMNS = [
  column.name('name', 'Provider'),
  column.custom('isConnected', 'Deals', ({ isConnected }) => (isConnected ? 'Connected' : 'By voice'), {
    flex: 0,
    width: 96,
  }),
  column.money('used', 'Unsettled', currencyOf),
  column.money('limit', 'Limit', currencyOf),
  column.signed('result', 'Our result', currencyOf, { minWidth: 124 }),
  column.money('collateral', 'Collateral posted', currencyOf, { minWidth: 116 }),
  column.money('call', 'It can call', currencyOf, { minWidth: 116 }),
  column.actions((provider) => <Actions provider={provider} />, 140),
];

export function Providers() {
  const rows = mapLoaded(
    allLoaded(
      useRows(providersFeed, { sort: 'name' }),
      usePolled(listProviderStandings, {}, RELOAD_EVERY_MS),
    ),
    ([providers, standings]) =>
      providers.map((provider) => ({ ...standings.find(({ id }) => id === provider.id), ...provider })),
  );
  return (
    <Page
      title="Providers"
      subtitle="An order goes to the connected provider with the best price that has room within its limit."
      actions={
        useMay()(addProvider.access) && (
          <FormAction
            label="Add a provider"
            title="Add a liquidity provider"
            done="The provider is added"
            schema={addProvider.body}
            defaults={{ name: '' }}
            endpoint={addProvider}
            input={(body) => ({ body })}
          >
            <TextInput name="name" label="Name" autoFocus />
          </FormAction>
        )
      }
    >
      <RowsGrid
        name="Providers"
        rows={rows}
        columns={COLUMNS}
        empty="There is no provider yet."
        sums={sumsOf(['used', 'result', 'collateral', 'call'], currencyOf)}
      />
    </Page>
  );
}
