import { Box, Stack, Typography } from '@mui/material';
import { conversionsFeed } from '#shared/modules/dealing/conversions/contract';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { useAside } from '#console/platform/hooks/use-loaded';
import { describeDeal } from '../../market/pricing/DealFacts';
import { useConversionText } from './messages';
import type { Conversion } from './record';
import { ConversionStatusChip } from './status';

interface BranchProps {
  readonly members: readonly Conversion[];
  readonly ids: readonly string[];
  readonly shownId: string;
}

function Branch({ members, ids, shownId }: BranchProps) {
  const [t, format] = [useConversionText(), useFormat()];
  return (
    <Box
      component="ul"
      sx={{
        m: 0,
        p: 0,
        listStyle: 'none',
        '& ul': { pl: { xs: 1, sm: 2 }, borderLeft: 2, borderColor: 'divider' },
      }}
    >
      {ids
        .flatMap((id) => members.find((member) => member.id === id) ?? [])
        .map((member) => (
          <li key={member.id} aria-current={member.id === shownId}>
            <Box sx={{ py: 0.75 }}>
              <Stack
                direction="row"
                sx={{ gap: 1, flexWrap: 'wrap', alignItems: 'center', justifyContent: 'space-between' }}
              >
                {member.id === shownId ? (
                  <strong>{`${member.referenceNo} · ${t('thisOne')}`}</strong>
                ) : (
                  <ScreenLink to="conversion" id={member.id}>
                    {member.referenceNo}
                  </ScreenLink>
                )}
                <ConversionStatusChip status={member.status} />
              </Stack>
              <Typography variant="body2" color="textSecondary">
                {describeDeal(member)} · {format.date(member.settledOn ?? member.settlementDate)}
              </Typography>
            </Box>
            {member.childConversions.length > 0 && (
              <Branch members={members} ids={member.childConversions.map(({ id }) => id)} shownId={shownId} />
            )}
          </li>
        ))}
    </Box>
  );
}

/** The deal as first booked, with every conversion that has replaced it or a part of it. */
export function Family({ conversion: { id, familyId, childConversions } }: { conversion: Conversion }) {
  const t = useConversionText();
  const hasKin = familyId !== id || childConversions.length > 0;
  const members = useAside(useRows(conversionsFeed, hasKin ? { familyId, limit: 1000 } : null));
  return (
    members && (
      <Panel title={t('family')}>
        <Branch members={members} ids={[familyId]} shownId={id} />
      </Panel>
    )
  );
}
