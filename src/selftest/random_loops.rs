//! Random functions with loops, calls, switches and tables, spelled in any of six languages.

use arbitrary::Unstructured;

use crate::model::{Source, Syntax};

pub(crate) const LANGUAGES: [Syntax; 6] =
    [Syntax::C, Syntax::Cpp, Syntax::Java, Syntax::Rust, Syntax::Python, Syntax::JavaScript];
const VARIABLES: [&str; 4] = ["n", "a", "b", "c"];

/// A function `name(n)` and its helpers, whose names begin with it. Any bytes give one, and every
/// loop ends within about `n` iterations. It returns 1 or 2 if `is_verdict`, and else any number.
pub(crate) fn functions(
    bytes: &mut Unstructured<'_>,
    syntax: Syntax,
    name: &str,
    is_verdict: bool,
) -> String {
    let mut writer = LoopWriter {
        bytes,
        syntax,
        name,
        is_verdict,
        counters: 0,
        is_in_loop: false,
        may_call: false,
    };
    let helper = [
        writer.when_true("a <= 0 || c > 40", "return n"),
        writer.statement(0),
        format!("return {name}_help(n + b, a - 3, b, c + 1)"),
    ];
    let helper = writer.function(&format!("{name}_help"), &VARIABLES, &helper);
    writer.may_call = true;
    let mut body: Vec<String> =
        VARIABLES[1..].iter().map(|name| writer.declaration(name)).collect();
    body.push(writer.table());
    body.extend(
        (0..=writer.below(2))
            .map(|_| if writer.below(3) > 0 { writer.looping(2) } else { writer.statement(2) }),
    );
    body.push(writer.result());
    helper + &writer.function(name, &["n"], &body)
}

pub(crate) fn in_a_file(syntax: Syntax, name: &str, functions: &str) -> Source {
    let text = if syntax == Syntax::Java {
        format!("class Random {{\n{functions}}}\n")
    } else {
        functions.to_owned()
    };
    Source {
        syntax,
        origin: "a random program".to_owned(),
        text: text.into(),
        function: Some(name.to_owned()),
    }
}

struct LoopWriter<'a, 'b> {
    bytes: &'a mut Unstructured<'b>,
    syntax: Syntax,
    name: &'a str,
    is_verdict: bool,
    counters: usize,
    is_in_loop: bool,
    may_call: bool,
}

impl LoopWriter<'_, '_> {
    fn below(&mut self, bound: usize) -> usize {
        self.bytes.choose_index(bound).unwrap_or(0)
    }

