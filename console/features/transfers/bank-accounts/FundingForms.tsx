import { Checkbox, FormControlLabel, FormHelperText, Paper, Stack, Typography } from '@mui/material';
import { useController, useWatch } from 'react-hook-form';
import {
  addFundingAccount,
  applyForDirectDebit,
  editFundingAccount,
  getDebitTerms,
  type fundingAccountsFeed,
} from '#shared/modules/transfers/bank-accounts/contract';
import type { RowOf } from '#shared/contract/feed';
import { useTenant } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { useLanguage } from '#console/platform/text';
import { targetOf } from '#console/ui/ConfirmAction';
import { CountryInput } from '#console/ui/form/CountryInput';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { CheckboxInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { useUiText } from '#console/ui/messages';
import { WhenLoaded } from '#console/ui/States';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useAccountText } from './messages';

export type FundingAccount = RowOf<typeof fundingAccountsFeed>;

function DetailFields() {
  const [t, ui] = [useAccountText(), useUiText()];
  return (
    <>
      <CountryInput name="countryCode" label={t('country')} />
      <CurrencyInput name="currencyCode" label={ui('currency')} />
      {(['bankName', 'accountName', 'bankCode', 'accountNumber'] as const).map((field) => (
        <TextInput key={field} name={field} label={t(field)} autoComplete="off" />
      ))}
    </>
  );
}

/** Ticking the box gives the form the version of the terms that are on the screen. */
function Terms() {
  const [t, language] = [useAccountText(), useLanguage()];
  const { field, fieldState } = useController<{ acceptedTermsVersion?: string }>({
    name: 'acceptedTermsVersion',
  });
  return (
    <WhenLoaded loaded={useQuery(getDebitTerms, {})} rows={2}>
      {({ terms, termsVersion }) => (
        <Stack>
          <Paper
            variant="outlined"
            role="region"
            aria-label={t('terms')}
            tabIndex={0}
            sx={{ p: 1.5, maxHeight: 200, overflowY: 'auto' }}
          >
            <Typography variant="body2" sx={{ whiteSpace: 'pre-line' }}>
              {terms[language]}
            </Typography>
          </Paper>
          <FormControlLabel
            label={t('acceptTerms')}
            control={
              <Checkbox
                size="small"
                checked={Boolean(field.value)}
                onChange={(_, checked) => field.onChange(checked ? termsVersion : '')}
              />
            }
          />
          {fieldState.error && <FormHelperText error>{fieldState.error.message}</FormHelperText>}
        </Stack>
      )}
    </WhenLoaded>
  );
}

function DebitChoice() {
  const t = useAccountText();
  const directDebit = useWatch<{ directDebit?: boolean }>({ name: 'directDebit' });
  if (!useAside(useQuery(getDebitTerms, {}))?.offered) return null;
  return (
    <>
      <CheckboxInput name="directDebit" label={t('wantDebit')} />
      {directDebit && <Terms />}
    </>
  );
}

/** Staff name the client, and cannot accept the debit terms for it. */
export function AddAccount({ companyId }: { companyId?: string }) {
  const [t, { countryCode, baseCurrencyCode: currencyCode }] = [useAccountText(), useTenant()];
  const defaults = {
    companyId,
    countryCode,
    currencyCode,
    bankName: '',
    accountName: '',
    bankCode: '',
    accountNumber: '',
  };
  return (
    <FormAction
      label={t('add')}
      title={t('add')}
      done={t('applied')}
      schema={addFundingAccount.body}
      defaults={defaults}
      endpoint={addFundingAccount}
      input={(body) => ({ body })}
    >
      <DetailFields />
      {!companyId && <DebitChoice />}
    </FormAction>
  );
}

export function EditAccount({ account }: { account: FundingAccount }) {
  const t = useAccountText();
  const { countryCode, currencyCode, bankName, accountName, bankCode } = account;
  return (
    <FormAction
      label={t('edit')}
      title={t('edit')}
      done={t('applied')}
      schema={editFundingAccount.body}
      defaults={{ countryCode, currencyCode, bankName, accountName, bankCode, accountNumber: '' }}
      endpoint={editFundingAccount}
      input={(body) => targetOf(account, body)}
    >
      <Typography variant="body2" color="textSecondary">
        {t('editHint')}
      </Typography>
      <DetailFields />
    </FormAction>
  );
}

export function ApplyForDebit({ account }: { account: FundingAccount }) {
  const t = useAccountText();
  return (
    <FormAction
      label={t('applyForDebit')}
      title={t('applyForDebit')}
      done={t('applied')}
      schema={applyForDirectDebit.body}
      defaults={{ acceptedTermsVersion: '' }}
      endpoint={applyForDirectDebit}
      input={(body) => targetOf(account, body)}
    >
      <Terms />
    </FormAction>
  );
}
