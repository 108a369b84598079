//! Just enough of a source file's structure to tell how to start it.
//!
//! One scan serves all six languages, and text that does not compile: the compiler judges that.

mod tokens;

pub(super) use tokens::Dialect;
use tokens::{Token, tokens};

/// Words that stand before a parenthesis and a brace without defining anything.
const CONTROL: [&str; 9] =
    ["if", "for", "while", "switch", "catch", "try", "synchronized", "function", "with"];
const SCOPES: [&str; 6] = ["class", "struct", "enum", "interface", "record", "impl"];
/// A longer list of parameters is not looked through.
const LONGEST_SIGNATURE: usize = 200;

pub(super) struct Outline<'a> {
    tokens: Vec<Token<'a>>,
    pub functions: Vec<Function<'a>>,
}

/// A definition at the top of the file or directly in a class.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Function<'a> {
    pub name: &'a str,
    /// Where the name stands in the text.
    pub offset: usize,
    /// The classes around it, outermost first.
    pub owners: Vec<&'a str>,
    pub parameters: usize,
    /// Those of its parameters that have a default value.
    pub optional: usize,
    pub is_void: bool,
}

impl Function<'_> {
    pub fn takes(&self, values: usize) -> bool {
        (self.parameters - self.optional..=self.parameters).contains(&values)
    }
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a str, dialect: Dialect) -> Self {
        let mut outline = Self { tokens: tokens(source, dialect), functions: Vec::new() };
        outline.functions = match dialect {
            Dialect::Python => outline.indented_functions(),
            _ => outline.braced_functions(dialect),
        };
        outline
    }

    /// Of several, the one outside any class, else the public class's.
    pub fn main(&self) -> Option<&Function<'a>> {
        let public = self.public_class();
        let mains = self.functions.iter().filter(|function| function.name == "main");
        mains.min_by_key(|main| (main.owners.len(), main.owners.first().copied() != public))
    }

    /// The tokens that follow each place where those of `phrase` stand, such as `open ( 0`.
    pub fn after(&self, phrase: &str) -> impl Iterator<Item = impl Iterator<Item = &'a str>> {
        let words: Vec<String> = phrase.split(' ').map(str::to_owned).collect();
        (0..self.tokens.len()).filter_map(move |start| {
            let mut rest = self.tokens[start..].iter().map(|token| token.text);
            words.iter().all(|word| rest.next() == Some(word)).then_some(rest)
        })
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.after(phrase).next().is_some()
    }

    /// Whether a name or a path, rather than some prose in a string, speaks of standard input.
    pub fn mentions_stdin(&self) -> bool {
        let mentions = |it: &Token| it.text.contains(if it.is_word() { "stdin" } else { "/stdin" });
        self.tokens.iter().any(mentions)
    }

    /// The class that Java wants the file to be named after.
    pub fn public_class(&self) -> Option<&'a str> {
        let (mut depth, mut marked) = (0, false);
        for (at, token) in self.tokens.iter().enumerate() {
            match token.text {
                "{" => (depth, marked) = (depth + 1, false),
                "}" => depth -= 1,
                "public" if depth == 0 => marked = true,
                word if marked && SCOPES.contains(&word) => return Some(self.text(at + 1)),
                _ => {}
            }
        }
        None
    }

    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn indented_functions(&self) -> Vec<Function<'a>> {
        let mut functions = Vec::new();
        // Each open `class` or `def`: its indent, and its name if it is a class.
        let mut scopes: Vec<(usize, Option<&str>)> = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            let Some(indent) = token.indent.filter(|_| token.is_word()) else { continue };
            scopes.retain(|(outer, _)| *outer < indent);
            if token.text == "def" {
                let owners = scopes.iter().map(|(_, class)| *class).collect::<Option<_>>();
                functions.extend(owners.and_then(|it| Some(self.signature(at + 1, at + 2, it)?.0)));
                scopes.push((indent, None));
            } else if token.text == "class" {
                scopes.push((indent, Some(self.text(at + 1))));
            }
        }
        functions
    }

    fn braced_functions(&self, dialect: Dialect) -> Vec<Function<'a>> {
        let mut functions = Vec::new();
        // Each open brace, with the name of its class if it opens one.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let mut class = None;
        for (at, token) in self.tokens.iter().enumerate() {
            match token.text {
                "{" => scopes.push(class.take()),
                "}" => drop(scopes.pop()),
                ";" | ")" => class = None,
                word if SCOPES.contains(&word) => class = Some(self.text(at + 1)),
                word if token.is_word() && !CONTROL.contains(&word) => {
                    let owners = scopes.iter().copied().collect::<Option<_>>();
                    functions.extend(owners.and_then(|it| self.definition(at, dialect, it)));
                }
                _ => {}
            }
        }
        functions
    }

    fn definition(
        &self,
        at: usize,
        dialect: Dialect,
        owners: Vec<&'a str>,
    ) -> Option<Function<'a>> {
        let before = self.text(at.wrapping_sub(1));
        if dialect == Dialect::Rust {
            let open =
                (at..at + LONGEST_SIGNATURE).find(|&it| before != "fn" || self.text(it) == "(")?;
            return Some(self.signature(at, open, owners)?.0);
        }
        if dialect == Dialect::JavaScript && self.text(at + 1) == "=" && before != "." {
            return self.assigned_function(at, owners);
        }
        let (function, end) = self.signature(at, at + 1, owners)?;
        let has_body = matches!(self.text(end), "{" | "throws" | "const" | "noexcept")
            || self.text(end) == "-" && self.text(end + 1) == ">";
        (has_body && !matches!(before, "new" | ":" | "," | "define")).then_some(function)
    }

    /// `name = function (…)`, `name = (…) =>` or `name = n =>`.
    fn assigned_function(&self, at: usize, owners: Vec<&'a str>) -> Option<Function<'a>> {
        let is_arrow = |at: usize| self.text(at) == "=" && self.text(at + 1) == ">";
        if self.text(at + 2) == "function" {
            let open = if self.text(at + 3) == "(" { at + 3 } else { at + 4 };
            Some(self.signature(at, open, owners)?.0)
        } else if is_arrow(at + 3) {
            let Token { text: name, offset, .. } = self.tokens[at];
            Some(Function { name, offset, owners, parameters: 1, optional: 0, is_void: false })
        } else {
            let (function, end) = self.signature(at, at + 2, owners)?;
            is_arrow(end).then_some(function)
        }
    }

    /// The function whose parameters start at `open`, and the token after them.
    fn signature(
        &self,
        name: usize,
        open: usize,
        owners: Vec<&'a str>,
    ) -> Option<(Function<'a>, usize)> {
        let Token { text, offset, .. } =
            *self.tokens.get(name).filter(|_| self.text(open) == "(")?;
        let is_void = self.text(name.wrapping_sub(1)) == "void";
        let mut function =
            Function { name: text, offset, owners, parameters: 0, optional: 0, is_void };
        let mut depth = 0;
        for at in open..open + LONGEST_SIGNATURE {
            match self.text(at) {
                "(" | "[" | "{" | "<" => depth += 1,
                ")" if depth == 1 => {
                    function.optional = function.optional.min(function.parameters);
                    return Some((function, at + 1));
                }
                ")" | "]" | "}" | ">" => depth -= 1,
                "=" if depth == 1 => function.optional += 1,
                _ => {}
            }
            let starts_one = depth == 1 && (at == open || self.text(at) == ",");
            if starts_one && !matches!(self.text(at + 1), ")" | "void" | "self") {
                function.parameters += 1;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(source: &str, dialect: Dialect) -> Vec<String> {
        let show = |it: &Function| format!("{}:{}/{}", it.owners.join("."), it.name, it.parameters);
        Outline::of(source, dialect).functions.iter().map(show).collect()
    }

    #[test]
    fn definitions_are_told_from_calls_comments_and_strings() {
        let cpp = r#"// int a(int n) {
            int b(int n); char c = '{'; auto s = "int d() {";
            struct S { int e(map<int, int> m, int k) const { if (k) { return b(k); } } };
            int main(void) { /* } */ }"#;
        assert_eq!(found(cpp, Dialect::C), ["S:e/2", ":main/0"]);
        let java = "class A { static class B { void f(String[] a) throws E { new T() { }; } } }";
        assert_eq!(found(java, Dialect::C), ["A.B:f/1"]);
        let rust = "fn f<'a>(s: &'a str, n: u64,) -> char { '}' } fn main() { f(1) }";
        assert_eq!(found(rust, Dialect::Rust), [":f/2", ":main/0"]);
        let script = "const f = (n, m) => 1, g = n => `}`; var h = function (n) {}; x = (1);";
        assert_eq!(found(script, Dialect::JavaScript), [":f/2", ":g/1", ":h/1"]);
        let python =
            "'''\ndef a(n):\n'''\nclass S:\n def b(self, n):\n  def c(): 0\ndef d(n, m): 0";
        assert_eq!(found(python, Dialect::Python), ["S:b/1", ":d/2"]);
    }

    #[test]
    fn text_cut_anywhere_is_outlined_without_a_panic() {
        let source = "public class é { def f(a=1, '\\é') { fn g = (=) => /* \"\"\" ` }}} def";
        for dialect in [Dialect::C, Dialect::JavaScript, Dialect::Python, Dialect::Rust] {
            for (cut, _) in source.char_indices() {
                for part in [&source[..cut], &source[cut..]] {
                    let functions = Outline::of(part, dialect).functions;
                    assert!(functions.iter().all(|it| part[it.offset..].starts_with(it.name)));
                }
            }
        }
    }
}
