import { useNavigate } from 'react-router-dom';
import { BENEFICIARY_TYPES, createBeneficiary } from '#shared/beneficiaries/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useCommand } from '#console/platform/hooks/use-command';
import { CountryInput } from '#console/ui/form/CountryInput';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useUiText } from '#console/ui/messages';
import { Page, Panel } from '#console/ui/Page';
import { useBeneficiaryText } from './messages';

export function AddBeneficiary() {
  const [t, ui, navigate, pathTo] = [useBeneficiaryText(), useUiText(), useNavigate(), usePathTo()];
  const create = useCommand(createBeneficiary);
  const form = useContractForm(createBeneficiary.body, { type: 'company' });
  return (
    <Page back title={t('add')}>
      <Panel sx={{ maxWidth: 648 }}>
        <Form
          form={form}
          onSubmit={(body) =>
            create.run({ body }, t('added')).then((added) => added && navigate(pathTo('beneficiaries')))
          }
        >
          <SelectInput
            name="type"
            label={t('type')}
            options={BENEFICIARY_TYPES.map((value) => ({ value, label: t(value) }))}
          />
          <TextInput name="name" label={t('name')} />
          <TextInput name="nickname" label={t('nickname')} />
          <CountryInput name="countryCode" label={t('country')} />
          <TextInput name="address" label={t('address')} />
          <CurrencyInput name="currencyCode" label={ui('currency')} />
          <TextInput name="bankName" label={t('bankName')} />
          <TextInput name="bankCode" label={t('bankCode')} />
          <TextInput name="accountNumber" label={t('accountNumber')} />
          <Submit command={create}>{t('save')}</Submit>
        </Form>
      </Panel>
    </Page>
  );
}
