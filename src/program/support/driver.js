// Appended to a program, calls a function for each case. See output.rs.

/* exported whowinsDrive */
/**
 * @param {(...values: number[]) => unknown} solve
 * @param {typeof import("fs")} fs
 */
function whowinsDrive(solve, fs) {
  const lines = fs.readFileSync(0, "utf8").trim().split("\n");
  fs.writeSync(1, "\x1d");
  // Only a file that starts with its count of cases has more than one line.
  for (const line of lines.length > 1 ? lines.slice(1) : lines) {
    const value = solve(...line.split(" ").map(Number));
    if (value !== undefined) {
      fs.writeSync(1, `\x1e${value}\n`);
    }
  }
}
