import type { ReactNode } from 'react';
import { changeCompany } from '#shared/modules/parties/clients/companies';
import type { companiesFeed } from '#shared/modules/parties/clients/contract';
import { REGISTRY_FORMATS } from '#shared/modules/parties/clients/profile';
import type { RowOf } from '#shared/contract/feed';
import { useProfile } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { PhoneInput } from '../sign-in/PhoneInput';
import { AddressInputs } from './AddressInputs';
import { blanksOf, withBlanks } from './blanks';
import { useClientText } from './messages';

export type CompanyRow = RowOf<typeof companiesFeed>;

const schema = withBlanks(changeCompany.body);
const CONTACT_FIELDS = ['tradeName', 'businessPhone', 'contactEmail', 'website'] as const;
const ADDRESS_FIELDS = ['businessType', 'address', 'city', 'state', 'postcode'] as const;

/** What the company's own country calls its two numbers. */
export function useNumberNames(countryCode: string) {
  const t = useClientText();
  const nameOf = (field: 'companyNumber' | 'businessNumber') => {
    const name = REGISTRY_FORMATS[countryCode]?.[field].name;
    return name && /^[A-Z]+$/.test(name) ? name : t(field);
  };
  return { companyNumber: nameOf('companyNumber'), businessNumber: nameOf('businessNumber') };
}

export function CompanyFacts({ company, children }: { company: CompanyRow; children?: ReactNode }) {
  const [t, format, names] = [useClientText(), useFormat(), useNumberNames(company.countryCode)];
  const { address, city, state, postcode, incorporationDate, accountManager } = company;
  return (
    <Facts>
      <Fact label={t('name')}>{company.name}</Fact>
      <Fact label={t('clientReference')} copyable>
        {company.referenceNo}
      </Fact>
      {company.category === 'enterprise' && (
        <>
          <Fact label={t('tradeName')}>{company.tradeName}</Fact>
          <Fact label={t('businessType')}>{company.businessType}</Fact>
          <Fact label={names.companyNumber}>{company.companyNumber}</Fact>
          <Fact label={names.businessNumber}>{company.businessNumber}</Fact>
          <Fact label={t('incorporationDate')}>{incorporationDate && format.date(incorporationDate)}</Fact>
          <Fact label={t('website')}>{company.website}</Fact>
        </>
      )}
      <Fact label={t('phone')}>{company.businessPhone}</Fact>
      <Fact label={t('email')}>{company.contactEmail}</Fact>
      <Fact label={t('address')}>
        {[address, [city, state, postcode].filter(Boolean).join(' ')].filter(Boolean).join(', ')}
      </Fact>
      <Fact label={t('country')}>{format.country(company.countryCode)}</Fact>
      <Fact label={t('accountManager')}>
        {accountManager && `${accountManager.name}, ${accountManager.email}`}
      </Fact>
      {children}
    </Facts>
  );
}

export function EditCompany({ company }: { company: CompanyRow }) {
  const t = useClientText();
  const isStaff = !useProfile().role.isCustomer;
  const isBusiness = company.category === 'enterprise';
  if (!company.allowedActions.includes('edit')) return null;
  return (
    <FormAction
      label={t('edit')}
      title={company.name}
      done={t('saved')}
      schema={schema}
      defaults={blanksOf(company, isStaff ? [...CONTACT_FIELDS, ...ADDRESS_FIELDS] : CONTACT_FIELDS)}
      endpoint={changeCompany}
      input={(body) => targetOf(company, body)}
    >
      {isBusiness && <TextInput name="tradeName" label={t('tradeName')} />}
      {isBusiness && isStaff && <TextInput name="businessType" label={t('businessType')} />}
      <PhoneInput name="businessPhone" label={t('phone')} />
      <TextInput name="contactEmail" label={t('email')} type="email" />
      {isBusiness && <TextInput name="website" label={t('website')} />}
      {isStaff && <AddressInputs countryCode={company.countryCode} />}
    </FormAction>
  );
}