    fn pick<'o>(&mut self, options: &[&'o str]) -> &'o str {
        options[self.below(options.len())]
    }

    /// A heading and the statements under it, which come without their semicolons.
    fn block(&self, heading: &str, statements: &[String]) -> String {
        let indented =
            |text: &String| text.lines().map(|line| format!("    {line}\n")).collect::<String>();
        if self.syntax == Syntax::Python {
            let heading = heading.replace("&&", "and").replace("||", "or");
            return format!("{heading}:\n{}", statements.iter().map(indented).collect::<String>());
        }
        let ended =
            |text: &String| if text.ends_with('\n') { text.clone() } else { format!("{text};") };
        format!(
            "{heading} {{\n{}}}\n",
            statements.iter().map(|it| indented(&ended(it))).collect::<String>()
        )
    }

    fn function(&self, name: &str, parameters: &[&str], body: &[String]) -> String {
        let typed = |before: &str, after: &str| {
            parameters
                .iter()
                .map(|it| format!("{before}{it}{after}"))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let heading = match self.syntax {
            Syntax::Python => format!("def {name}({})", typed("", "")),
            Syntax::JavaScript => format!("function {name}({})", typed("", "")),
            Syntax::Rust => format!("fn {name}({}) -> i64", typed("mut ", ": i64")),
            _ => format!("static long {name}({})", typed("long ", "")),
        };
        self.block(&heading, body)
    }

    fn declared(&self, name: &str, value: &str) -> String {
        match self.syntax {
            Syntax::Python => format!("{name} = {value}"),
            Syntax::JavaScript => format!("let {name} = {value}"),
            Syntax::Rust => format!("let mut {name}: i64 = {value}"),
            _ => format!("long {name} = {value}"),
        }
    }

    fn declaration(&mut self, name: &str) -> String {
        let value = self.pick(&["0", "1", "2", "n", "7"]);
        self.declared(name, value)
    }

    fn table(&mut self) -> String {
        let items = [(); 4].map(|()| self.below(9).to_string()).join(", ");
        match self.syntax {
            Syntax::Python => format!("t = [{items}]"),
            Syntax::JavaScript => format!("let t = [{items}]"),
            Syntax::Rust => format!("let mut t: [i64; 4] = [{items}]"),
            _ => format!("long t[] = {{{items}}}"),
        }
    }

    fn when_true(&self, condition: &str, statement: &str) -> String {
        self.block(&format!("if ({condition})"), &[statement.to_owned()])
    }

    fn result(&mut self) -> String {
        if !self.is_verdict {
            return format!("return n + 3 * a + 5 * b + 7 * c + {}", self.below(9));
        }
        let test = self.test();
        self.when_true(&test, "return 1")
            + if self.syntax == Syntax::Python { "return 2" } else { "return 2;\n" }
    }

    fn test(&mut self) -> String {
        let order = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
        let test = format!("{} {order} {}", self.pick(&VARIABLES), self.number());
        if self.below(5) < 4 {
            test
        } else {
            format!("{test} {} {}", self.pick(&["&&", "||"]), self.test())
        }
    }

    /// Mostly what induction can follow.
    fn number(&mut self) -> String {
        let (variable, small) =
            (self.pick(&VARIABLES[usize::from(self.is_in_loop)..]), 1 + self.below(6));
        match (self.below(16), self.syntax) {
            (0..=3, _) => small.to_string(),
            (4..=7, _) => variable.to_owned(),
            (8 | 9, _) => format!("{small} * {variable}"),
            (10, _) => (self.below(250) * small).to_string(),
            (11, Syntax::Python) => format!("{variable} // {small}"),
            (11, Syntax::JavaScript) => format!(
                "Math.{}({variable} / {small})",
                self.pick(&["floor", "ceil", "round", "trunc"])
            ),
            (11, _) => format!("{variable} / {small}"),
            (12, _) => format!("{variable} % {small}"),
            (13, _) => format!("({variable} {} {small})", self.pick(&["&", ">>", "^", "|"])),
            (14, _) if self.may_call => self.item(variable),
            (15, _) if self.may_call => {
                format!("{}_help(n, {variable} % 30, {small}, 0)", self.name)
            }
            _ => format!("({variable} - {small})"),
        }
    }

    fn item(&self, index: &str) -> String {
        match self.syntax {
            Syntax::Rust => format!("t[({index} & 3) as usize]"),
            Syntax::Java => format!("t[(int) ({index} & 3)]"),
            _ => format!("t[{index} & 3]"),
        }
    }

    fn statement(&mut self, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else {
            return format!(
                "{} {} {}",
                self.pick(&VARIABLES[1..]),
                self.pick(&["+=", "+=", "-=", "="]),
                self.number()
            );
        };
        let test = self.test();
        match self.below(12) {
            0 | 1 if self.is_in_loop => {
                let jump = self.pick(&["break", "break", "continue"]);
                self.when_true(&test, jump)
            }
            2 => {
                let result = self.result();
                self.when_true(&test, &result)
            }
            3 | 4 => {
                let [then, otherwise] = [(); 2].map(|()| self.statement(inner));
                self.when_true(&test, &then) + &self.block("else", &[otherwise])
            }
            5 => self.switch(),
            6 if inner > 0 => self.looping(inner),
            7 => format!("t[{}] = {}", self.below(4), self.number()),
            _ => self.statement(0),
        }
    }

    fn switch(&mut self) -> String {
        let subject = format!("{} % 3", self.pick(&VARIABLES));
        let [first, second, other] = [(); 3].map(|()| self.statement(0));
        match self.syntax {
            Syntax::Rust => {
                format!("match {subject} {{ 0 => {first}, 1 | 2 => {second}, _ => {other} }}\n")
            }
            Syntax::Python => {
                let cases = [("case 0", first), ("case 1 | 2", second), ("case _", other)];
                self.block(
                    &format!("match {subject}"),
                    &cases.map(|(case, body)| self.block(case, &[body])),
                )
            }
            _ => {
                let (cast, end) = (
                    if self.syntax == Syntax::JavaScript { "" } else { "(int)" },
                    self.pick(&["", "break;"]),
                );
                format!(
                    "switch ({cast}({subject})) {{ case 0: {first}; {end} default: {other}; break; case 1: {second}; }}\n"
                )
            }
        }
    }

    /// A countdown of the input, or a short count within one.
    fn looping(&mut self, depth: u32) -> String {
        self.counters += 1;
        let (i, was_in_loop) =
            (format!("i{}", self.counters), std::mem::replace(&mut self.is_in_loop, true));
        let quota = self.pick(&["1", "3", "@", "2 * @", "@ * @", "1 + @ % 2"]).replace('@', &i);
        let mut body = vec![format!("{i} += 1")];
        if !was_in_loop {
            body.push(format!("n -= {quota}"));
        }
        body.extend((0..self.below(4)).map(|_| self.statement(depth)));
        self.is_in_loop = was_in_loop;
        let condition = if was_in_loop {
            format!("{i} < 3")
        } else {
            format!("n > {}", self.pick(&["0", "0", "5", &i]))
        };
        let end = if self.syntax == Syntax::Python { "\n" } else { ";\n" };
        self.declared(&i, "0") + end + &self.block(&format!("while ({condition})"), &body)
    }
}
