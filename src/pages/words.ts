const NUMBERS = new Intl.NumberFormat("en");

export function formatNumber(count: number): string {
  return NUMBERS.format(count);
}

export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A key or a vocabulary value as a label: `primary_documentation` becomes "Primary documentation". */
export function label(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}
