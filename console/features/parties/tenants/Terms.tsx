import { Typography } from '@mui/material';
import { getLoginInfo } from '#shared/modules/parties/tenants/contract';
import { useQuery } from '#console/platform/hooks/use-query';
import { useLanguage } from '#console/platform/text';
import { WhenLoaded } from '#console/ui/States';
import { OnwardLink, PublicPage } from '../identity/PublicPage';
import { useLegalText } from './Legal';

export function Terms() {
  const [t, language] = [useLegalText(), useLanguage()];
  return (
    <PublicPage title={t('terms')}>
      <WhenLoaded loaded={useQuery(getLoginInfo, {})}>
        {({ name: tenant, termsEn, termsZh }) => (
          <>
            <Typography sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
              {(language === 'zh-CN' && termsZh) || termsEn}
            </Typography>
            <OnwardLink to="/">{t('backToApp', { tenant })}</OnwardLink>
          </>
        )}
      </WhenLoaded>
    </PublicPage>
  );
}
