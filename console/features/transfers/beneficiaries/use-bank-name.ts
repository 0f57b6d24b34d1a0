import { useEffect, useRef } from 'react';
import { useFormContext } from 'react-hook-form';
import { banksMatching } from '#shared/modules/transfers/beneficiaries/bank-directory';
import type { BeneficiaryDetails } from '#shared/modules/transfers/beneficiaries/contract';
import { compact } from '#shared/identifiers/check';

const knownNameOf = (countryCode: string, bankCode: string) =>
  (bankCode.length >= 3 && banksMatching(countryCode, bankCode)[0]?.name) || '';

/** A bank's name that was saved or suggested follows its code. One that the user has typed stays. */
export function useBankName(countryCode: string, typedCode = ''): void {
  const { getValues, setValue, formState } = useFormContext<BeneficiaryDetails>();
  const saved = formState.defaultValues ?? {};
  const [bankCode, savedName] = [compact(typedCode), saved.bankName ?? ''];
  const isAsSaved = countryCode === saved.countryCode && bankCode === compact(saved.bankCode ?? '');
  const name = isAsSaved ? savedName : knownNameOf(countryCode, bankCode);
  const suggested = useRef(name);

  useEffect(() => {
    const shown = getValues('bankName') ?? '';
    if (shown !== name && ['', savedName, suggested.current].includes(shown)) setValue('bankName', name);
    suggested.current = name;
  }, [name, savedName, getValues, setValue]);
}
