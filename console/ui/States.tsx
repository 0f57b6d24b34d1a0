import InboxOutlined from '@mui/icons-material/InboxOutlined';
import { Alert, Button, Skeleton, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Problem } from '#shared/contract/refusal';
import { useServices } from '#console/platform/hooks/context';
import type { Loaded } from '#console/platform/loaded';
import { Notice } from './Notice';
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

export function TryAgain({ children }: { children: ReactNode }) {
  const [t, { retries$ }] = [useUiText(), useServices()];
  const action = (
    <Button color="inherit" onClick={() => retries$.next()}>
      {t('tryAgain')}
    </Button>
  );
  return (
    <Notice severity="error" action={action}>
      {children}
    </Notice>
  );
}

/** The gateway has answered what was asked, with a no. */
const REFUSED = [400, 404, 409, 422];

/** Why a read failed, if it did. */
export function ReadFailure({ loaded }: { loaded: Loaded<unknown> }) {
  const t = useUiText();
  if (loaded.state !== 'failed') return null;
  if (REFUSED.includes(loaded.problem.status)) return <ProblemAlert problem={loaded.problem} />;
  return <TryAgain>{`${t('readFailed')} ${loaded.problem.detail}`}</TryAgain>;
}

/** What stands in for a read that has no value. */
export function Unready({ loaded, rows }: { loaded: Loaded<unknown>; rows?: number }) {
  return loaded.state === 'loading' ? <Loading rows={rows} /> : <ReadFailure loaded={loaded} />;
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
  return loaded.state === 'ready' ? children(loaded.value) : <Unready loaded={loaded} rows={rows} />;
}
