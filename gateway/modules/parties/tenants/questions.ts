import { rowsQuestion } from '#gateway/platform/question';

export const firstJournal = rowsQuestion<{ id: string }>('whether the books have an entry', ['id']);
