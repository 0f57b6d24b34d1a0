import { Box, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import { featureOf } from '#shared/access/families';
import { ACTIONS, type Action } from '#shared/access/permissions';
import { Panel } from '#console/ui/Page';
import { byGroup, nameOf } from './feature-names';

const LEVELS: readonly (readonly [string, readonly Action[]])[] = [
  ['None', []],
  ['Read Only', ['read']],
  ['Writable', ['read', 'create', 'update']],
  ['Full Access', ACTIONS],
];
const HEADINGS: Record<Action, string> = { read: 'View', create: 'Create', update: 'Edit', delete: 'Delete' };

const NATIVE = {
  '& td, & th': { px: 0.5, py: 0.25 },
  '& input': { width: 24, height: 24, m: 0, verticalAlign: 'middle', scale: '0.7' },
  '& select': {
    font: 'inherit',
    color: 'text.primary',
    bgcolor: 'background.paper',
    border: 1,
    borderColor: 'divider',
    borderRadius: '4px',
    height: 26,
  },
};

interface MatrixProps {
  readonly features: readonly string[];
  readonly held: readonly string[];
  /** False for what the parent role or the editor lacks, and for everything when the role cannot be edited. */
  readonly isInReach: (permission: string) => boolean;
  readonly onChange: (held: string[]) => void;
}

function FeatureRow({
  feature,
  held,
  isInReach,
  onChange,
}: Omit<MatrixProps, 'features'> & { feature: string }) {
  const { group, label } = nameOf(feature);
  const actions = ACTIONS.filter((action) => held.includes(`${feature}:${action}`));
  const level = LEVELS.find(([, each]) => each.join() === actions.join())?.[0] ?? 'Custom';
  const reaches = (action: Action) => isInReach(`${feature}:${action}`);
  const set = (next: readonly Action[]) =>
    onChange([
      ...held.filter((each) => featureOf(each) !== feature),
      ...next.map((action) => `${feature}:${action}`),
    ]);

  /** Every action needs viewing, so ticking one ticks that, and unticking that unticks all. */
  function toggle(action: Action, isOn: boolean) {
    if (isOn) set([...new Set<Action>([...actions, 'read', action])]);
    else set(action === 'read' ? [] : actions.filter((each) => each !== action));
  }

  return (
    <TableRow>
      <TableCell component="th" scope="row">
        {label}
      </TableCell>
      <TableCell width={112}>
        <select
          aria-label={`${group}, ${label}: level`}
          value={level}
          disabled={!reaches('read')}
          onChange={({ target }) => set(LEVELS.find(([name]) => name === target.value)?.[1] ?? actions)}
        >
          {LEVELS.map(([name, each]) => (
            <option key={name} disabled={!each.every(reaches)}>
              {name}
            </option>
          ))}
          {level === 'Custom' && <option>Custom</option>}
        </select>
      </TableCell>
      {ACTIONS.map((action) => (
        <TableCell key={action} align="center" width={52}>
          <input
            type="checkbox"
            aria-label={`${group}, ${label}: ${HEADINGS[action]}`}
            checked={actions.includes(action)}
            disabled={!reaches(action)}
            onChange={({ target }) => toggle(action, target.checked)}
          />
        </TableCell>
      ))}
    </TableRow>
  );
}

export function PermissionMatrix({ features, ...props }: MatrixProps) {
  return (
    <Box sx={{ columnWidth: 520, columnGap: 2 }}>
      {byGroup(features).map(([group, members]) => (
        <Panel key={group} title={group} sx={{ breakInside: 'avoid', mb: 2 }}>
          <Table size="small" sx={NATIVE}>
            <TableHead>
              <TableRow>
                <TableCell>Feature</TableCell>
                <TableCell>Level</TableCell>
                {ACTIONS.map((action) => (
                  <TableCell key={action} align="center">
                    {HEADINGS[action]}
                  </TableCell>
                ))}
              </TableRow>
            </TableHead>
            <TableBody>
              {members.map((feature) => (
                <FeatureRow key={feature} feature={feature} {...props} />
              ))}
            </TableBody>
          </Table>
        </Panel>
      ))}
    </Box>
  );
}
