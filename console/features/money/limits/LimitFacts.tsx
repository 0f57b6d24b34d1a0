import { Box, LinearProgress, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import type { companyLimitsFeed, memberLimitsFeed } from '#shared/modules/money/limits/contract';
import { useTenant } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { Fact } from '#console/ui/Facts';
import { useLimitText } from './messages';

export type CompanyLimits = RowOf<typeof companyLimitsFeed>;
export type MemberLimits = RowOf<typeof memberLimitsFeed>;
export type Layers = MemberLimits['dailyTotal'];

const NEARLY_FULL_PERCENT = 90;

export const percentUsed = (used: string, limit: string) =>
  Math.min(100, Math.round((100 * Number(used)) / Number(limit)) || 0);

/** The limit that binds, and who set it. */
export function LimitFact({ label, layers: { effective, byCompany } }: { label: string; layers: Layers }) {
  const [t, { name: provider }] = [useLimitText(), useTenant()];
  if (effective === null) return <Fact label={label}>{t('none')}</Fact>;
  return (
    <Fact label={label}>
      {showMoney(effective, 'AUD')}
      <Typography component="span" variant="caption" color="textSecondary" sx={{ display: 'block' }}>
        {t(effective === byCompany ? 'byCompany' : 'byStaff', { provider })}
      </Typography>
    </Fact>
  );
}

export function Usage({ label, used, limit }: { label: string; used: string; limit: string | null }) {
  const t = useLimitText();
  const percent = limit === null ? undefined : percentUsed(used, limit);
  return (
    <Box sx={{ pt: 1, borderTop: 1, borderColor: 'divider' }}>
      <Box
        sx={{ display: 'flex', justifyContent: 'space-between', flexWrap: 'wrap', columnGap: 2, mb: 0.75 }}
      >
        <Typography variant="body2" color="textSecondary">
          {label}
        </Typography>
        <Typography variant="body2" sx={{ fontWeight: 600, ml: 'auto' }}>
          {limit === null
            ? showMoney(used, 'AUD')
            : t('usedOf', { used: showMoney(used, 'AUD'), limit: showMoney(limit, 'AUD') })}
        </Typography>
      </Box>
      {percent !== undefined && (
        <LinearProgress
          aria-label={label}
          variant="determinate"
          value={percent}
          color={percent < NEARLY_FULL_PERCENT ? 'primary' : 'warning'}
          sx={{ height: 6, borderRadius: 3 }}
        />
      )}
    </Box>
  );
}
