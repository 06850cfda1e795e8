/**
 * Answers a request of the app's, which is done only once.
 * @template Value
 * @param {import("./types.js").Callback<Value>} callback
 * @param {Value} value
 */
export function reply(callback, value) {
  callback.call(value);
  callback.delete();
}
