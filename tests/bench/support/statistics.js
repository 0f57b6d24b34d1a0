export const percentile = (values, percent) =>
  Float64Array.from(values).sort()[Math.ceil((values.length * percent) / 100) - 1];

export const median = (values) => percentile(values, 50);
