import {
  useForm,
  type DefaultValues,
  type FieldErrors,
  type FieldValues,
  type UseFormReturn,
} from 'react-hook-form';
import type { z } from 'zod';
import { errorsByField, parsingIn, REQUIRED, describeIssue } from '#shared/contract/validation';
import { useOnLanguageChange } from '#console/platform/hooks/use-language';
import { currentLanguage } from '#console/platform/text';

export type ContractForm<Input extends FieldValues, Output = Input> = UseFormReturn<
  Input,
  unknown,
  Output
> & {
  /** How often it has been filled afresh. Its inputs start again each time. */
  readonly refills?: number;
};

/** A form that is checked by the same schema as the server checks its call with. */
export function useContractForm<Input extends FieldValues, Output>(
  schema: z.ZodType<Output, Input>,
  defaultValues: DefaultValues<NoInfer<Input>>,
): ContractForm<Input, Output> {
  const form = useForm<Input, unknown, Output>({
    defaultValues,
    resolver(values) {
      const language = currentLanguage();
      const result = schema.safeParse(values, parsingIn(language));
      if (result.success) return { values: result.data, errors: {} };
      const messageOf = (field: string, messages: string[]) =>
        values[field] === '' ? describeIssue(REQUIRED, language) : messages[0];
      const errors = Object.entries(errorsByField(result.error, language)).map(([field, messages]) => [
        field,
        { type: 'contract', message: messageOf(field, messages) },
      ]);
      return { values: {}, errors: Object.fromEntries(errors) as FieldErrors<Input> };
    },
  });
  const { errors } = form.formState;
  useOnLanguageChange(() => {
    if (Object.keys(errors).length > 0) void form.trigger();
  });
  return form;
}
