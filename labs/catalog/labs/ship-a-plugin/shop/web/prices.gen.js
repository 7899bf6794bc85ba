export const prices = { radish: 120 };
