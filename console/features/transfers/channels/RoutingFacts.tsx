import { Typography } from '@mui/material';
import type { RoutingExplanation } from '#shared/modules/transfers/channels/channel';
import { Fact, Facts } from '#console/ui/Facts';
import { VERDICT_NAMES } from './names';

export function RoutingFacts({ routing }: { routing: RoutingExplanation }) {
  const isChosen = (verdict: string) => verdict.startsWith('chosen');
  return (
    <>
      {!routing.some(({ verdict }) => isChosen(verdict)) && (
        <Typography color="error">No channel can carry it.</Typography>
      )}
      <Facts>
        {routing.map(({ channelId, name, verdict }) => (
          <Fact key={channelId} label={name} strong={isChosen(verdict)}>
            {VERDICT_NAMES[verdict]}
          </Fact>
        ))}
      </Facts>
    </>
  );
}
