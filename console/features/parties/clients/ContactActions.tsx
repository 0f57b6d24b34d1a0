import { Typography } from '@mui/material';
import {
  addContact,
  addIdentification,
  changeContact,
  changeIdentification,
  contactDetails,
  enableContact,
  identificationDetails,
  makePrimaryContact,
} from '#shared/modules/parties/clients/contacts';
import { IDENTIFICATION_TYPES, type contactsFeed } from '#shared/modules/parties/clients/contract';
import type { RowOf } from '#shared/contract/feed';
import { useProfile, useTenant } from '#console/platform/hooks/context';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { CountryInput } from '#console/ui/form/CountryInput';
import { CheckboxInput, SelectInput, TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { PhoneInput } from '../sign-in/PhoneInput';
import { blanksOf, withBlanks } from './blanks';
import { useClientText } from './messages';

export type Contact = RowOf<typeof contactsFeed>;

const [contactForm, documentForm] = [withBlanks(contactDetails), withBlanks(identificationDetails)];
const AS_DATE = { type: 'date', slotProps: { inputLabel: { shrink: true } } };
const FIELDS = [
  'name',
  'jobTitle',
  'email',
  'phone',
  'dateOfBirth',
  'countryCode',
  'address',
  'ownershipPercent',
] as const;

const defaultsOf = (contact?: Contact) => ({
  ...blanksOf(contact, FIELDS),
  isAuthorised: contact?.isAuthorised ?? false,
  isDirector: contact?.isDirector ?? false,
});

/** A client cannot change who someone is once staff have vouched for them. */
function useIsLocked(contact?: Contact): boolean {
  return (
    useProfile().role.isCustomer &&
    Boolean(contact?.isAuthorised || contact?.isDirector || contact?.ownershipPercent)
  );
}

function ContactInputs({ contact }: { contact?: Contact }) {
  const [t, isLocked] = [useClientText(), useIsLocked(contact)];
  const isStaff = !useProfile().role.isCustomer;
  return (
    <>
      {isLocked ? (
        <Typography color="textSecondary">{t('vouchedHint')}</Typography>
      ) : (
        <TextInput name="name" label={t('fullName')} autoFocus />
      )}
      <TextInput name="jobTitle" label={t('jobTitle')} />
      <TextInput name="email" label={t('email')} type="email" />
      <PhoneInput name="phone" label={t('phone')} />
      {!isLocked && <TextInput name="dateOfBirth" label={t('dateOfBirth')} {...AS_DATE} />}
      <TextInput name="address" label={t('address')} />
      {!isLocked && <CountryInput name="countryCode" label={t('country')} />}
      {isStaff && (
        <>
          <TextInput
            name="ownershipPercent"
            label="Share owned, %"
            helperText="From 25% they are a beneficial owner."
          />
          <div>
            <CheckboxInput name="isAuthorised" label="Authorised user" />
            <CheckboxInput name="isDirector" label="Director" />
          </div>
        </>
      )}
    </>
  );
}

export function AddContact({ companyId }: { companyId: string }) {
  const t = useClientText();
  return (
    <FormAction
      label={t('addContact')}
      title={t('addContact')}
      done={t('saved')}
      schema={contactForm}
      defaults={defaultsOf()}
      endpoint={addContact}
      input={(values) => ({ body: { ...values, companyId } })}
    >
      <ContactInputs />
    </FormAction>
  );
}

function DocumentInputs() {
  const t = useClientText();
  return (
    <>
      <SelectInput
        name="type"
        label={t('documentType')}
        options={IDENTIFICATION_TYPES.map((value) => ({ value, label: t(value) }))}
      />
      <TextInput name="number" label={t('documentNumber')} autoComplete="off" />
      <CountryInput name="issueCountryCode" label={t('issuedIn')} />
      <TextInput name="expiryDate" label={t('expiryDate')} {...AS_DATE} />
    </>
  );
}

export function EditDocument({
  contact,
  document,
}: {
  contact: Contact;
  document: Contact['identifications'][number];
}) {
  const t = useClientText();
  // A client is shown only the end of the number, so they type it afresh.
  const number = useProfile().role.isCustomer ? '' : document.number;
  if (useIsLocked(contact)) return null;
  return (
    <FormAction
      label={t('editDocument')}
      title={`${t('document')}: ${contact.name}`}
      done={t('saved')}
      schema={documentForm}
      defaults={{ ...blanksOf(document, ['type', 'issueCountryCode', 'expiryDate']), number }}
      endpoint={changeIdentification}
      input={(body) => targetOf(document, body)}
    >
      <DocumentInputs />
    </FormAction>
  );
}

export function ContactActions({ contact }: { contact: Contact }) {
  const [t, isLocked, tenant] = [useClientText(), useIsLocked(contact), useTenant()];
  const { id, name, isActive, isPrimary } = contact;
  const [params, common] = [{ id }, { title: name, done: t('saved') }];
  return (
    <>
      <FormAction
        {...common}
        label={t('edit')}
        schema={contactForm}
        defaults={defaultsOf(contact)}
        endpoint={changeContact}
        input={(body) => targetOf(contact, body)}
      >
        <ContactInputs contact={contact} />
      </FormAction>
      {isActive && !isLocked && (
        <FormAction
          {...common}
          label={t('addDocument')}
          schema={documentForm}
          defaults={{
            type: 'passport',
            number: '',
            issueCountryCode: contact.countryCode ?? tenant.countryCode,
            expiryDate: '',
          }}
          endpoint={addIdentification}
          input={(values) => ({ body: { ...values, contactId: id } })}
        >
          <DocumentInputs />
        </FormAction>
      )}
      {isActive && !isPrimary && (
        <ConfirmAction
          {...common}
          label={t('makeMain')}
          endpoint={makePrimaryContact}
          input={() => ({ params })}
        >
          <Typography>{t('makeMainHint', { name })}</Typography>
        </ConfirmAction>
      )}
      {!isPrimary && !isLocked && (
        <ConfirmAction
          {...common}
          label={t(isActive ? 'deactivate' : 'reactivate')}
          endpoint={enableContact}
          input={() => targetOf(contact, { isActive: !isActive })}
        >
          <Typography>{t(isActive ? 'deactivateHint' : 'reactivateHint', { name })}</Typography>
        </ConfirmAction>
      )}
    </>
  );
}
