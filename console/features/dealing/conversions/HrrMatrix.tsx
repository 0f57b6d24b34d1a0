import {
  Alert,
  Autocomplete,
  Button,
  MenuItem,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
} from '@mui/material';
import { useState } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import { getHrrMatrix, setHrrMatrix } from '#shared/modules/dealing/conversions/contract';
import { hrrMatrix, RISK_LEVELS, type RiskLevel } from '#shared/modules/dealing/conversions/settings';
import { groupDigits } from '#shared/money/money';
import { useIsLive, useMay, useTenant } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { CommandFeedback } from '#console/ui/form/Form';
import { useEdit } from '#console/ui/form/use-edit';
import { Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { matching } from '#console/ui/form/matching';
import { RISK, RiskChip } from './PreviewFacts';

const bandsOf = ([first, second]: readonly string[], unit: string) => [
  `Up to ${first} ${unit}`,
  `Up to ${second} ${unit}`,
  `Over ${second} ${unit}`,
];
const digitsIn = (event: { target: { value: string } }) => event.target.value.replace(/\D/g, '').slice(0, 12);
const BOUNDS = ['First', 'Second'];

function Editor({ saved: { eligibleRoles, version, ...saved } }: { saved: ReplyOf<typeof getHrrMatrix> }) {
  const [matrix, setMatrix] = useState(saved);
  const command = useEdit(setHrrMatrix, { version }, saved, () => setMatrix(saved));
  const [disabled, isLive, currency] = [
    !useMay()(setHrrMatrix.access),
    useIsLive(),
    useTenant().baseCurrencyCode,
  ];
  const change = (changes: Partial<typeof saved>) => setMatrix({ ...matrix, ...changes });
  const { levels, lossBounds, dayBounds, approvers } = matrix;
  const [losses, days] = [
    bandsOf(lossBounds.map(groupDigits), currency),
    bandsOf(dayBounds.map(String), 'days'),
  ];
  const isValid = hrrMatrix.safeParse(matrix).success;

  return (
    <Stack spacing={1.5} sx={{ maxWidth: 860 }}>
      <Panel title="Risk levels">
        <Table size="small">
          <TableHead>
            <TableRow>
              <TableCell>Client&apos;s total rolled loss</TableCell>
              {days.map((band, index) => (
                <TableCell key={index}>{band}</TableCell>
              ))}
            </TableRow>
          </TableHead>
          <TableBody>
            {levels.map((cells, row) => (
              <TableRow key={row}>
                <TableCell component="th" scope="row">
                  {losses[row]}
                </TableCell>
                {cells.map((level, column) => (
                  <TableCell key={column}>
                    <TextField
                      select
                      size="small"
                      disabled={disabled}
                      value={level}
                      onChange={({ target }) =>
                        change({ levels: levels.with(row, cells.with(column, target.value as RiskLevel)) })
                      }
                      slotProps={{
                        select: { SelectDisplayProps: { 'aria-label': `${losses[row]}, ${days[column]}` } },
                      }}
                    >
                      {RISK_LEVELS.map((each) => (
                        <MenuItem key={each} value={each}>
                          <RiskChip level={each} />
                        </MenuItem>
                      ))}
                    </TextField>
                  </TableCell>
                ))}
              </TableRow>
            ))}
          </TableBody>
        </Table>
      </Panel>
      <Panel title="Bounds">
        <Stack direction="row" sx={{ gap: 1.5, pt: 1 }}>
          {lossBounds.map((bound, index) => (
            <TextField
              key={index}
              disabled={disabled}
              label={`${BOUNDS[index]} loss (${currency})`}
              value={bound}
              onChange={(event) => change({ lossBounds: lossBounds.with(index, digitsIn(event)) })}
            />
          ))}
          {dayBounds.map((bound, index) => (
            <TextField
              key={index}
              disabled={disabled}
              label={`${BOUNDS[index]} days`}
              value={bound}
              onChange={(event) => change({ dayBounds: dayBounds.with(index, Number(digitsIn(event))) })}
            />
          ))}
          <TextField
            disabled={disabled}
            label="Longest roll (days)"
            value={matrix.maxDays}
            onChange={(event) => change({ maxDays: Number(digitsIn(event)) })}
          />
        </Stack>
      </Panel>
      <Panel title="Who approves">
        <Stack spacing={2} sx={{ pt: 1 }}>
          {(['medium', 'high'] as const).map((level) => (
            <Autocomplete
              key={level}
              multiple
              disabled={disabled}
              options={eligibleRoles}
              filterOptions={(roles, { inputValue }) => matching(roles, inputValue, (role) => role)}
              value={approvers[level]}
              onChange={(_, roles) => change({ approvers: { ...approvers, [level]: roles } })}
              renderInput={(params) => <TextField {...params} label={`${RISK[level].label} risk`} />}
            />
          ))}
        </Stack>
      </Panel>
      {!isValid && (
        <Alert severity="warning">
          Each second bound must be above the first, days go up to 3,650, and each level needs a role.
        </Alert>
      )}
      <CommandFeedback command={command} />
      {!disabled && (
        <Button
          variant="contained"
          sx={{ alignSelf: 'flex-start' }}
          disabled={!isValid || !isLive}
          loading={command.pending}
          onClick={() => command.run({ body: matrix }, 'HRR matrix saved')}
        >
          Save
        </Button>
      )}
    </Stack>
  );
}

export function HrrMatrix() {
  return (
    <Page
      title="HRR matrix"
      subtitle="A low-risk rollover goes through at once. Days count from the deal's original value date."
    >
      <WhenLoaded loaded={useQuery(getHrrMatrix, {})}>{(saved) => <Editor saved={saved} />}</WhenLoaded>
    </Page>
  );
}
