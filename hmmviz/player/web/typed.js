// What a student types: a number, or a little arithmetic such as 0.28*0.3*0.6, and how exact it is.

/** @typedef {{value: number, slack: number, digits: number}} Typed `slack` is half its last place. */

const TOKEN = /\s*((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|ln|log2|max|\*\*|[-+*/^(),%])/y;
const PLAIN = /^-?(\d*)\.?(\d*)(?:e([-+]?\d+))?(%?)$/;
// Rounding on the way adds up to about this share, and in logs to about this much.
const CARRIED = 0.003;

/** @param {string} text @returns {Typed | null} */
export function typedNumber(text) {
  const plain = text
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, (power) => `^${power}`)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(/[×·x](?<!max)/g, "*")
    .replace(/[÷⁄]/g, "/")
    .replace(/。/g, ".")
    .replace(/^\s*=|\s+$|^\s+/g, "")
    .replace(/^(-?[\d.]+)\s*\*\s*10\^(-?\d+)$/, "$1e$2")
    .replace(/(?<=\b0),(?=\d)/g, ".");
  if (/^-(inf|∞)$/.test(plain)) return { value: -Infinity, slack: 0, digits: 99 };
  const value = evaluated(plain);
  if (Number.isNaN(value)) return null;
  const [, whole, decimals, power = 0, percent] = PLAIN.exec(plain) ?? [];
  if (whole === undefined) return { value, slack: 0, digits: 99 };
  const slack = 0.5001 * 10 ** (Number(power) - decimals.length - (percent ? 2 : 0));
  return { value, slack, digits: (whole + decimals).replace(/^0+/, "").length };
}

/** Whether a typed number is this one, sensibly rounded. `unit` is that of logs, or 0. @param {Typed} typed @param {number} wanted @param {number} unit */
export function isRounded({ value, slack, digits }, wanted, unit, fewest = 2) {
  const allowed = digits >= fewest ? slack : 0;
  if (Math.abs(value - wanted) <= Math.max(allowed, CARRIED * Math.abs(wanted))) return true;
  if (!unit) return false;
  const log = Math.log(wanted) / unit;
  return value === log || Math.abs(value - log) <= Math.max(slack < 0.06 ? allowed : 0, CARRIED);
}

/** NaN if it is no arithmetic. @param {string} text */
function evaluated(text) {
  /** @type {string[]} */
  const tokens = [];
  TOKEN.lastIndex = 0;
  while (TOKEN.lastIndex < text.length) {
    const found = TOKEN.exec(text);
    if (!found || tokens.length > 200) return NaN;
    tokens.push(found[1]);
  }
  const take = (/** @type {string[]} */ ...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  /** @returns {number} */
  const sum = () => {
    let value = product();
    for (let sign = take("+", "-"); sign; sign = take("+", "-"))
      value += sign === "+" ? product() : -product();
    return value;
  };
  const product = () => {
    let value = factor();
    for (let sign = take("*", "/"); sign; sign = take("*", "/"))
      value = sign === "*" ? value * factor() : value / factor();
    return value;
  };
  /** @returns {number} */
  const factor = () => {
    if (take("-")) return -factor();
    const name = take("ln", "log2", "max");
    const values = take("(") ? listed() : [Number(tokens.shift() ?? NaN)];
    const [only] = values.length > 1 ? [NaN] : values;
    const named = { ln: Math.log(only), log2: Math.log2(only), max: Math.max(...values) };
    const value = (name ? Reflect.get(named, name) : only) / (take("%") ? 100 : 1);
    return take("^", "**") ? value ** factor() : value;
  };
  const listed = () => {
    const values = [sum()];
    while (take(",")) values.push(sum());
    return take(")") ? values : [NaN];
  };
  const value = sum();
  return tokens.length || value === Infinity ? NaN : value;
}
