import ExpandMore from '@mui/icons-material/ExpandMore';
import PlayCircleOutlined from '@mui/icons-material/PlayCircleOutlined';
import { Accordion, AccordionDetails, AccordionSummary, Button, Stack, Typography } from '@mui/material';
import { readHelp } from '#shared/modules/services/help/contract';
import { useServices } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { useLanguage } from '#console/platform/text';
import { FilterBar } from '#console/ui/FilterBar';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Empty, WhenLoaded } from '#console/ui/States';
import { matching } from '#console/ui/form/matching';
import { useSupportText } from '../support/messages';

function VideoLink({ url, children }: { url: string; children: string }) {
  return (
    <Button
      href={url}
      target="_blank"
      rel="noopener noreferrer"
      startIcon={<PlayCircleOutlined />}
      sx={{ whiteSpace: 'normal', textAlign: 'left' }}
    >
      {children}
    </Button>
  );
}

export function HelpCentre() {
  const [t, url, isChinese] = [useSupportText(), useUrlFilter(), useLanguage() === 'zh-CN'];
  const audiences = ['everyone', useServices().app === 'individual' ? 'individual' : 'enterprise'];

  return (
    <Page
      title={t('help')}
      actions={
        <ScreenButton to="newTicket" variant="contained">
          {t('askUs')}
        </ScreenButton>
      }
    >
      <FilterBar url={url} />
      <WhenLoaded loaded={useQuery(readHelp, {})}>
        {(all) => {
          const offered = all
            .map((each) => ({
              ...each,
              title: isChinese ? each.titleZh : each.titleEn,
              body: isChinese ? each.bodyZh : each.bodyEn,
            }))
            .filter(({ audience }) => audiences.includes(audience));
          const articles = matching(
            offered,
            url.filter.search ?? '',
            ({ title, body }) => `${title} ${body}`,
          );
          const videos = articles.filter((article) => article.videoUrl);
          return (
            <>
              {articles.length === 0 && <Empty>{t('noArticles')}</Empty>}
              <div>
                {articles.map(({ id, title, body, videoUrl }) => (
                  <Accordion
                    key={id}
                    variant="outlined"
                    disableGutters
                    slotProps={{ heading: { component: 'h2' } }}
                  >
                    <AccordionSummary expandIcon={<ExpandMore />}>
                      <Typography component="span" sx={{ fontWeight: 600, overflowWrap: 'anywhere' }}>
                        {title}
                      </Typography>
                    </AccordionSummary>
                    <AccordionDetails>
                      <Typography sx={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
                        {body}
                      </Typography>
                      {videoUrl && <VideoLink url={videoUrl}>{t('watch')}</VideoLink>}
                    </AccordionDetails>
                  </Accordion>
                ))}
              </div>
              {videos.length > 0 && (
                <Panel title={t('videos')}>
                  <Stack sx={{ alignItems: 'flex-start' }}>
                    {videos.map(({ id, title, videoUrl }) => (
                      <VideoLink key={id} url={videoUrl}>
                        {title}
                      </VideoLink>
                    ))}
                  </Stack>
                </Panel>
              )}
            </>
          );
        }}
      </WhenLoaded>
    </Page>
  );
}
