import { Chip, Stack } from '@mui/material';
import { contactsFeed } from '#shared/modules/parties/clients/contract';
import { useFormat } from '#console/platform/hooks/use-format';
import { LiveList } from '#console/ui/LiveList';
import { Panel } from '#console/ui/Page';
import { SettingRow } from '../sign-in/SettingsPage';
import type { CompanyRow } from './CompanyFacts';
import { AddContact, ContactActions, EditDocument, type Contact } from './ContactActions';
import { useClientText } from './messages';

function ContactRow({ contact, mayEdit }: { contact: Contact; mayEdit: boolean }) {
  const [t, format] = [useClientText(), useFormat()];
  const { name, ownershipPercent: share, dateOfBirth, countryCode } = contact;
  const marks = [
    contact.isPrimary && t('main'),
    contact.isAuthorised && t('authorised'),
    contact.isDirector && t('director'),
    share && t(contact.isBeneficialOwner ? 'beneficialOwner' : 'shareholder', { share }),
    !contact.isActive && t('inactive'),
  ];
  const line = (...parts: (string | null)[]) => <div>{parts.filter(Boolean).join(' · ')}</div>;

  const label = (
    <Stack direction="row" sx={{ gap: 0.75, flexWrap: 'wrap', alignItems: 'center', mb: 0.5 }}>
      {name}
      {marks.map((mark) => mark && <Chip key={mark} size="small" variant="outlined" label={mark} />)}
    </Stack>
  );
  const facts = (
    <>
      {line(contact.jobTitle, contact.email, contact.phone)}
      {line(
        dateOfBirth && t('born', { date: format.date(dateOfBirth) }),
        contact.address,
        countryCode && format.country(countryCode),
      )}
      {contact.identifications.map((document) => (
        <Stack
          key={document.id}
          direction="row"
          sx={{ alignItems: 'center', gap: 1, '& > button': { py: 0, px: 1, border: 0, minHeight: 24 } }}
        >
          {line(
            `${t(document.type)} ${document.number}`,
            format.country(document.issueCountryCode),
            document.expiryDate && t('expires', { date: format.date(document.expiryDate) }),
          )}
          {mayEdit && <EditDocument contact={contact} document={document} />}
        </Stack>
      ))}
    </>
  );
  return (
    <SettingRow label={label} value={facts}>
      {mayEdit && <ContactActions contact={contact} />}
    </SettingRow>
  );
}

export function Contacts({ company: { id: companyId, allowedActions } }: { company: CompanyRow }) {
  const t = useClientText();
  const mayEdit = allowedActions.includes('edit');
  return (
    <Panel
      title={t('contacts')}
      action={mayEdit && <AddContact companyId={companyId} />}
      sx={{ '& li + li': { borderTop: 1, borderColor: 'divider' } }}
    >
      <LiveList feed={contactsFeed} filter={{ companyId, sort: 'creationTime' }} empty={t('noContacts')}>
        {(contact) => <ContactRow contact={contact} mayEdit={mayEdit} />}
      </LiveList>
    </Panel>
  );
}
