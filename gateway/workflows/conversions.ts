import type { Module } from '#gateway/platform/module';

export const conversionWorkflows: Module = {};
