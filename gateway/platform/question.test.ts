import { expect, it } from 'vitest';
import { question } from './question.js';

it('fails while nobody answers, and gives each reply once however many gateways register it', () => {
  const doubled = question('what is twice this');
  expect(() => doubled.ask(2)).toThrow('No module answers "what is twice this"');
  const answers = [doubled.answer((value) => value * 2), doubled.answer((value) => `${value}${value}`)];
  for (const answer of [...answers, ...answers]) answer.register();
  expect(doubled.ask(2)).toEqual([4, '22']);
});
