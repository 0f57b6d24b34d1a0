import { Stack } from '@mui/material';
import { useFormContext } from 'react-hook-form';
import { z } from 'zod';
import { id, rate } from '#shared/contract/fields';
import { REQUIRED } from '#shared/contract/validation';
import { providersFeed } from '#shared/modules/dealing/hedging/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { mapLoaded } from '#console/platform/loaded';

/** A form's fields for a provider, and its rate when one is chosen. Refine them with `checkSource`. */
export const sourceInputs = { providerId: id.optional(), costRate: z.string().optional() };
type SourceValues = z.output<z.ZodObject<typeof sourceInputs>>;

export function checkSource({ providerId, costRate }: SourceValues, context: z.RefinementCtx): void {
  const problem = providerId && rate.safeParse(costRate).error;
  if (problem)
    context.addIssue({ code: 'custom', path: ['costRate'], message: problem.issues[0]?.message ?? REQUIRED });
}

export function sourceIn({ providerId, costRate }: SourceValues) {
  return providerId && costRate ? { providerId, costRate } : undefined;
}

/** For treasury, when it has dealt the cover itself. */
export function SourceInputs() {
  const providers = useRows(providersFeed, {});
  const options = mapLoaded(providers, (all) => [
    { value: '', label: 'No provider' },
    ...all.map(({ id: value, name: label }) => ({ value, label })),
  ]);
  const isCovered = useFormContext<SourceValues>().watch('providerId');
  return (
    <Stack direction="row" sx={{ gap: 2 }}>
      <SelectInput name="providerId" label="Covered with" options={options} />
      {isCovered && <TextInput name="costRate" label="Provider's rate" />}
    </Stack>
  );
}
