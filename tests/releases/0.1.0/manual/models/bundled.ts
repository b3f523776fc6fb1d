import * as codecs from "./shop/codecs.js";

console.log(codecs.Sku.is("ABC-1")); // true
