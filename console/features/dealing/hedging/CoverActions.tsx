import { Button } from '@mui/material';
import { z } from 'zod';
import { amount, id, rate } from '#shared/contract/fields';
import { baseOf } from '#shared/money/pair';
import { coverPosition, providersFeed } from '#shared/modules/dealing/hedging/contract';
import type { Position } from '#streams/risk/exposure';
import { useIsLive } from '#console/platform/hooks/context';
import type { Command } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, showPair } from '#console/platform/hooks/use-format';
import { MoneyField, SelectInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { mapLoaded } from '#console/platform/loaded';

const dealtForm = z.object({ amount, providerId: id, rate });

function ProviderInput() {
  const providers = useRows(providersFeed, { sort: 'name' });
  return (
    <SelectInput
      name="providerId"
      label="Provider"
      options={mapLoaded(providers, (all) => all.map((each) => ({ value: each.id, label: each.name })))}
      helperText="Providers are added on the Covers screen."
    />
  );
}

interface CoverActionsProps {
  readonly position: Position;
  /** The screen's, since a row has no room to show a refusal. */
  readonly send: Command<typeof coverPosition>['run'];
}

/** Cover needs no confirming: the gateway lets it only bring the position towards zero. */
export function CoverActions({ position: { currencyPair, baseAmount, valueDate }, send }: CoverActionsProps) {
  const isLive = useIsLive();
  if (Number(baseAmount) === 0 || valueDate === null) return null;
  const side = baseAmount.startsWith('-') ? 'buy' : 'sell';
  const order = { currencyPair, side, amount: baseAmount.replace('-', ''), valueDate } as const;
  const description = `${side} ${showMoney(order.amount, baseOf(currencyPair))}`;
  return (
    <>
      <Button
        variant="contained"
        disabled={!isLive}
        title={`At the market: ${description}`}
        onClick={() => send({ body: order }, `Sent an order to ${description}`)}
      >
        Cover
      </Button>
      <FormAction
        label="Record"
        title={`Record a cover: we ${side} ${baseOf(currencyPair)} in ${showPair(currencyPair)}`}
        done="The cover is recorded"
        schema={dealtForm}
        defaults={{ amount: order.amount, rate: '' }}
        endpoint={coverPosition}
        input={({ amount, ...dealt }) => ({ body: { ...order, amount, dealt } })}
      >
        <ProviderInput />
        <MoneyField name="amount" label="Amount" currency={baseOf(currencyPair)} />
        <TextInput name="rate" label="Rate dealt" />
      </FormAction>
    </>
  );
}
