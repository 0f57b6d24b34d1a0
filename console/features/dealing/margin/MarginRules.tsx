import { z } from 'zod';
import { getMarginRules, setMarginRules } from '#shared/modules/dealing/margin/contract';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { MoneyField, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { useAside } from '#console/platform/hooks/use-loaded';

const { releasePercent, graceBusinessDays } = setMarginRules.body.shape;
const typed = z.string().min(1).transform(Number);
const rulesForm = setMarginRules.body.extend({
  releasePercent: typed.pipe(releasePercent),
  graceBusinessDays: typed.pipe(graceBusinessDays),
});

export function MarginRules() {
  const currency = useTenant().baseCurrencyCode;
  const rules = useAside(useQuery(getMarginRules, {}));
  if (!useMay()(setMarginRules.access) || !rules) return null;
  return (
    <FormAction
      label="Rules"
      title="Margin rules"
      done="The rules are saved"
      schema={rulesForm}
      defaults={{
        callStep: rules.callStep,
        releasePercent: String(rules.releasePercent),
        graceBusinessDays: String(rules.graceBusinessDays),
      }}
      endpoint={setMarginRules}
      input={(body) => ({ body: { ...body, expectedVersion: rules.version } })}
    >
      <MoneyField name="callStep" label="Round calls up to" currency={currency} />
      <TextInput
        name="releasePercent"
        label="Release collateral at (%)"
        helperText="When the loss is back within this share of the client's maximum."
      />
      <TextInput
        name="graceBusinessDays"
        label="Business days before a stop"
        helperText="After an unmet call or an overdue deal."
      />
    </FormAction>
  );
}
