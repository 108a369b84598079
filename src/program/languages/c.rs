//! C and C++.

use std::fs;
use std::path::Path;

use super::c_arguments::{ArgumentCode, reading};
use super::c_facts::{self, Preprocessed};
use super::language::{Language, Recipe};
use super::native::{self, PLAIN, SERVER, SERVER_OBJECT, WARM};
use crate::model::Syntax;
use crate::program::build::{Built, Job, Tool, first_that_builds};
use crate::program::options::USUAL_TIME;
use crate::program::process::{Launch, cannot_write};
use crate::source::outline::Signature;
use crate::support::{Error, Result};

const READERS: &[&str] = &[
    "cin",
    "wcin",
    "scanf",
    "scanf_s",
    "getchar",
    "getchar_unlocked",
    "gets",
    "read (",
    "fdopen",
    "mmap",
    "STDIN_FILENO",
];

/// How the names of further sources, objects and libraries among the flags end.
const LINKED: [&str; 7] = [".c", ".cc", ".cpp", ".cxx", ".o", ".a", ".so"];

/// Without optimising, each comparison of the text stays one of the code. Addresses are fixed, so
/// that they name the sites.
const TRACING: [&str; 4] = ["-O0", "-g1", "-fno-pie", "-fsanitize-coverage=trace-pc,trace-cmp"];

const OBJECT: &str = "solution.o";
/// The files in which a build keeps the answers to its probes.
const ANSWERS: [&str; 2] = ["builtins.txt", "overloaded.txt"];

pub(super) const C: Language = Language {
    extensions: &["c"],
    syntax: Some(Syntax::C),
    needs_main: true,
    readers: READERS,
    flags: &["-O2"],
    verifier_flags: &["-O2", "-std=gnu17"],
    harmless_flags: "-O -O0 -O1 -O2 -O3 -Os -Og -g* -W* -w -pedantic* -pipe -s -static -lm -pthread \
                     -march=* -mtune=* -DONLINE_JUDGE -std=c99 -std=c1* -std=c2* -std=gnu99 -std=gnu1* \
                     -std=gnu2* -std=c++1* -std=c++2* -std=gnu++1* -std=gnu++2*",
    time: USUAL_TIME,
    can_be_traced: true,
    recipe: Recipe::Code(|job| {
        build(job, &Tool::from_variable("CC", &["gcc", "cc", "clang"])?, &C_FLAVOUR)
    }),
};

pub(super) const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    syntax: Some(Syntax::Cpp),
    verifier_flags: &["-O2", "-std=gnu++23"],
    recipe: Recipe::Code(|job| {
        build(job, &Tool::from_variable("CXX", &["g++", "c++", "clang++"])?, &CPP_FLAVOUR)
    }),
    ..C
};

struct Flavour {
    file: &'static str,
    /// Includes the file, so that the compiler's messages quote the user's own lines.
    driver: &'static str,
    standards: &'static [&'static str],
    /// What a judge's template has above a function that is submitted alone.
    template: &'static str,
    /// Defines `whowins_show`, which prints a returned value. See output.rs.
    show: &'static str,
}

const C_FLAVOUR: Flavour = Flavour {
    file: "solution.c",
    driver: "driver.c",
    standards: &["-std=gnu17"],
    template: "#include <limits.h>\n#include <math.h>\n#include <stdbool.h>\n#include <stdint.h>\n\
               #include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n",
    show: r#"
#include <stdio.h>
static void whowins_text(const char *value) { printf("\036%s\n", value); }
static void whowins_truth(_Bool value) { whowins_text(value ? "true" : "false"); }
static void whowins_letter(char value) { printf("\036%c\n", value); }
static void whowins_number(long long value) { printf("\036%lld\n", value); }
#define whowins_show(value) _Generic((value), char *: whowins_text, const char *: whowins_text, \
    _Bool: whowins_truth, char: whowins_letter, default: whowins_number)(value)
"#,
};

