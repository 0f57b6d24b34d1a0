import { FormControlLabel, Radio, RadioGroup } from '@mui/material';
import { useState } from 'react';
import type { CommandStatus } from '#console/platform/hooks/use-command';
import { CommandFeedback } from '#console/ui/form/Form';
import { Panel } from '#console/ui/Page';

interface ModeControlProps<Mode extends string> {
  readonly title: string;
  readonly modes: Record<Mode, string>;
  readonly initialMode: Mode;
  readonly command: CommandStatus;
  /** Resolves with undefined if the sandbox did not take it. */
  readonly onChoose: (mode: Mode) => Promise<unknown>;
}

/** How one of the sandboxes behaves from now on. */
export function ModeControl<Mode extends string>({
  title,
  modes,
  initialMode,
  command,
  onChoose,
}: ModeControlProps<Mode>) {
  const [mode, showMode] = useState(initialMode);

  async function choose(next: Mode) {
    showMode(next);
    if ((await onChoose(next)) === undefined) showMode(mode);
  }

  return (
    <Panel title={title}>
      <RadioGroup value={mode} onChange={(_, next) => choose(next as Mode)}>
        {Object.entries<string>(modes).map(([each, label]) => (
          <FormControlLabel key={each} value={each} label={label} control={<Radio size="small" />} />
        ))}
      </RadioGroup>
      <CommandFeedback command={command} />
    </Panel>
  );
}
