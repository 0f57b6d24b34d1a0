import { Typography } from '@mui/material';
import { useFormContext } from 'react-hook-form';
import {
  RECEIVING_METHODS,
  requirementsOf,
  type Destination,
} from '#shared/modules/transfers/beneficiaries/bank-details';
import { listBankTypes } from '#shared/modules/transfers/channels/contract';
import { BENEFICIARY_TYPES, type BeneficiaryDetails } from '#shared/modules/transfers/beneficiaries/contract';
import { IDENTIFICATION_TYPES } from '#shared/modules/parties/clients/contract';
import { CountryInput } from '#console/ui/form/CountryInput';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { FieldRow } from '#console/ui/form/more-fields';
import { useQuery } from '#console/platform/hooks/use-query';
import { useUiText } from '#console/ui/messages';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useClientText } from '../../parties/clients/messages';
import { useBeneficiaryText } from './messages';
import { useBankName } from './use-bank-name';

function BankFields({
  destination,
  bankCode,
  keptAccount,
}: {
  destination: Destination;
  bankCode?: string;
  keptAccount?: string;
}) {
  const t = useBeneficiaryText();
  const usual = requirementsOf(destination);
  const { account, needsBranchCode } = requirementsOf(destination, bankCode);
  useBankName(destination.countryCode, bankCode);
  return (
    <>
      <TextInput
        name="bankName"
        label={t(destination.method === 'mobileWallet' ? 'walletName' : 'bankName')}
      />
      {usual.bankCode && (
        <TextInput
          name="bankCode"
          label={t(`code.${usual.bankCode}`)}
          helperText={usual.bankCode !== 'swift' && usual.bankCode !== 'ifsc' && t('orSwift')}
        />
      )}
      {needsBranchCode && <TextInput name="branchCode" label={t('branchCode')} />}
      <TextInput
        name="accountNumber"
        label={t(`account.${account}`)}
        autoComplete="off"
        helperText={keptAccount && t('keepAccount', { account: keptAccount })}
      />
    </>
  );
}

function IdentificationFields({ kept }: { kept?: string }) {
  const [t, clientText] = [useBeneficiaryText(), useClientText()];
  const type = useFormContext<Partial<BeneficiaryDetails>>().watch('identificationType');
  const types = IDENTIFICATION_TYPES.map((value) => ({ value, label: clientText(value) }));
  return (
    <>
      <SelectInput
        name="identificationType"
        label={t('identification')}
        helperText={t('identificationHint')}
        options={[{ value: '', label: t('noIdentification') }, ...types]}
      />
      {type && (
        <FieldRow>
          <TextInput
            name="identificationNumber"
            label={t('identificationNumber')}
            helperText={kept && t('keepAccount', { account: kept })}
          />
          <CountryInput name="identificationCountryCode" label={clientText('issuedIn')} />
        </FieldRow>
      )}
    </>
  );
}

/** Asks for exactly what the country, currency and method need. */
export function BeneficiaryFields({
  keptAccount,
  keptIdentification,
}: {
  keptAccount?: string;
  keptIdentification?: string;
}) {
  const [t, ui] = [useBeneficiaryText(), useUiText()];
  const { countryCode, currencyCode, method, bankCode } =
    useFormContext<Partial<BeneficiaryDetails>>().watch();
  const script = countryCode === 'CN' && t('inPinyin');
  const served = useAside(
    useQuery(listBankTypes, countryCode && currencyCode ? { query: { countryCode, currencyCode } } : null),
  )?.methods;
  const isUnserved = served !== undefined && !served.includes(method ?? 'bankAccount');
  return (
    <>
      <FieldRow>
        <CountryInput name="countryCode" label={t('country')} />
        <CurrencyInput name="currencyCode" label={ui('currency')} />
      </FieldRow>
      <FieldRow>
        <SelectInput
          name="type"
          label={t('type')}
          options={BENEFICIARY_TYPES.map((value) => ({ value, label: t(value) }))}
        />
        <SelectInput
          name="method"
          label={t('method')}
          helperText={isUnserved && t('methodUnavailable')}
          options={RECEIVING_METHODS.map((value) => ({ value, label: t(value) }))}
        />
      </FieldRow>
      <TextInput name="name" label={t('name')} helperText={script} />
      {countryCode && currencyCode ? (
        <BankFields
          destination={{ countryCode, currencyCode, method }}
          bankCode={bankCode}
          keptAccount={keptAccount}
        />
      ) : (
        <Typography color="textSecondary">{t('chooseDestination')}</Typography>
      )}
      <TextInput name="address" label={t('address')} helperText={script} />
      <FieldRow>
        <TextInput name="city" label={t('city')} />
        <TextInput name="state" label={t('state')} />
        <TextInput name="postcode" label={t('postcode')} />
      </FieldRow>
      <IdentificationFields kept={keptIdentification} />
      <TextInput name="email" label={t('email')} />
      <TextInput name="nickname" label={t('nickname')} />
    </>
  );
}
