import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import { Button, FormHelperText, IconButton, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { useFieldArray, useFormContext } from 'react-hook-form';

interface RowsInputProps {
  readonly name: string;
  readonly addLabel: string;
  readonly blank: object;
  /** One row's inputs, whose names start with the prefix. */
  readonly children: (prefix: string) => ReactNode;
}

/** A staff form's list of like rows. */
export function RowsInput({ name, addLabel, blank, children }: RowsInputProps) {
  const { fields, append, remove } = useFieldArray({ name });
  const { getFieldState, formState } = useFormContext();
  const problem = getFieldState(name, formState).error;
  return (
    <>
      {fields.map(({ id }, index) => (
        <Stack
          key={id}
          direction="row"
          role="group"
          aria-label={`Row ${index + 1}`}
          sx={{ gap: 1, alignItems: 'flex-start', '& > div': { flex: 1 } }}
        >
          {children(`${name}.${index}`)}
          <IconButton aria-label={`Remove row ${index + 1}`} onClick={() => remove(index)}>
            <DeleteOutlined />
          </IconButton>
        </Stack>
      ))}
      {problem && <FormHelperText error>{problem.message ?? problem.root?.message}</FormHelperText>}
      <Button onClick={() => append(blank)} sx={{ alignSelf: 'flex-start' }}>
        {addLabel}
      </Button>
    </>
  );
}
