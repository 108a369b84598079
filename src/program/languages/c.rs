//! C and C++.

use super::Language;
use super::native::{self, PLAIN, SERVER, WARM};
use crate::game::{Result, Syntax};
use crate::program::build::{Built, Job, Tool};
use crate::program::outline::{Dialect, Function};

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

pub(super) const C: Language = Language {
    extensions: &["c"],
    dialect: Dialect::C,
    syntax: Some(Syntax::C),
    needs_main: true,
    readers: READERS,
    flags: &["-O2"],
    build: |job| build(job, &Tool::find(&["gcc", "cc", "clang"])?, &C_FLAVOUR),
};

pub(super) const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    syntax: Some(Syntax::Cpp),
    build: |job| build(job, &Tool::find(&["g++", "c++", "clang++"])?, &CPP_FLAVOUR),
    ..C
};

struct Flavour {
    file: &'static str,
    /// What a judge's template has above a function that is submitted alone.
    template: &'static str,
    /// Defines `whowins_show`, which prints a returned value. See output.rs.
    show: &'static str,
}

const C_FLAVOUR: Flavour = Flavour {
    file: "solution.c",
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
    template: "#include <algorithm>\n#include <climits>\n#include <cmath>\n#include <cstdint>\n\
               #include <cstring>\n#include <iostream>\n#include <map>\n#include <set>\n\
               #include <string>\n#include <vector>\nusing namespace std;\n",
    show: r#"
#include <stdio.h>
#include <sstream>
template <class Value> static void whowins_show(const Value &value) {
    std::ostringstream text;
    text << std::boolalpha << value;
    printf("\036%s\n", text.str().c_str());
}
"#,
};

fn build(job: &Job, compiler: &Tool, flavour: &Flavour) -> Result<Built> {
    let source = job.function.map_or_else(|| job.text.to_owned(), |it| driven(job, it, flavour));
    let entry = job.cached(&compiler.identity(), &[(flavour.file, &source), SERVER], |folder| {
        let start = || compiler.launch().within(folder);
        let link = |output| {
            start().args(["solution.o", "-o", output]).args(job.flags).args(["-lm", "-pthread"])
        };
        // Contest code reads its author's own files unless this is defined.
        let compile = start().arg("-DONLINE_JUDGE").args(job.flags).args(["-c", flavour.file]);
        job.compile(&compile, flavour.file)?;
        job.compile(&link(PLAIN), flavour.file)?;
        // A static program forks twice as fast, but not every system can link one.
        let server = start().args(["-O2", "-x", "c", "-c", SERVER.0]);
        let warm = link(WARM).arg("fork_server.o");
        let _ = job.compile(&server, flavour.file).and_then(|_| {
            let linked = job.compile(&warm.clone().arg("-static"), flavour.file);
            linked.or_else(|_| job.compile(&warm, flavour.file))
        });
        Ok(())
    })?;
    Ok(native::built(job, compiler, flavour.file, entry))
}

fn driven(job: &Job, function: &Function, flavour: &Flavour) -> String {
    let template = if job.outline.has("# include") { "" } else { flavour.template };
    let receiver = match function.owners.join("::") {
        class if class.is_empty() => class,
        class => class + "().",
    };
    let values: Vec<String> = (0..job.values).map(|at| format!("whowins_case[{at}]")).collect();
    let call = format!("{receiver}{}({})", function.name, values.join(", "));
    let statement = if function.is_void { call } else { format!("whowins_show({call})") };
    // Contest code often redefines these words, as in `#define int long long`.
    let restored = ["int", "long", "double", "endl", "main"].map(|word| format!("#undef {word}\n"));
    format!(
        r#"{template}#line 1
{text}
{restored}{show}
int main(void) {{
    unsigned long long whowins_count = 1, whowins_case[{count}];
    if ({counted} && scanf("%llu", &whowins_count) != 1) return 1;
    printf("\035");
    while (whowins_count--) {{
        int whowins_at;
        for (whowins_at = 0; whowins_at < {count}; whowins_at++)
            if (scanf("%llu", &whowins_case[whowins_at]) != 1) return 1;
        {statement};
    }}
    return 0;
}}
"#,
        text = native::without_main(job),
        restored = restored.concat(),
        show = flavour.show,
        count = job.values,
        counted = u8::from(job.counted),
    )
}
