// Appended to a program, calls a function for each case. See calls.rs and output.rs.

/* exported whowinsDrive */
/**
 * @param {(...values: unknown[]) => unknown} solve
 * @param {typeof import("fs")} fs
 */
function whowinsDrive(solve, fs) {
  const lines = fs.readFileSync(0, "utf8").trim().split("\n");
  fs.writeSync(1, "\x1d");
  for (const line of lines.slice(1)) {
    const words = line.trim().split(/ +/).reverse();
    /** @returns {unknown} */
    const argument = () => {
      const word = words.pop() ?? "";
      if (word.startsWith("[")) {
        return Array.from({ length: Number(word.slice(1)) }, argument);
      }
      return word.startsWith('"') ? word.slice(1) : Number(word);
    };
    const values = [];
    while (words.length > 0) {
      values.push(argument());
    }
    const value = solve(...values);
    if (value !== undefined) {
      fs.writeSync(1, `\x1e${value}\n`);
    }
  }
}
