//! Asks a C or C++ compiler what the names in a file mean, for the reader that proves it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Write;
use std::path::Path;

use crate::model::{CompilerFacts, HeaderMacro, Syntax};
use crate::source::outline::{Outline, Signature};

const CPP17: u32 = 201_703;

/// A file as the preprocessor gives it, with its `#define`s and its line markers.
pub(super) struct Preprocessed<'a> {
    /// Without the markers, which name the folder that it was built in.
    pub lines: Vec<&'a str>,
    header_macros: HashMap<&'a str, &'a str>,
    predefined: HashSet<&'a str>,
    /// Each file that is entered, and whether it is the compiler's own.
    entered: Vec<(&'a str, bool)>,
    header_code: Vec<&'a str>,
    own_code: Vec<&'a str>,
}

impl<'a> Preprocessed<'a> {
    /// `folder` held the file and its driver.
    pub fn new(output: &'a str, folder: &Path) -> Self {
        let (mut lines, mut header_macros, mut header_code) = (vec![], HashMap::new(), vec![]);
        let (mut own_code, mut predefined, mut entered) = (Vec::new(), HashSet::new(), Vec::new());
        let own_folder = folder.file_name().unwrap_or_default().to_string_lossy();
        let (mut is_in_a_header, mut is_in_no_file) = (true, false);
        for line in output.lines() {
            if line.starts_with("# ") {
                is_in_a_header = !line.contains(&*own_folder);
                is_in_no_file = line.contains("\"<");
                entered.extend(
                    line.rsplit_once("\" 1").map(|(path, flags)| (path, flags.contains('3'))),
                );
                continue;
            }
            lines.push(line);
            match line.strip_prefix("#define ") {
                Some(_) if !is_in_a_header => {}
                None if !is_in_a_header => own_code.push(line),
                Some(rest) => {
                    let (name, body) = rest.split_at(rest.find([' ', '(']).unwrap_or(rest.len()));
                    header_macros.insert(name, body);
                    predefined.extend(is_in_no_file.then_some(name));
                }
                None => header_code.push(line),
            }
        }
        Self { lines, header_macros, predefined, entered, header_code, own_code }
    }

    /// `builtins` and `overloaded` are the answers to the two probes.
    pub fn facts(&self, text: &str, builtins: &str, overloaded: &str) -> CompilerFacts {
        let as_a_macro = |name: &str| Some((name.to_owned(), self.header_macro(name)?));
        let is_of_the_system = |name: &&str| {
            let mut files = self.entered.iter().filter(|(path, _)| path.ends_with(name)).peekable();
            files.peek().is_some() && files.all(|it| it.1)
        };
        let standard = self.header_macros.get("__cplusplus");
        let year = standard.and_then(|it| it.trim().trim_end_matches('L').parse::<u32>().ok());
        CompilerFacts {
            macros: words(text).filter_map(as_a_macro).collect(),
            system_headers: quoted_headers(text)
                .filter(is_of_the_system)
                .map(str::to_owned)
                .collect(),
            builtins: words(builtins).map(str::to_owned).collect(),
            overloaded: words(overloaded).map(str::to_owned).collect(),
            has_unordered_streams: year.is_some_and(|year| year < CPP17),
            ..CompilerFacts::default()
        }
    }

    fn header_macro(&self, name: &str) -> Option<HeaderMacro> {
        let takes_arguments = self.header_macros.get(name)?.starts_with('(');
        let (mut met, mut pending) = (BTreeSet::new(), vec![name]);
        while let Some(word) = pending.pop() {
            if met.insert(word.to_owned()) {
                pending.extend(self.header_macros.get(word).into_iter().flat_map(|it| words(it)));
            }
        }
        Some(HeaderMacro {
            takes_arguments,
            is_predefined: self.predefined.contains(name),
            words: met,
        })
    }

    /// The functions of a C++ file whose names its headers also use.
    pub fn namesakes(&self) -> Vec<Signature> {
        let outline = Outline::of(&self.own_code.join("\n").into(), Syntax::Cpp);
        let used: HashSet<&str> = self.header_code.iter().flat_map(|line| words(line)).collect();
        let is_a_namesake =
            |it: &Signature| it.owners.is_empty() && it.parameters > 0 && used.contains(&*it.name);
        outline.functions.into_iter().filter(is_a_namesake).collect()
    }
}

fn quoted_headers(text: &str) -> impl Iterator<Item = &str> {
    let includes =
        text.lines().filter(|line| line.trim_start().starts_with('#') && line.contains("include"));
    includes.filter_map(|line| line.split('"').nth(1)).filter(|name| !name.contains("tgmath"))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    pieces.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
}

/// C that is preprocessed to those words of the text that name built-in functions.
pub(super) fn builtins_probe(text: &str) -> String {
    let names: BTreeSet<&str> = words(text).filter(|word| !word.starts_with("__")).collect();
    let probe =
        |name| format!("#ifndef {name}\n#if __has_builtin({name})\n{name}\n#endif\n#endif\n");
    names.into_iter().filter(|&name| name != "defined").map(probe).collect()
}

/// C++ whose assembly shows which of these functions the headers can also answer a call of.
pub(super) fn overloads_probe(includes: &str, functions: &[Signature]) -> String {
    let mut probe = format!(
        "{includes}\nnamespace std {{}}\nusing namespace std;\n\
         struct whowins_any {{ template <class T> operator T() const; }};\n"
    );
    for (at, Signature { name, parameters, .. }) in functions.iter().enumerate() {
        let arguments = vec!["a"; *parameters].join(", ");
        let values = ["0", "0u", "0LL", "0.0", "\"\"", "whowins_any()"];
        let is_callable = values.map(|it| format!("sizeof whowins_try{at}({it}, 0) == 1"));
        let _ = writeln!(
            probe,
            "template <class Never> void {name}(whowins_any, typename Never::type);\n\
             template <class T> auto whowins_try{at}(const T &a, int) -> decltype((void){name}({arguments}), 'y');\n\
             template <class T> int whowins_try{at}(const T &, long);\n\
             template <bool> void whowins_{at}_is() {{}}\n\
             template void whowins_{at}_is<({})>();",
            is_callable.join(" || ")
        );
    }
    probe
}

/// The names of the functions that the assembly does not clear.
pub(super) fn overloaded(assembly: &str, functions: &[Signature]) -> String {
    let is_clear = |at: usize| assembly.contains(&format!("whowins_{at}_isILb0E"));
    let names = functions.iter().enumerate().filter(|&(at, _)| !is_clear(at));
    names.map(|(_, function)| format!("{}\n", function.name)).collect()
}
