import SwapHoriz from '@mui/icons-material/SwapHoriz';
import { IconButton, Stack } from '@mui/material';
import { useFormContext } from 'react-hook-form';
import { useSearchParams } from 'react-router-dom';
import { fixedCurrencyOf, type DealRequest } from '#shared/modules/market/pricing/contract';
import { useTenant } from '#console/platform/hooks/context';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { MoneyField, SelectInput } from '#console/ui/form/fields';
import { useUiText } from '#console/ui/messages';
import { usePricingText } from './messages';

/** A new deal's starting values. A link can ask for a currency and an amount to buy. */
export function useDealDefaults(): DealRequest {
  const [params] = useSearchParams();
  const home = useTenant().baseCurrencyCode;
  const buy = params.get('buy') ?? 'USD';
  const amount = params.get('amount');
  return {
    sellCurrencyCode: params.get('sell') ?? (buy === home ? 'USD' : home),
    buyCurrencyCode: buy,
    fixedSide: amount ? 'buy' : 'sell',
    amount: amount ?? '',
  };
}

/** The inputs that a conversion and an order share. */
export function DealInputs() {
  const [t, ui] = [usePricingText(), useUiText()];
  const { watch, setValue } = useFormContext<DealRequest>();
  const deal = watch();
  const sides = [
    { value: 'sell', label: `${t('sell')} ${deal.sellCurrencyCode}` },
    { value: 'buy', label: `${t('buy')} ${deal.buyCurrencyCode}` },
  ];

  function swap() {
    const { sellCurrencyCode, buyCurrencyCode } = deal;
    setValue('sellCurrencyCode', buyCurrencyCode);
    setValue('buyCurrencyCode', sellCurrencyCode);
  }

  return (
    <>
      <Stack direction={{ xs: 'column', sm: 'row' }} sx={{ gap: 1, alignItems: { sm: 'flex-start' } }}>
        <CurrencyInput name="sellCurrencyCode" label={t('sellCurrency')} sx={{ flex: 1 }} />
        <IconButton
          aria-label={t('swap')}
          onClick={swap}
          sx={{ alignSelf: { xs: 'center', sm: 'auto' }, mt: { sm: 1 } }}
        >
          <SwapHoriz />
        </IconButton>
        <CurrencyInput name="buyCurrencyCode" label={t('buyCurrency')} sx={{ flex: 1 }} />
      </Stack>
      <Stack direction={{ xs: 'column', sm: 'row' }} sx={{ gap: 2 }}>
        <MoneyField name="amount" label={ui('amount')} currency={fixedCurrencyOf(deal)} />
        <SelectInput name="fixedSide" label={t('fixed')} options={sides} sx={{ maxWidth: { sm: 190 } }} />
      </Stack>
    </>
  );
}
