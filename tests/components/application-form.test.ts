import { screen, waitFor } from '@testing-library/react';
import { createElement as h } from 'react';
import { expect, test, vi } from 'vitest';
import { getApplicationForm, saveDraft } from '#shared/modules/compliance/onboarding/contract';
import { ApplicationForm, WithForm } from '#console/features/compliance/onboarding/form/ApplicationForm';
import { button, idOf, problem, Stage } from './stage';

const words = (text) => ({ 'en-AU': text, 'zh-CN': text });
const input = (key, label, rest = {}) => ({
  type: 'input',
  key,
  label: words(label),
  required: true,
  ...rest,
});
const step = (key, sections, type = 'form') => ({
  key,
  stepName: words(key),
  type,
  displayMode: 'flat',
  sections,
});
const FORM = {
  commonErrorMessages: { required: words('This is needed'), maxLength: words('Too long') },
  steps: [
    step('about', [
      {
        key: 'business',
        sectionName: words('The business'),
        schema: [
          input('abn', 'ABN', { identifier: 'abn' }),
          input('country', 'Country', { type: 'select', optionsFrom: 'countries' }),
        ],
      },
    ]),
    step('people', [
      {
        key: 'owners',
        sectionName: words('Owners'),
        multi: { least: 1 },
        shareKey: 'share',
        schema: [input('name', 'Name'), input('share', 'Share')],
      },
    ]),
    step('check', [], 'preview'),
  ],
};
// Less one from its first digit, and weighted 10, 1, 3 … 19, this sums to 534, which is 6 × 89.
const ABN = '51 824 753 556';
const BUSINESS = { business: [{ abn: ABN, country: 'IN' }], owners: [] };
const accept = ({ body }) => ({ contents: body.contents, version: body.expectedVersion + 1 });

async function opened(contents = {}) {
  const [stage, onSubmit] = [new Stage(), vi.fn()];
  const application = { id: idOf(1), contents, files: [], version: 4 };
  stage.answer(getApplicationForm, FORM);
  stage.answer(saveDraft, accept);
  const props = { application, fromStart: false, submission: {}, onSubmit, onLeave() {} };
  stage.show(() => h(WithForm, { application }, h(ApplicationForm, props)));
  await button('Save and continue');
  return { stage, onSubmit };
}

const isInvalid = (label) => screen.getByLabelText(label).getAttribute('aria-invalid') === 'true';

test('stays on a page until its answers are right, and saves them before it goes on', async () => {
  const { stage } = await opened();
  await stage.fill('ABN', '51 824 753 557');
  await stage.press('Save and continue');
  expect([isInvalid('ABN'), isInvalid('Country')]).toEqual([true, true]);

  await stage.fill('ABN', ABN);
  await stage.fill('Country', 'india');
  expect(screen.getAllByRole('option').map((each) => each.textContent.trim())).toEqual([
    'India',
    'British Indian Ocean Territory',
  ]);
  await stage.user.keyboard('{Enter}');
  await stage.press('Save and continue');
  await button('Add a person');
  expect(stage.sentTo(saveDraft).at(-1).body.contents).toEqual(BUSINESS);
});

test('keeps the answers and the page while they cannot be saved', async () => {
  const { stage } = await opened({ business: [{ country: 'IN' }] });
  stage.answer(saveDraft, () => Promise.reject(problem(503, 'The disk is full.')));
  await stage.fill('ABN', ABN);
  await stage.press('Save and continue');
  await screen.findByText(/only on this device so far\. The disk is full\./);
  expect(screen.getByLabelText('ABN').value).toBe(ABN);

  stage.answer(saveDraft, accept);
  await stage.press('Save and return');
  await screen.findByText('Your answers are saved');
  expect(stage.sentTo(saveDraft).at(-1).body).toEqual({ contents: BUSINESS, expectedVersion: 4 });
});

test('opens at the last page that has answers, where owners cannot hold more than all of it', async () => {
  const { stage, onSubmit } = await opened({ ...BUSINESS, owners: [{ name: 'Ana', share: '60' }] });
  await stage.press('Add a person');
  await stage.fill('Name', 'Ben');
  await stage.fill('Share', '41');
  await stage.press('Save and continue');
  await screen.findByText('Some answers need your attention.');
  expect(screen.queryByText('Submit the application')).toBeNull();

  await stage.fill('Share', '40');
  await stage.press('Save and continue');
  await stage.press('Submit the application');
  await waitFor(() => expect(onSubmit).toHaveBeenCalledOnce());
  const saves = stage.sentTo(saveDraft);
  expect(saves.at(-1).body.contents.owners).toEqual([
    { name: 'Ana', share: '60' },
    { name: 'Ben', share: '40' },
  ]);
  expect(onSubmit).toHaveBeenCalledWith(4 + saves.length);
});

test('submitting leads back to a page that was left unfinished', async () => {
  const { stage, onSubmit } = await opened({
    business: [{ abn: ABN }],
    owners: [{ name: 'Ana', share: '100' }],
  });
  await stage.press('Save and continue');
  await screen.findByText('Not complete');
  await stage.press('Submit the application');
  await screen.findByLabelText('Country');
  expect(onSubmit).not.toHaveBeenCalled();
});
