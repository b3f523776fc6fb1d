/** What the generated modules know as `rt`. */

export * from "./codec.js";
export * from "./constraints.js";
export * from "./guards.js";
export * from "./json.js";
export * from "./natives.js";
export * from "./problems.js";
export * from "./reading.js";
export * from "./records.js";
export * from "./shapes.js";
export * from "./unions.js";
export * from "./values.js";
