/** Whether this gateway is the one that runs the duties and the schedules. Only `Duties` changes it. */
export interface Leadership {
  isLeading: boolean;
}