const CPP_FLAVOUR: Flavour = Flavour {
    file: "solution.cpp",
    driver: "driver.cpp",
    standards: &["-std=gnu++20", "-std=gnu++17", "-std=gnu++23"],
    template: "#if __has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#else\n\
               #include <algorithm>\n#include <climits>\n#include <cmath>\n#include <cstdint>\n\
               #include <cstring>\n#include <functional>\n#include <iostream>\n#include <map>\n\
               #include <numeric>\n#include <queue>\n#include <set>\n#include <string>\n\
               #include <unordered_map>\n#include <unordered_set>\n#include <vector>\n#endif\n\
               using namespace std;\n",
    show: r#"
#include <stdio.h>
#include <sstream>
template <class Value> static void whowins_show(const Value &value) {
    std::ostringstream text;
    text << std::boolalpha << value;
    printf("\036%s\n", text.str().c_str());
}
// A stream would show `int8_t` and `uint8_t` as characters.
inline void whowins_show(signed char value) { whowins_show(+value); }
inline void whowins_show(unsigned char value) { whowins_show(+value); }
"#,
};

fn build(job: &Job, compiler: &Tool, flavour: &Flavour) -> Result<Built> {
    let standards = job.standards(flavour.standards);
    let expects_template = job.is_leetcode() || !job.outline.has("# include");
    let [likely, other] =
        if expects_template { [flavour.template, ""] } else { ["", flavour.template] };
    let mut ways: Vec<_> = standards.iter().map(|&standard| (standard, likely)).collect();
    ways.splice(1..1, job.function.map(|_| (standards[0], other)));
    first_that_builds(ways, |(standard, template)| {
        let driver = job.function.map(|it| driven(job, it, template, flavour));
        let build = Compilation { job, compiler, flavour, standard, is_driven: driver.is_some() };
        let driver = driver.unwrap_or_default();
        let files = [(flavour.file, job.text), (flavour.driver, &driver), native::server(job)];
        // What the preprocessor makes of the file shows every header, wherever it was found.
        let mut expanded = String::new();
        let draft = job.cached(None, &files, |folder| {
            expanded = build.run(&build.source(folder).args(["-E", "-dD"]), folder)?;
            Ok(())
        })?;
        let expanded = Preprocessed::new(&expanded, draft.path());
        let (manner, code) =
            ((standard, may_stray(job), job.may_be_proved), expanded.lines.join("\n"));
        let setting = format!("{} {manner:?} {code}", compiler.identity());
        if job.is_traced {
            let entry = job.cached(Some(&setting), &files, |folder| build.traced(folder))?;
            return native::traced(job, flavour.file, entry);
        }
        let entry = job.cached(Some(&setting), &files, |folder| {
            build.executables(folder)?;
            if job.may_be_proved {
                build.probe(&expanded, if job.function.is_some() { template } else { "" }, folder)
            } else {
                Ok(())
            }
        })?;
        // Without the compiler's answers, nobody can say what the file's names mean.
        let [builtins, overloaded] =
            ANSWERS.map(|it| fs::read_to_string(entry.path().join(it)).ok());
        let facts = builtins.zip(overloaded).map(|it| expanded.facts(job.text, &it.0, &it.1));
        let built = native::built(&job.tool_line(&compiler.name, standard), flavour.file, entry);
        let is_altered = !compiler.is_alone() || facts.is_none();
        Ok(Built { is_altered, facts: facts.unwrap_or_default(), ..built })
    })
}

/// Whether it has an array, or a header of its own that may.
fn may_stray(job: &Job) -> bool {
    let mut headers = job.outline.after("# include").filter_map(<[String]>::first);
    job.outline.has("[") || headers.any(|header| header.starts_with('"'))
}

struct Compilation<'a> {
    job: &'a Job<'a>,
    compiler: &'a Tool,
    flavour: &'a Flavour,
    standard: Option<&'a str>,
    is_driven: bool,
}

