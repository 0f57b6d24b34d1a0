/** A problem that whoever runs the gateway can fix. The command line prints its message, with no stack. */
export class OperatorError extends Error {}

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
