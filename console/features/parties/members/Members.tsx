import { Stack, Typography } from '@mui/material';
import { MAX_WINDOW_ROWS, type RowOf } from '#shared/contract/feed';
import {
  invitationsFeed,
  INVITERS,
  membersFeed,
  reinvite,
  withdrawInvitation,
} from '#shared/modules/parties/members/contract';
import { useMay, useProfile } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Page, Panel } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { allLoaded } from '#console/platform/loaded';
import { SettingRow } from '../sign-in/SettingsPage';
import { InviteMember, MakeActivationCode } from './Invite';
import { MemberActions, MemberStatus, type Member } from './MemberActions';
import { useMemberText } from './messages';
import { useRoleWords } from './roles';

const DIVIDED = {
  '& li + li': { borderTop: 1, borderColor: 'divider' },
  '& ul': { m: 0, p: 0, listStyle: 'none' },
};

function MemberRow({ member }: { member: Member }) {
  const [t, words] = [useMemberText(), useRoleWords()];
  const { name, status, email, roleName, jobTitle } = member;
  return (
    <li>
      <SettingRow
        label={
          <>
            {name} <MemberStatus status={status} />
          </>
        }
        value={[roleName && words(roleName), jobTitle && t(jobTitle), email].filter(Boolean).join(' · ')}
      >
        <MemberActions member={member} />
      </SettingRow>
    </li>
  );
}

function InvitationRow({
  invitation: { id, email, roleName, invitedBy, expiryTime },
}: {
  invitation: RowOf<typeof invitationsFeed>;
}) {
  const [t, words, format, may] = [useMemberText(), useRoleWords(), useFormat(), useMay()];
  const input = () => ({ params: { id } });
  return (
    <li>
      <SettingRow
        label={
          <>
            {email} <StatusChip tone="progress" label={t('invited')} />
          </>
        }
        value={t('invitationFacts', {
          role: words(roleName),
          inviter: invitedBy,
          until: format.shortMoment(expiryTime),
        })}
      >
        {may(INVITERS) && (
          <>
            <ConfirmAction
              label={t('reinvite')}
              title={t('reinvite')}
              done={t('invitationSent')}
              endpoint={reinvite}
              input={input}
            >
              <Typography>{t('reinviteHint', { email })}</Typography>
            </ConfirmAction>
            <ConfirmAction
              label={t('withdraw')}
              title={t('withdraw')}
              done={t('saved')}
              tone="danger"
              endpoint={withdrawInvitation}
              input={input}
            >
              <Typography>{t('withdrawHint', { email })}</Typography>
            </ConfirmAction>
          </>
        )}
      </SettingRow>
    </li>
  );
}

/** A company's existing and pending members, for its Admins and for staff. */
export function CompanyMembers({
  companyId,
  category,
}: {
  companyId: string;
  category: 'enterprise' | 'individual';
}) {
  const [t, may] = [useMemberText(), useMay()];
  const members = useRows(membersFeed, {
    companyId,
    status: ['pending', 'active', 'inactive'],
    limit: MAX_WINDOW_ROWS,
  });
  const invited = useRows(invitationsFeed, { companyId, status: ['pending'] });
  const isBusiness = category === 'enterprise';

  return (
    <WhenLoaded loaded={allLoaded(members, invited)}>
      {([rows, invitations]) => {
        const sorted = rows.toSorted((one, other) => one.name.localeCompare(other.name));
        const [asking, existing] = [
          sorted.filter(({ status }) => status === 'pending'),
          sorted.filter(({ status }) => status !== 'pending'),
        ];
        const waiting = asking.length + invitations.length;
        const actions = may(INVITERS) && (isBusiness || rows.length === 0) && (
          <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
            <InviteMember companyId={companyId} category={isBusiness ? 'company' : category} />
            {isBusiness && <MakeActivationCode companyId={companyId} />}
          </Stack>
        );
        return (
          <>
            <Panel title={t('existing')} action={actions} sx={DIVIDED}>
              {existing.length === 0 && <Empty>{t('noMembers')}</Empty>}
              <ul>
                {existing.map((member) => (
                  <MemberRow key={member.id} member={member} />
                ))}
              </ul>
            </Panel>
            <Panel title={t('pendingMembers')} sx={DIVIDED}>
              {waiting === 0 && <Typography color="textSecondary">{t('nonePending')}</Typography>}
              <ul>
                {asking.map((member) => (
                  <MemberRow key={member.id} member={member} />
                ))}
                {invitations.map((invitation) => (
                  <InvitationRow key={invitation.id} invitation={invitation} />
                ))}
              </ul>
            </Panel>
          </>
        );
      }}
    </WhenLoaded>
  );
}

export function Members() {
  const { company } = useProfile();
  return (
    <Page title={useMemberText()('members')}>
      {company && <CompanyMembers companyId={company.id} category={company.category} />}
    </Page>
  );
}
