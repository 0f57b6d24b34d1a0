// The figure that a decision is bound to, fetched when its dialog opens.
import { Button } from '@mui/material';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Endpoint, ReplyOf } from '#shared/contract/endpoint';
import { decimalsOf } from '#shared/money/currency';
import { Decimal } from '#shared/money/money';
import type { CallInput, IfVersioned } from '#console/platform/api';
import { useCommand } from '#console/platform/hooks/use-command';
import { LOADING, ready } from '#console/platform/loaded';
import { useServices } from '#console/platform/hooks/context';
import type { Loaded } from '#console/platform/loaded';
import { WhenLoaded } from './States';
import { useUiText } from './messages';

export function usePreview<E extends Endpoint>(endpoint: E & IfVersioned<E, never>, input: CallInput<E>) {
  const command = useCommand<E>(endpoint);
  const [value, setValue] = useState<ReplyOf<E>>();
  async function load() {
    setValue(undefined);
    setValue(await command.run(input));
  }
  const { problem } = command;
  const { retries$ } = useServices();
  const retry = useEffectEvent(() => problem && load());
  useEffect(() => {
    const asked = retries$.subscribe(() => void retry());
    return () => asked.unsubscribe();
  }, [retries$]);

  const loaded: Loaded<ReplyOf<E>> = problem
    ? { state: 'failed', problem }
    : value === undefined
      ? LOADING
      : ready(value);
  return { value, loaded, load };
}

interface PricedProps<Value> {
  readonly preview: {
    readonly loaded: Loaded<Value>;
    readonly load: () => Promise<void>;
  };
  /** Of the record. Another one is priced again. */
  readonly version?: number;
  readonly children: (value: Value) => ReactNode;
}

export function Priced<Value>({ preview, version, children }: PricedProps<Value>) {
  const t = useUiText();
  const load = useEffectEvent(preview.load);
  useEffect(() => void load(), [version]);
  return (
    <>
      <WhenLoaded loaded={preview.loaded} rows={3}>
        {children}
      </WhenLoaded>
      <Button size="small" sx={{ alignSelf: 'flex-end' }} onClick={preview.load}>
        {t('newPrice')}
      </Button>
    </>
  );
}

/** A cost that is not firm may move by this share while its dialog is open. */
const SLIPPAGE = 0.02;

export function boundsOf({ cost, currencyCode }: { cost: string; currencyCode: string }) {
  const bound = (sign: number) =>
    Decimal(cost)
      .abs()
      .times(sign * SLIPPAGE)
      .plus(cost)
      .toFixed(decimalsOf(currencyCode));
  return { minCost: bound(-1), maxCost: bound(1) };
}
