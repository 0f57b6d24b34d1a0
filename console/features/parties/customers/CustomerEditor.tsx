import { Stack, Typography } from '@mui/material';
import { useFormContext } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import type { RowOf } from '#shared/contract/feed';
import * as contract from '#shared/modules/parties/customers/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useMay, useServices, useTenant } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { LiveRecord } from '#console/ui/DetailLayout';
import { DownloadButton } from '#console/ui/DownloadButton';
import { CountryInput } from '#console/ui/form/CountryInput';
import { SelectInput, TextInput } from '#console/ui/form/fields';
import { CommandFeedback, Form, Submit } from '#console/ui/form/Form';
import { FieldRow, NullableInput } from '#console/ui/form/more-fields';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useEditForm } from '#console/ui/form/use-edit';
import { useKeptForm } from '#console/ui/form/use-kept-form';
import { Columns, Page, Panel } from '#console/ui/Page';
import { DOCUMENT_EXTENSIONS, UploadButton } from '#console/ui/UploadButton';
import { CompanyInput } from '../clients/CompanyInput';
import { Readiness } from './Customers';
import { useCustomerText } from './messages';

type Customer = RowOf<typeof contract.customersFeed>;

function Fields() {
  const t = useCustomerText();
  const type = useFormContext<contract.CustomerDetails>().watch('type');
  return (
    <>
      <SelectInput
        name="type"
        label={t('type')}
        options={contract.CUSTOMER_TYPES.map((value) => ({ value, label: t(value) }))}
      />
      <TextInput name="name" label={t('name')} />
      <FieldRow>
        <TextInput name="identifier" label={t(`identifier.${type}`)} />
        {type === 'individual' && <NullableInput name="dateOfBirth" type="date" label={t('dateOfBirth')} />}
      </FieldRow>
      <TextInput name="natureOfBusiness" label={t(`nature.${type}`)} />
      <TextInput name="address" label={t('address')} />
      <FieldRow>
        <TextInput name="city" label={t('city')} />
        <TextInput name="postcode" label={t('postcode')} />
      </FieldRow>
      <CountryInput name="countryCode" label={t('country')} />
    </>
  );
}

export function AddCustomer() {
  const [t, navigate, pathTo, create] = [
    useCustomerText(),
    useNavigate(),
    usePathTo(),
    useCommand(contract.createCustomer),
  ];
  const form = useContractForm(contract.createCustomer.body, {
    type: 'company',
    countryCode: useTenant().countryCode,
  });
  const [isStaff, kept] = [useServices().app === 'staff', useKeptForm(form)];
  return (
    <Page back title={t('add')}>
      <Panel sx={{ maxWidth: 648 }}>
        <Form
          form={form}
          onSubmit={(body) =>
            create
              .run({ body }, t('added'))
              .then(kept.forgetIfSent)
              .then((added) => added && navigate(pathTo('customer', added.id), { replace: true }))
          }
        >
          {kept.notice}
          {isStaff && <CompanyInput />}
          <Fields />
          <Submit command={create}>{t('save')}</Submit>
        </Form>
      </Panel>
    </Page>
  );
}

function Proofs({
  customer: { id, documents },
  proof,
  mayEdit,
}: {
  customer: Customer;
  proof: contract.Proof;
  mayEdit: boolean;
}) {
  const [t, upload] = [useCustomerText(), useCommand(contract.addCustomerDocuments)];
  return (
    <Stack spacing={1} sx={{ alignItems: 'flex-start' }}>
      <Typography sx={{ fontWeight: 600 }}>{t(`proof.${proof}`)}</Typography>
      {documents
        .filter((each) => each.proof === proof)
        .map(({ id: fileId, name }) => (
          <Stack key={fileId} direction="row" sx={{ gap: 1, flexWrap: 'wrap', maxWidth: '100%' }}>
            <DownloadButton
              endpoint={contract.getCustomerDocument}
              input={{ params: { id, fileId } }}
              fileName={name}
            >
              {name}
            </DownloadButton>
            {mayEdit && (
              <ConfirmAction
                tone="danger"
                label={t('remove')}
                title={t('removeTitle', { name })}
                done={t('removed')}
                endpoint={contract.removeCustomerDocument}
                input={() => ({ params: { id, fileId } })}
              >
                <Typography>{t('documentsHint')}</Typography>
              </ConfirmAction>
            )}
          </Stack>
        ))}
      <CommandFeedback command={upload} />
      {mayEdit && (
        <UploadButton
          accept={DOCUMENT_EXTENSIONS}
          inputLabel={t(`proof.${proof}`)}
          pending={upload.pending}
          onFiles={(files) => upload.run({ params: { id }, query: { proof }, files }, t('uploaded'))}
        >
          {t('upload')}
        </UploadButton>
      )}
    </Stack>
  );
}

function Editor({ customer }: { customer: Customer }) {
  const [t, may] = [useCustomerText(), useMay()];
  const { id, name, companyName, missingProofs } = customer;
  const [form, update] = useEditForm(
    contract.updateCustomer,
    customer,
    contract.updateCustomer.body,
    customer,
  );
  const mayEdit = may(contract.updateCustomer.access);
  const actions = may(contract.removeCustomer.access) && (
    <ConfirmAction
      tone="danger"
      label={t('remove')}
      title={t('removeTitle', { name })}
      done={t('removed')}
      endpoint={contract.removeCustomer}
      input={() => ({ params: { id } })}
    >
      <Typography>{t('removeHint')}</Typography>
    </ConfirmAction>
  );
  return (
    <Page back title={name} subtitle={companyName} actions={actions}>
      <Columns>
        <Panel>
          <Form form={form} onSubmit={(body) => update.run({ params: { id }, body }, t('saved'))}>
            <Fields />
            <Submit command={update} disabled={!mayEdit}>
              {t('save')}
            </Submit>
          </Form>
        </Panel>
        <Panel title={t('documents')} action={<Readiness missingProofs={missingProofs} />}>
          <Stack spacing={2}>
            <Typography variant="body2" color="textSecondary">
              {t('documentsHint')}
            </Typography>
            {contract.PROOFS.map((proof) => (
              <Proofs key={proof} customer={customer} proof={proof} mayEdit={mayEdit} />
            ))}
          </Stack>
        </Panel>
      </Columns>
    </Page>
  );
}

export function EditCustomer() {
  return (
    <LiveRecord feed={contract.customersFeed}>
      {(customer) => <Editor key={customer.id} customer={customer} />}
    </LiveRecord>
  );
}