impl Compilation<'_> {
    fn run(&self, launch: &Launch, folder: &Path) -> Result<String> {
        self.job.compile(launch, &folder.join(self.flavour.file))
    }

    /// The compiler, set to read the source.
    fn source(&self, folder: &Path) -> Launch {
        let Self { job, flavour, .. } = self;
        let is_for_the_linker =
            |flag: &str| !flag.starts_with('-') && LINKED.iter().any(|it| flag.ends_with(it));
        let launch = self.compiler.launch().args(self.standard);
        // A fused multiply-add rounds once, where the text and a proof round twice.
        let launch = launch.arg("-ffp-contract=off");
        // Contest code reads its author's own files unless this is defined.
        let launch = launch.args((!job.is_for_verifier).then_some("-DONLINE_JUDGE"));
        launch
            .args(job.home.iter().flat_map(|home| [Path::new("-iquote"), home]))
            .arg(format!("-fmacro-prefix-map={}/=", folder.display()))
            .args(job.flags.iter().filter(|flag| !is_for_the_linker(flag)))
            .arg(folder.join(if self.is_driven { flavour.driver } else { flavour.file }))
    }

    /// Asks which of the file's names the compiler or the library has too.
    fn probe(&self, expanded: &Preprocessed, template: &str, folder: &Path) -> Result<()> {
        let write = |name: &str, text: &str| {
            fs::write(folder.join(name), text).map_err(|it| Error::new(cannot_write(folder, &it)))
        };
        let ask = |name: &str, text: &str, flags: &[&str]| -> Result<_> {
            write(name, text)?;
            Ok(self.run(&self.compiler.launch().args(flags).arg(folder.join(name)), folder).ok())
        };
        let (text, is_cpp) = (self.job.text, self.flavour.file == CPP_FLAVOUR.file);
        let Some(builtins) =
            ask("probe.c", &c_facts::builtins_probe(text), &["-x", "c", "-E", "-P"])?
        else {
            return Ok(());
        };
        write(ANSWERS[0], &builtins)?;
        let namesakes = if is_cpp { expanded.namesakes() } else { Vec::new() };
        if namesakes.is_empty() {
            return write(ANSWERS[1], "");
        }
        let includes =
            text.lines().filter(|it| it.replace([' ', '\t'], "").starts_with("#include<"));
        let includes = Vec::from_iter([template].into_iter().chain(includes)).join("\n");
        let given = self.job.flags.iter().map(String::as_str).filter(|it| it.starts_with("-std"));
        let flags = Vec::from_iter(given.chain(self.standard).chain(["-w", "-S", "-o", "-"]));
        let assembly = ask("probe.cpp", &c_facts::overloads_probe(&includes, &namesakes), &flags)?;
        write(ANSWERS[1], &c_facts::overloaded(&assembly.unwrap_or_default(), &namesakes))
    }

    fn executables(&self, folder: &Path) -> Result<()> {
        self.run(&self.source(folder).args(["-c", "-o"]).arg(folder.join(OBJECT)), folder)?;
        self.run(&self.link(folder, PLAIN), folder)?;
        if self.server_object(folder).is_ok() {
            let warm = self.link(folder, WARM).arg(folder.join(SERVER_OBJECT));
            native::link_warm(self.job, &warm, "-static", may_stray(self.job), folder);
        }
        Ok(())
    }

    fn traced(&self, folder: &Path) -> Result<()> {
        let object = self.source(folder).args(TRACING).args(["-c", "-o"]).arg(folder.join(OBJECT));
        self.run(&object, folder)?;
        self.server_object(folder)?;
        let link = self.link(folder, PLAIN).arg(folder.join(SERVER_OBJECT)).arg("-no-pie");
        self.run(&link, folder).map(drop)
    }

    fn link(&self, folder: &Path, output: &str) -> Launch {
        let start =
            self.compiler.launch().arg(folder.join(OBJECT)).arg("-o").arg(folder.join(output));
        start.args(self.standard).args(self.job.flags).args(["-lm", "-pthread"])
    }

    fn server_object(&self, folder: &Path) -> Result<String> {
        let start = self.compiler.launch().args(["-O2", "-x", "c", "-c"]).arg(folder.join(SERVER));
        self.run(&start.arg("-o").arg(folder.join(SERVER_OBJECT)), folder)
    }
}

fn driven(job: &Job, function: &Signature, template: &str, flavour: &Flavour) -> String {
    let receiver = match function.owners.join("::") {
        class if class.is_empty() => class,
        class => class + "().",
    };
    let ArgumentCode { item_sizes, support, statements, arguments } =
        reading(job.arguments, function, flavour.file == CPP_FLAVOUR.file);
    let call = format!("{receiver}{}({arguments})", function.name);
    let statement = if function.is_void { call } else { format!("whowins_show({call})") };
    // Contest code often redefines these words, as in `#define int long long`.
    let restored = ["int", "long", "double", "endl", "main"].map(|word| format!("#undef {word}\n"));
    format!(
        r#"{template}#define main authors_main
#include "{file}"
{item_sizes}{restored}{show}{support}
int main(void) {{
    unsigned long long whowins_count = 0;
    if (scanf("%llu", &whowins_count) != 1) return 1;
    printf("\035");
    while (whowins_count--) {{
        {statements}
        {statement};
    }}
    return 0;
}}
"#,
        file = flavour.file,
        restored = restored.concat(),
        show = flavour.show,
    )
}
