export interface Quantity {
  dimension: string;
  /** In the dimension's smallest unit. */
  value: number;
}

/** By dimension, each unit's spellings and its size. */
const UNITS: Record<string, Record<string, number>> = {
  storage: { "mb|mo": 1, "gb|go": 1e3, tb: 1e6 },
  volume: { ml: 1, cl: 10, "l|ltr|lit(?:er|re)s?": 1e3, "fl\\.? ?oz": 29.57, "qt|quarts?": 946, "gal|gallons?": 3785 },
  room: { "cu ?\\.? ?ft": 1 },
  weight: { mg: 1, "g|grams?": 1e3, "kg|kilos?": 1e6, "oz|ounces?": 28_350, "lbs?|pounds?": 453_600 },
  length: {
    mm: 1,
    cm: 10,
    "m|met(?:er|re)s?": 1e3,
    "inch(?:es)?|in(?![ -]?\\d)|zoll|[\"'”]": 25.4,
    "ft|feet|foot": 304.8,
  },
  power: { "w|watts?": 1, kw: 1e3 },
  voltage: { "v|volts?": 1 },
  charge: { mah: 1, ah: 1e3 },
  frequency: { hz: 1, mhz: 1e6, ghz: 1e9 },
  resolution: { "mp|megapixels?": 1 },
  time: { "h|hrs?|hours?": 1, "years?|yrs?|yo": 8766 },
  count: { "pack|pk|ct|count|pcs|pieces?": 1 },
};

const units = Object.entries(UNITS).flatMap(([dimension, sizes]) =>
  Object.entries(sizes).map(([spellings, size]) => ({ dimension, size, spellings })),
);

/** A number with its unit. It has a group for the number, then one for each unit. */
export const QUANTITY = `(\\d+(?:\\.\\d+)?)[ -]?(?:${units.map(({ spellings }) => `(${spellings})`).join("|")})(?![\\p{L}\\p{N}])`;

/** From the groups of `QUANTITY`. */
export function quantityOf([number, ...spelt]: (string | undefined)[]): Quantity | undefined {
  const unit = units[spelt.findIndex(Boolean)];
  return unit && { dimension: unit.dimension, value: Number(number) * unit.size };
}

/** Covers rounding, as 1 TB for 1024 GB and 5 ft for 1.5 m. */
const TOLERANCE = 0.03;

export const isSameQuantity = (a: Quantity, b: Quantity): boolean =>
  a.dimension === b.dimension && Math.abs(a.value - b.value) <= TOLERANCE * Math.max(a.value, b.value);
