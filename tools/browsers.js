// Where older phones, tablets and computers stop updating.
export const OLDEST = { safari: "15.4", ios: "15.4", chrome: "109", firefox: "115" };
