import { useFormContext } from 'react-hook-form';
import { z } from 'zod';
import { date } from '#shared/contract/fields';
import { REQUIRED } from '#shared/contract/validation';
import { CONVERSION_TYPES, SETTLEMENT_TYPES } from '#shared/modules/dealing/conversions/contract';
import { checkDeal, dealFields } from '#shared/modules/market/pricing/contract';
import { SelectInput } from '#console/ui/form/fields';
import { useSettlementTypes } from './use-settlement-types';
import { pairBetween } from '../../market/pricing/ClientRates';
import { DealInputs } from '../../market/pricing/DealInputs';
import { ValueDateInput } from '../../market/pricing/ValueDateInput';
import { useConversionText } from './messages';

/** A form's fields for a new conversion. Refine them with `checkTerms`. */
export const termsInputs = {
  ...dealFields,
  when: z.enum(CONVERSION_TYPES),
  startDate: date.nullish(),
  settlementDate: date.nullish(),
  settlementType: z.enum(SETTLEMENT_TYPES),
};
type Terms = z.output<z.ZodObject<typeof termsInputs>>;

const DATES_OF = {
  spot: [],
  forward: ['settlementDate'],
  windowForward: ['startDate', 'settlementDate'],
} as const;

export function checkTerms(terms: Terms, context: z.RefinementCtx): void {
  checkDeal(terms, context);
  for (const name of DATES_OF[terms.when])
    if (!terms[name]) context.addIssue({ code: 'custom', path: [name], message: REQUIRED });
}

/** A date that was chosen before `when` changed is left out. */
export function quoteRequestOf({
  sellCurrencyCode,
  buyCurrencyCode,
  fixedSide,
  amount,
  when,
  startDate,
  settlementDate,
}: Terms) {
  const dates = {
    settlementDate: when === 'spot' ? null : settlementDate,
    startDate: when === 'windowForward' ? startDate : null,
  };
  return { sellCurrencyCode, buyCurrencyCode, fixedSide, amount, ...dates };
}

export function TermsInputs({ methodHint }: { methodHint?: string }) {
  const [t, types] = [useConversionText(), useSettlementTypes()];
  const { when, sellCurrencyCode, buyCurrencyCode } = useFormContext<Terms>().watch();
  const pair = pairBetween(sellCurrencyCode, buyCurrencyCode);
  const isWindow = when === 'windowForward';
  return (
    <>
      <DealInputs />
      <SelectInput
        name="when"
        label={t('when')}
        options={CONVERSION_TYPES.map((value) => ({ value, label: t(`when.${value}`) }))}
      />
      {isWindow && <ValueDateInput name="startDate" label={t('windowOpens')} pair={pair} />}
      {when !== 'spot' && (
        <ValueDateInput
          name="settlementDate"
          label={t(isWindow ? 'windowCloses' : 'settlementDate')}
          pair={pair}
        />
      )}
      <SelectInput
        name="settlementType"
        label={t('payWith')}
        options={types.map((value) => ({ value, label: t(`type.${value}`) }))}
        helperText={methodHint}
      />
    </>
  );
}
