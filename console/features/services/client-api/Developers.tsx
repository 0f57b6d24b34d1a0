import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactNode } from 'react';
import * as contract from '#shared/modules/services/client-api/contract';
import { useMay } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { TextInput } from '#console/ui/form/fields';
import { MultiPickerInput, WholeNumberInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { useApiText } from './messages';

const TONES = { pending: 'progress', delivered: 'good', failed: 'bad' } as const;

function Row({ title, detail, children }: { title: string; detail: string; children: ReactNode }) {
  return (
    <Stack direction="row" sx={{ py: 1, gap: 1, alignItems: 'center', flexWrap: 'wrap' }}>
      <Box sx={{ flex: '1 1 240px', minWidth: 0, overflowWrap: 'anywhere' }}>
        <Typography sx={{ fontWeight: 600 }}>{title}</Typography>
        <Typography variant="body2" color="textSecondary">
          {detail}
        </Typography>
      </Box>
      {children}
    </Stack>
  );
}

function useSecret() {
  const [t, [secret, setSecret]] = [useApiText(), useState<string>()];
  const notice = secret && (
    <Alert
      severity="success"
      onClose={() => setSecret(undefined)}
      sx={{ '& .MuiAlert-message': { flex: 1 } }}
    >
      {t('secretHint')}
      <Facts>
        <Fact label={t('secret')} copyable>
          {secret}
        </Fact>
      </Facts>
    </Alert>
  );
  return [notice, (_: unknown, reply: { secret: string }) => setSecret(reply.secret)] as const;
}

function Keys() {
  const [t, may, format, [notice, onDone]] = [useApiText(), useMay(), useFormat(), useSecret()];
  const add = may(contract.createApiKey.access) && (
    <FormAction
      label={t('newKey')}
      title={t('newKey')}
      submitLabel={t('create')}
      done={t('created')}
      schema={contract.createApiKey.body}
      defaults={{ name: '', scopes: ['read'], days: 365 }}
      endpoint={contract.createApiKey}
      input={(body) => ({ body })}
      onDone={onDone}
    >
      <Typography color="textSecondary">{t('keyHint')}</Typography>
      <TextInput name="name" label={t('name')} autoFocus />
      <MultiPickerInput
        name="scopes"
        label={t('scopes')}
        options={contract.scope.options.map((value) => ({ value, label: t(`scope.${value}`) }))}
      />
      <WholeNumberInput name="days" label={t('days')} />
    </FormAction>
  );
  return (
    <Panel title={t('keys')} action={add}>
      {notice}
      <LiveList feed={contract.apiKeysFeed} filter={{}} empty={t('noKeys')}>
        {({ id, name, prefix, scopes, actsAs, status, expiryTime, lastUsedTime }) => (
          <Row
            title={`${name} · ${scopes.map((each) => t(`scope.${each}`)).join(', ')}`}
            detail={t('keyLine', {
              prefix,
              user: actsAs,
              expiry: format.moment(expiryTime),
              used: lastUsedTime ? format.moment(lastUsedTime) : t('never'),
            })}
          >
            {status === 'revoked' && <StatusChip label={t('revoked')} tone="ended" />}
            {status === 'active' && may(contract.revokeApiKey.access) && (
              <ConfirmAction
                label={t('revoke')}
                title={t('revoke')}
                done={t('revoked')}
                tone="danger"
                endpoint={contract.revokeApiKey}
                input={() => ({ params: { id } })}
              >
                <Typography>{t('revokeHint', { name })}</Typography>
              </ConfirmAction>
            )}
          </Row>
        )}
      </LiveList>
    </Panel>
  );
}

function Webhooks() {
  const [t, may, [notice, onDone]] = [useApiText(), useMay(), useSecret()];
  const all = contract.webhookTopic.options;
  const add = may(contract.createWebhook.access) && (
    <FormAction
      label={t('newWebhook')}
      title={t('newWebhook')}
      submitLabel={t('create')}
      done={t('created')}
      schema={contract.createWebhook.body}
      defaults={{ url: '', topics: all }}
      endpoint={contract.createWebhook}
      input={(body) => ({ body })}
      onDone={onDone}
    >
      <TextInput name="url" label={t('url')} placeholder="https://" autoFocus />
      <MultiPickerInput
        name="topics"
        label={t('topics')}
        options={all.map((value) => ({ value, label: t(`topic.${value}`) }))}
      />
    </FormAction>
  );
  return (
    <Panel title={t('webhooks')} action={add}>
      {notice}
      <LiveList feed={contract.webhooksFeed} filter={{}} empty={t('noWebhooks')}>
        {({ id, url, topics }) => (
          <Row title={url} detail={topics.map((each) => t(`topic.${each}`)).join(', ')}>
            {may(contract.removeWebhook.access) && (
              <ConfirmAction
                label={t('remove')}
                title={t('remove')}
                done={t('removed')}
                tone="danger"
                endpoint={contract.removeWebhook}
                input={() => ({ params: { id } })}
              >
                <Typography sx={{ overflowWrap: 'anywhere' }}>{t('removeHint', { url })}</Typography>
              </ConfirmAction>
            )}
          </Row>
        )}
      </LiveList>
    </Panel>
  );
}

function Deliveries() {
  const [t, format] = [useApiText(), useFormat()];
  return (
    <Panel title={t('deliveries')}>
      <LiveList feed={contract.deliveriesFeed} filter={{}} empty={t('noDeliveries')}>
        {({ id, url, type, referenceNo, status, attempts, creationTime, allowedActions }) => (
          <Row
            title={`${referenceNo} · ${type}`}
            detail={[
              format.shortMoment(creationTime),
              new URL(url).host,
              attempts.length > 0 &&
                t('attempts', { count: attempts.length, answer: attempts.at(-1)?.answer ?? '' }),
            ]
              .filter(Boolean)
              .join(' · ')}
          >
            <StatusChip label={t(status)} tone={TONES[status]} />
            {allowedActions.includes('replay') && (
              <ConfirmAction
                label={t('replay')}
                title={t('replay')}
                done={t('replayed')}
                endpoint={contract.replayDelivery}
                input={() => ({ params: { id } })}
              >
                <Typography>{t('replayHint')}</Typography>
              </ConfirmAction>
            )}
          </Row>
        )}
      </LiveList>
    </Panel>
  );
}

export function Developers() {
  const t = useApiText();
  const reference = (
    <Button variant="outlined" href="/api/docs" target="_blank">
      {t('reference')}
    </Button>
  );
  return (
    <Page title={t('title')} subtitle={t('subtitle')} actions={reference}>
      <Keys />
      <Webhooks />
      <Deliveries />
    </Page>
  );
}
