/** Shows how far a batch of compiler runs has come, and gives their results. */
export type Progress = <Result>(label: string, tasks: readonly Promise<Result>[]) => Promise<Result[]>;
