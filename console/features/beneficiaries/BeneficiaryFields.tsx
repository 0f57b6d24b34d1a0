import { Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { RECEIVING_METHODS, requirementsOf, type Destination } from '#shared/beneficiaries/bank-details';
import { BENEFICIARY_TYPES, type BeneficiaryDetails } from '#shared/beneficiaries/contract';
import { CountryInput } from '#console/ui/form/CountryInput';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { useUiText } from '#console/ui/messages';
import { useBeneficiaryText } from './messages';

function Row({ children }: { children: ReactNode }) {
  return (
    <Stack direction={{ xs: 'column', sm: 'row' }} sx={{ gap: 2, '& > *': { flex: { sm: 1 } } }}>
      {children}
    </Stack>
  );
}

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

/** Asks for exactly what the country, currency and method need. */
export function BeneficiaryFields({ keptAccount }: { keptAccount?: string }) {
  const [t, ui] = [useBeneficiaryText(), useUiText()];
  const { countryCode, currencyCode, method, bankCode } =
    useFormContext<Partial<BeneficiaryDetails>>().watch();
  const script = countryCode === 'CN' && t('inPinyin');
  return (
    <>
      <Row>
        <CountryInput name="countryCode" label={t('country')} />
        <CurrencyInput name="currencyCode" label={ui('currency')} />
      </Row>
      <Row>
        <SelectInput
          name="type"
          label={t('type')}
          options={BENEFICIARY_TYPES.map((value) => ({ value, label: t(value) }))}
        />
        <SelectInput
          name="method"
          label={t('method')}
          options={RECEIVING_METHODS.map((value) => ({ value, label: t(value) }))}
        />
      </Row>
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
      <Row>
        <TextInput name="city" label={t('city')} />
        <TextInput name="postcode" label={t('postcode')} />
      </Row>
      <TextInput name="nickname" label={t('nickname')} />
    </>
  );
}
