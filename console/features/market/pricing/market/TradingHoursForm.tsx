import { Button, Chip, Stack, TextField, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { useState } from 'react';
import { date } from '#shared/contract/fields';
import { getTradingHours, setTradingHours } from '#shared/modules/market/pricing/contract';
import type { TradingHours } from '#shared/modules/market/pricing/settings';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { TextInput } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useEditForm } from '#console/ui/form/use-edit';
import { Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const SHRUNK = { inputLabel: { shrink: true } };

function NonTradingDays({
  days,
  disabled,
  onChange,
}: {
  days: string[];
  disabled: boolean;
  onChange: (days: string[]) => void;
}) {
  const format = useFormat();
  const [day, setDay] = useState('');
  return (
    <Stack direction="row" sx={{ gap: 1, alignItems: 'center', flexWrap: 'wrap' }}>
      <TextField
        type="date"
        label="Non-trading day"
        value={day}
        disabled={disabled}
        onChange={({ target }) => setDay(target.value)}
        slotProps={SHRUNK}
        sx={{ width: 170 }}
      />
      <Button
        disabled={!date.safeParse(day).success || days.includes(day)}
        onClick={() => onChange([...days, day].sort())}
      >
        Add
      </Button>
      {days.map((each) => (
        <Chip
          key={each}
          size="small"
          label={format.date(each)}
          onDelete={disabled ? undefined : () => onChange(days.filter((other) => other !== each))}
        />
      ))}
    </Stack>
  );
}

function Editor({ hours }: { hours: TradingHours & { version: number } }) {
  const [form, save] = useEditForm(setTradingHours, hours, setTradingHours.body, hours);
  const { weekdays, nonTradingDays } = form.watch();
  const disabled = !useMay()(setTradingHours.access);
  return (
    <Form form={form} onSubmit={(body) => save.run({ body }, 'Trading hours saved')}>
      <ToggleButtonGroup
        fullWidth
        size="small"
        color="primary"
        aria-label="Trading days"
        disabled={disabled}
        value={weekdays}
        onChange={(_, days: number[]) => form.setValue('weekdays', days)}
      >
        {WEEKDAYS.map((name, index) => (
          <ToggleButton key={name} value={index + 1} sx={{ color: 'text.secondary' }}>
            {name}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      <Stack direction="row" spacing={1}>
        <TextInput
          name="opens"
          label="Opens"
          disabled={disabled}
          helperText="As HH:mm. Equal times mean all day."
        />
        <TextInput name="closes" label="Closes" disabled={disabled} />
      </Stack>
      <NonTradingDays
        days={nonTradingDays}
        disabled={disabled}
        onChange={(days) => form.setValue('nonTradingDays', days)}
      />
      {!disabled && <Submit command={save}>Save trading hours</Submit>}
    </Form>
  );
}

export function TradingHoursForm() {
  return (
    <Panel title={`When clients can deal (${useTenant().timeZone} time)`}>
      <WhenLoaded loaded={useQuery(getTradingHours, {})} rows={3}>
        {(hours) => <Editor hours={hours} />}
      </WhenLoaded>
    </Panel>
  );
}
