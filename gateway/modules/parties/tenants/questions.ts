import { rowsQuestion } from '#gateway/platform/question';

export const firstEntry = rowsQuestion<{ id: string }>('whether the books have an entry', ['id']);
