import { Stack, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import {
  addHelpArticle,
  editHelpArticle,
  helpArticlesFeed,
  removeHelpArticle,
} from '#shared/modules/services/help/contract';
import { useMay } from '#console/platform/hooks/context';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { CheckboxInput, SelectInput, TextInput } from '#console/ui/form/fields';
import { WholeNumberInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';

type Article = RowOf<typeof helpArticlesFeed>;

const AUDIENCES = { everyone: 'All clients', enterprise: 'Businesses', individual: 'Individuals' };
const BLANK = {
  titleEn: '',
  titleZh: '',
  bodyEn: '',
  bodyZh: '',
  videoUrl: '',
  audience: 'everyone',
  published: true,
  position: 100,
} as const;
const schema = addHelpArticle.body;

const FIELDS = (
  <>
    <TextInput name="titleEn" label="Title in English" />
    <TextInput
      name="bodyEn"
      label="Text in English"
      multiline
      minRows={4}
      helperText="Plain text. Line breaks are kept."
    />
    <TextInput name="titleZh" label="Title in Chinese" />
    <TextInput name="bodyZh" label="Text in Chinese" multiline minRows={3} />
    <TextInput name="videoUrl" label="Video link (optional)" />
    <Stack direction="row" spacing={1}>
      <SelectInput
        name="audience"
        label="For"
        options={Object.entries(AUDIENCES).map(([value, label]) => ({ value, label }))}
      />
      <WholeNumberInput name="position" label="Position" />
    </Stack>
    <CheckboxInput name="published" label="Published" />
  </>
);

function Actions({ article }: { article: Article }) {
  return (
    useMay()(editHelpArticle.access) && (
      <>
        <FormAction
          label="Edit"
          title="Edit the article"
          done="Saved"
          schema={schema}
          defaults={article}
          endpoint={editHelpArticle}
          input={(body) => targetOf(article, body)}
        >
          {FIELDS}
        </FormAction>
        <ConfirmAction
          tone="danger"
          label="Delete"
          title="Delete this article?"
          done="Deleted"
          endpoint={removeHelpArticle}
          input={() => ({ params: { id: article.id } })}
        >
          <Typography>{article.titleEn}</Typography>
        </ConfirmAction>
      </>
    )
  );
}

const column = columnsFor<Article>();
const COLUMNS = [
  column.number('position', 'Position', { sort: 'asc', flex: 0, width: 100 }),
  column.name('titleEn', 'English'),
  column.name('titleZh', 'Chinese'),
  column.custom('audience', 'For', (row) => AUDIENCES[row.audience]),
  column.custom('videoUrl', 'Video', (row) => (row.videoUrl ? 'Yes' : 'No'), { flex: 0, width: 80 }),
  column.custom(
    'published',
    'Status',
    (row) => (
      <StatusChip label={row.published ? 'Published' : 'Draft'} tone={row.published ? 'good' : 'ended'} />
    ),
    { minWidth: 116 },
  ),
  column.moment('updatedAt', 'Changed'),
  column.actions((article) => <Actions article={article} />, 160),
];

export function HelpArticles() {
  const add = (
    <FormAction
      label="Add an article"
      title="Add an article"
      done="Saved"
      schema={schema}
      defaults={BLANK}
      endpoint={addHelpArticle}
      input={(body) => ({ body })}
    >
      {FIELDS}
    </FormAction>
  );
  return (
    <Page
      title="Help articles"
      subtitle="What clients find in the help centre, in the order given."
      actions={useMay()(addHelpArticle.access) && add}
    >
      <FeedGrid
        name="Help articles"
        feed={helpArticlesFeed}
        filter={{}}
        columns={COLUMNS}
        empty="The help centre is empty."
      />
    </Page>
  );
}
