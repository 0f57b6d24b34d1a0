import { combineSlices } from '@reduxjs/toolkit';
import { commands } from './commands';
import { display } from './display';
import { live } from './live';
import { persisted } from './persisted';
import { quote } from './quote';
import { session } from './session';

export const rootReducer = combineSlices(session, live, commands, quote, display, persisted);
export type RootState = ReturnType<typeof rootReducer>;
