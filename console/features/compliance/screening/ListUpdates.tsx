import { FormControlLabel, Stack, Switch, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { switchListUpdates, type listsFeed } from '#shared/modules/compliance/screening/contract';
import { LIST_NAMES } from '#shared/modules/compliance/screening/match';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { CommandFeedback } from '#console/ui/form/Form';

/** The one switch that keeps the lists current. */
export function ListUpdates({ lists }: { lists: readonly RowOf<typeof listsFeed>[] }) {
  const [may, command] = [useMay(), useCommand(switchListUpdates)];
  const switched = lists.filter(({ isSwitched }) => isSwitched);
  const isOn =
    switched.every(({ urls }) => urls.length > 0) && switched.some(({ isFromPublisher }) => isFromPublisher);
  return (
    <Stack>
      <FormControlLabel
        label="Keep the lists current from their publishers"
        disabled={!may(switchListUpdates.access) || command.pending}
        control={
          <Switch
            checked={isOn}
            onChange={(_, enabled) =>
              void command.run(
                { body: { enabled } },
                enabled ? 'The downloads will start in a few seconds' : 'The downloads are off',
              )
            }
          />
        }
      />
      <Typography variant="body2" color="textSecondary">
        Downloads {switched.map(({ source }) => LIST_NAMES[source]).join(', ')}. Check that each publisher's
        terms of use allow it.
      </Typography>
      <CommandFeedback command={command} />
    </Stack>
  );
}
