//! Sends names, members and calls to the library of the language.

use super::memory::Datum;
use super::state::{JumpTarget, Lowering};
use crate::ir::Overflow;
use crate::model::Syntax;
use crate::source::syntax::{Reading, Span, Type};

impl Lowering<'_> {
    pub fn named(&mut self, path: &str, span: Span) -> Reading<Datum> {
        let constant = match self.syntax {
            Syntax::Python => return self.python_name(path, span),
            Syntax::JavaScript => return self.javascript_name(path, span),
            Syntax::Java => self.java_constant(path),
            _ => None,
        };
        Ok(constant.unwrap_or_else(|| Datum::Library(path.into())))
    }

    pub fn member(&mut self, owner: &Datum, name: &str, span: Span) -> Reading<Datum> {
        match (owner, name, self.syntax) {
            (Datum::Library(path), ..) => self.named(&format!("{path}.{name}"), span),
            (_, "length", Syntax::Java | Syntax::JavaScript) => {
                self.length(owner, self.usual_integer(), span)
            }
            _ => span.outside("this member"),
        }
    }

    pub fn call_library(&mut self, path: &str, arguments: &[Datum], span: Span) -> Reading<Datum> {
        // The front ends' own names have a space, and so are no program's.
        match (path, arguments) {
            ("join texts", _) => self.joined(arguments, "", span),
            ("assert that", [truth]) => {
                let truth = self.truthiness(truth, span)?;
                let fails = self.build.not(truth);
                // Java checks only when told to.
                if self.syntax == Syntax::Java {
                    self.unsettle_if(fails, "fails, if assertions are on", span)?;
                } else {
                    self.crash_if(fails, "fails", span);
                }
                Ok(Datum::Nothing)
            }
            ("throw error", _) => {
                let always = self.build.boolean(true);
                self.crash_if(always, "ends the program with an error", span);
                self.end_path();
                Ok(Datum::Nothing)
            }
            _ => match self.syntax {
                Syntax::Python => self.python_function(path, arguments, span),
                Syntax::JavaScript => self.javascript_function(path, arguments, span),
                Syntax::Java => self.java_function(path, arguments, span),
                Syntax::Rust => self.rust_function(path, arguments, span),
                _ => self.c_function(path, arguments, span),
            },
        }
    }

    pub fn call_method(
        &mut self,
        receiver: &Datum,
        name: &str,
        mut arguments: Vec<Datum>,
        span: Span,
    ) -> Reading<Datum> {
        match (receiver, self.syntax) {
            (Datum::Library(path), _) => {
                self.call_library(&format!("{path}.{name}"), &arguments, span)
            }
            (Datum::Instance(methods), _) => {
                let Some((_, number)) = methods.iter().find(|(own, _)| own == name) else {
                    return span.outside("this method");
                };
                arguments.insert(0, receiver.clone());
                self.call_routine(*number, arguments, span)
            }
            (_, Syntax::Python) => self.python_method(receiver, name, &arguments, span),
            (_, Syntax::JavaScript) => self.javascript_method(receiver, name, &arguments, span),
            (_, Syntax::Java) => self.java_method(receiver, name, &arguments, span),
            (_, Syntax::Rust) => self.rust_method(receiver, name, &arguments, span),
            _ => self.cpp_method(receiver, name, &arguments, span),
        }
    }

    pub fn library_item(&mut self, path: &str, key: &Datum, span: Span) -> Reading<Datum> {
        match path {
            "os.environ" | "process.env" => self.environment(key, span),
            _ => span.outside("this index"),
        }
    }

    pub fn environment(&mut self, key: &Datum, span: Span) -> Reading<Datum> {
        match &*self.known_text(key, span)? {
            "OUTPUT_PATH" if self.streams.input.is_some() => {
                Ok(Datum::Library("output path".into()))
            }
            _ => span.outside("this variable of the environment"),
        }
    }

    pub fn is_library(datum: &Datum, wanted: &str) -> bool {
        matches!(datum, Datum::Library(path) if **path == *wanted)
    }

    /// The next line, in a loop over the input.
    pub fn next_library_item(&mut self, path: &str, span: Span) -> Reading<Option<Datum>> {
        match path {
            "sys.stdin" | "input lines" if self.unread("stdin", span)?.is_empty() => Ok(None),
            "sys.stdin" => self.read_raw_line("stdin", span).map(Some),
            "input lines" => self.read_line("stdin", span).map(|line| Some(self.present(line))),
            _ => span.outside("a loop over this"),
        }
    }

    /// Ends the program, which is a crash unless its status is 0.
    pub fn exit(&mut self, status: Option<&Datum>, span: Span) -> Reading<Datum> {
        if self.module.entry.is_some() || self.module.catches {
            return span.outside("ending the program here");
        }
        if let Some(status) = status.filter(|_| !self.is_unreached()) {
            let status = self.require_int(self.scalar(status, span)?, span)?;
            // Interpreters do not just keep the low bits of a larger one.
            let overflow = if self.is_dynamic() { Overflow::Fault } else { Overflow::Wrap };
            let status = self.build.cast(Type::I32, overflow, status, span);
            let status = self.cast(status, Type::U8, span)?;
            let fails = self.build.cast(Type::Bool, Overflow::Wrap, status, span);
            self.crash_if(fails, "ends the program with a status other than 0", span);
        }
        self.jump(JumpTarget::Exit, Datum::Nothing);
        Ok(Datum::Nothing)
    }
}
