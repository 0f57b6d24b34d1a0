import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { Link, Navigate } from 'react-router-dom';
import { switchCompany } from '#shared/modules/parties/sign-in/contract';
import { isApplicant } from '#console/platform/app-definition';
import { useProfile } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useProfileRefresh } from '#console/platform/hooks/use-profile-refresh';
import { Page, Panel } from '#console/ui/Page';
import { useAccountText } from './messages';

function Way({
  title,
  hint,
  to,
  label,
  isMain,
}: {
  title: string;
  hint: string;
  to: string;
  label: string;
  isMain?: boolean;
}) {
  return (
    <Panel title={title}>
      <Typography color="textSecondary" sx={{ mb: 2 }}>
        {hint}
      </Typography>
      <Button component={Link} to={to} variant={isMain ? 'contained' : 'outlined'}>
        {label}
      </Button>
    </Panel>
  );
}

/** Where a client lands until they have an active company. */
export function Welcome() {
  const t = useAccountText();
  const profile = useProfile();
  const [switching, refresh] = [useCommand(switchCompany), useProfileRefresh()];
  const { name, role, company, companies, awaitedCompanies, suspendedFrom } = profile;
  const isSuspended = !company && suspendedFrom.length > 0;
  const others = companies.filter(({ id }) => id !== company?.id);
  if (!isApplicant(profile)) return <Navigate to="/dashboard" replace />;

  return (
    <Box sx={{ maxWidth: 680 }}>
      <Page title={t('welcome', { name })} subtitle={!isSuspended && t('welcomeHint')}>
        {suspendedFrom.map((from) => (
          <Alert key={from} severity="warning">
            {t('suspended', { name: from })}
          </Alert>
        ))}
        {company && <Alert severity="info">{t('inReview', { name: company.name })}</Alert>}
        {awaitedCompanies.map((awaited) => (
          <Alert key={awaited} severity="info">
            {t('awaitingAdmin', { name: awaited })}
          </Alert>
        ))}
        {!company && !isSuspended && role.category === 'individual' && (
          <Way
            isMain
            title={t('applyPersonal')}
            hint={t('applyPersonalHint')}
            to="/individual-onboard/verify-phone"
            label={t('startOrContinue')}
          />
        )}
        {!company && !isSuspended && role.category === 'company' && (
          <>
            <Way
              isMain
              title={t('applyBusiness')}
              hint={t('applyBusinessHint')}
              to="/digital-onboard"
              label={t('startOrContinue')}
            />
            <Way
              title={t('joinInstead')}
              hint={t('joinInsteadHint')}
              to="/join-company"
              label={t('enterCode')}
            />
          </>
        )}
        {others.length > 0 && (
          <Panel title={t('yourCompanies')}>
            <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
              {others.map(({ id, name: label }) => (
                <Button
                  key={id}
                  variant="outlined"
                  onClick={() => switching.run({ params: { id } }).then(refresh)}
                >
                  {label}
                </Button>
              ))}
            </Stack>
          </Panel>
        )}
      </Page>
    </Box>
  );
}
