import { configure } from '@testing-library/react';
import { clearStageAfterEach } from './stage';

// Only a failing test waits this long, so a loaded machine costs no false alarm.
configure({ asyncUtilTimeout: 30_000, defaultHidden: true });
clearStageAfterEach();
