import { Button, MenuItem, Stack, TextField } from '@mui/material';
import { useState } from 'react';
import { steerRate } from '#shared/demo/contract';
import { useCommand } from '#console/platform/hooks/use-command';
import { showPair } from '#console/platform/hooks/use-format';
import { CommandFeedback } from '#console/ui/form/Form';
import { Panel } from '#console/ui/Page';
import { PriceTile } from '../market/pricing/PriceTile';

const MOVES = [-2, -0.5, 0.5, 2];

export function RateControls({ pairs, frozenPairs }: { pairs: string[]; frozenPairs: string[] }) {
  const [pair, setPair] = useState('AUDUSD');
  const steer = useCommand(steerRate);
  const isFrozen = frozenPairs.includes(pair);
  return (
    <Panel title="Move or freeze a rate">
      <Stack spacing={1.5}>
        <TextField select label="Pair" value={pair} onChange={(event) => setPair(event.target.value)}>
          {pairs.toSorted().map((each) => (
            <MenuItem key={each} value={each}>
              {showPair(each)}
              {frozenPairs.includes(each) && ' (frozen)'}
            </MenuItem>
          ))}
        </TextField>
        <PriceTile key={pair} pair={pair} />
        <Stack direction="row" spacing={1}>
          {MOVES.map((movePercent) => (
            <Button
              key={movePercent}
              fullWidth
              variant="outlined"
              onClick={() => steer.run({ body: { pair, movePercent } })}
            >
              {`${movePercent > 0 ? '+' : ''}${movePercent}%`}
            </Button>
          ))}
        </Stack>
        <Button variant="outlined" onClick={() => steer.run({ body: { pair, frozen: !isFrozen } })}>
          {isFrozen ? 'Let it tick again' : 'Freeze it (stale after 10 s)'}
        </Button>
        <CommandFeedback command={steer} />
      </Stack>
    </Panel>
  );
}
