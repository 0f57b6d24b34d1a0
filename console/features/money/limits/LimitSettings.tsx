import { Box, Stack, Typography } from '@mui/material';
import { dateIn } from '#shared/calendar/zone';
import {
  changeMemberLimits,
  companyLimitsFeed,
  memberLimitsFeed,
  setCompanyLimits,
} from '#shared/modules/money/limits/contract';
import { useMay, useServices, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { Columns, Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { useRoleWords } from '../../parties/members/roles';
import { ChangeMemberLimits, ChangeOwnLimits, ChangeProviderLimits, ChangeTerms } from './LimitActions';
import { LimitFact, Usage, type CompanyLimits, type MemberLimits } from './LimitFacts';
import { useLimitText } from './messages';

/** Staff set the provider's limits, and can change the company's own at its request. */
function useRights() {
  const [may, t] = [useMay(), useLimitText()];
  const isStaff = useServices().app === 'staff';
  const changes = may(changeMemberLimits.access);
  return {
    isStaff,
    changes,
    setsTerms: may(setCompanyLimits.access),
    ownLabel: isStaff ? 'Change theirs' : t('change'),
  };
}

function Member({ member }: { member: MemberLimits }) {
  const [t, { timeZone }, { isStaff, changes, ownLabel }] = [useLimitText(), useTenant(), useRights()];
  const roleName = useRoleWords()(member.roleName);
  const used = member.lastUsed?.day === dateIn(timeZone, new Date()) ? member.lastUsed.amount : '0.00';
  const actions = changes && (
    <Stack direction="row" sx={{ gap: 1 }}>
      <ChangeMemberLimits member={member} layer="byCompany" label={ownLabel} />
      {isStaff && <ChangeMemberLimits member={member} layer="byStaff" label="Set ours" />}
    </Stack>
  );
  return (
    <Panel title={`${member.userName} · ${roleName}`} action={actions}>
      <Facts>
        <LimitFact label={t('singleConversion')} layers={member.singleConversion} />
        <LimitFact label={t('singlePayment')} layers={member.singlePayment} />
        <LimitFact label={t('dailyTotal')} layers={member.dailyTotal} />
      </Facts>
      <Usage label={t('usedToday')} used={used} limit={member.dailyTotal.effective} />
    </Panel>
  );
}

function Limits({ company }: { company: CompanyLimits }) {
  const [t, { changes, setsTerms, ownLabel }] = [useLimitText(), useRights()];
  const members = useRows(memberLimitsFeed, { companyId: company.id, sort: 'creationTime' });
  const actions = (
    <Stack direction="row" sx={{ gap: 1 }}>
      {changes && <ChangeOwnLimits company={company} label={ownLabel} />}
      {setsTerms && <ChangeProviderLimits company={company} />}
    </Stack>
  );
  return (
    <>
      <Columns ratio={[1, 1]}>
        <Panel title={t('company')} action={actions}>
          <Facts>
            <LimitFact label={t('singleConversion')} layers={company.singleConversion} />
            <LimitFact label={t('singlePayment')} layers={company.singlePayment} />
            <LimitFact label={t('hedging')} layers={company.hedging} />
          </Facts>
          <Usage label={t('hedgingUse')} used={company.hedgingUsed} limit={company.hedging.effective} />
        </Panel>
        <Panel title={t('terms')} action={setsTerms && <ChangeTerms company={company} />}>
          <Facts>
            <Fact label={t('tenor')}>{t('days', { days: company.tenorDays })}</Fact>
            <Fact label={t('initialMargin')}>{`${company.initialMarginPercent}%`}</Fact>
            <Fact label={t('maxUnrealisedLoss')}>{showMoney(company.maxUnrealisedLoss, 'AUD')}</Fact>
          </Facts>
        </Panel>
      </Columns>
      <Box>
        <Typography variant="h2">{t('members')}</Typography>
        <Typography variant="body2" color="textSecondary">
          {t('membersHint')}
        </Typography>
      </Box>
      <WhenLoaded loaded={members}>
        {(rows) => (
          <Columns ratio={[1, 1]}>
            {rows.map((member) => (
              <Member key={member.id} member={member} />
            ))}
          </Columns>
        )}
      </WhenLoaded>
    </>
  );
}

export function MyLimits() {
  const t = useLimitText();
  return (
    <Page title={t('limits')} subtitle={t('subtitle')}>
      <WhenLoaded loaded={useRows(companyLimitsFeed, {})}>
        {([company]) => company && <Limits company={company} />}
      </WhenLoaded>
    </Page>
  );
}

export function CompanyLimitDetail() {
  const t = useLimitText();
  return (
    <LiveRecord feed={companyLimitsFeed}>
      {(company) => (
        <Box sx={{ maxWidth: 1100 }}>
          <Page back title={company.companyName} subtitle={t('subtitle')}>
            <Limits company={company} />
          </Page>
        </Box>
      )}
    </LiveRecord>
  );
}
