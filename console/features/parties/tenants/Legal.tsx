import { Link, Typography } from '@mui/material';
import { Link as RouterLink } from 'react-router-dom';
import { useTenant } from '#console/platform/hooks/context';
import { defineText, useLanguage } from '#console/platform/text';

export const useLegalText = defineText('legal', {
  terms: ['Terms and conditions', '条款与条件'],
  backToApp: ['Back to {{tenant}}', '返回 {{tenant}}'],
});

/** The licence statement that ends every client page, with a link to the terms. */
export function Legal() {
  const [t, language, { licenceStatement, licenceStatementZh, hasTerms }] = [
    useLegalText(),
    useLanguage(),
    useTenant(),
  ];
  return (
    <Typography variant="caption" color="textSecondary">
      {(language === 'zh-CN' && licenceStatementZh) || licenceStatement}{' '}
      {hasTerms && (
        <Link component={RouterLink} to="/terms" underline="always" sx={{ whiteSpace: 'nowrap' }}>
          {t('terms')}
        </Link>
      )}
    </Typography>
  );
}
