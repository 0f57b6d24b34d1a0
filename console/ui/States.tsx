import InboxOutlined from '@mui/icons-material/InboxOutlined';
import { Alert, Skeleton, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Problem } from '#shared/contract/refusal';
import type { Loaded } from '#console/platform/hooks/use-observable';
import { useUiText } from './messages';

export function Loading({ rows = 5 }: { rows?: number }) {
  return (
    <Stack role="status" aria-label={useUiText()('loading')} spacing={1} sx={{ width: '100%' }}>
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} variant="rounded" height={36} />
      ))}
    </Stack>
  );
}

export function Empty({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <Stack
      spacing={1}
      sx={{ alignItems: 'center', textAlign: 'center', py: 4, px: 2, color: 'text.secondary' }}
    >
      <InboxOutlined fontSize="large" />
      {title && (
        <Typography variant="h1" color="textPrimary">
          {title}
        </Typography>
      )}
      <Typography component="div">{children}</Typography>
    </Stack>
  );
}

export function NotFound() {
  const t = useUiText();
  return <Empty title={t('notFound')}>{t('notFoundHint')}</Empty>;
}

export function ProblemAlert({ problem }: { problem: Problem | undefined }) {
  return problem ? <Alert severity="error">{problem.detail}</Alert> : null;
}

/** Shows the loading and failed states, so that a screen need only describe the loaded one. */
export function WhenLoaded<Value>({
  loaded,
  rows,
  children,
}: {
  loaded: Loaded<Value>;
  rows?: number;
  children: (value: Value) => ReactNode;
}) {
  if (loaded.problem) return <ProblemAlert problem={loaded.problem} />;
  return loaded.value === undefined ? <Loading rows={rows} /> : children(loaded.value);
}
