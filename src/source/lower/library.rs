//! Sends members and calls to the language's library, and does what all libraries share.

use super::memory::Datum;
use super::state::{JumpTarget, Lowering};
use crate::ir::Overflow;
use crate::source::syntax::{Intrinsic, Opaque, Reading, Span, Type};

impl Lowering<'_> {
    pub fn member(&mut self, owner: &Datum, name: &str, span: Span) -> Reading<Datum> {
        match owner {
            Datum::Library(path) => self.semantics.name(self, &format!("{path}.{name}"), span),
            _ if owner.is_foreign() => span.outside("this name"),
            _ => self.semantics.member(self, owner, name, span),
        }
    }

    pub fn call_method(
        &mut self,
        receiver: &Datum,
        name: &str,
        mut arguments: Vec<Datum>,
        span: Span,
    ) -> Reading<Datum> {
        let builtins = self.semantics.builtins();
        match receiver {
            Datum::Library(path) => {
                self.call(&Datum::Library(format!("{path}.{name}").into()), arguments, span)
            }
            Datum::Stream(stream) => {
                (builtins.stream_method)(self, *stream, name, &arguments, span)
            }
            Datum::Opaque(_) => span.outside("this call"),
            Datum::Instance(methods) => {
                let Some((_, number)) = methods.iter().find(|(own, _)| own == name) else {
                    return span.outside("this method");
                };
                arguments.insert(0, receiver.clone());
                self.call_routine(*number, arguments, span)
            }
            _ => self
                .leaving_no_trace(|this| (builtins.method)(this, receiver, name, &arguments, span)),
        }
    }

    pub fn call_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        arguments: &[Datum],
        span: Span,
    ) -> Reading<Datum> {
        match (intrinsic, arguments) {
            (Intrinsic::JoinTexts, _) => self.joined(arguments, "", span),
            (Intrinsic::Assert, [truth]) => {
                let truth = self.truthiness(truth, span)?;
                let fails = self.build.not(truth);
                if self.language.always_checks_assertions {
                    self.crash_if(fails, "fails", span);
                } else {
                    self.unsettle_if(fails, "fails, if assertions are on", span)?;
                }
                Ok(Datum::Nothing)
            }
            (Intrinsic::Throw, _) => {
                let always = self.build.boolean(true);
                self.crash_if(always, "ends the program with an error", span);
                self.end_path();
                Ok(Datum::Nothing)
            }
            _ => self.leaving_no_trace(|this| {
                (this.semantics.builtins().intrinsic)(this, intrinsic, arguments, span)
            }),
        }
    }

    pub fn foreign_item(&mut self, table: &Datum, key: &Datum, span: Span) -> Reading<Datum> {
        match self.semantics.environment() {
            Some(path) if table.is_library(path) => self.environment_variable(key, span),
            _ => span.outside("this index"),
        }
    }

    pub fn environment_variable(&mut self, key: &Datum, span: Span) -> Reading<Datum> {
        if self.known_text(key, span)? == "OUTPUT_PATH" && self.streams.input.is_some() {
            Ok(Datum::Opaque(Opaque::OutputPath))
        } else {
            span.outside("this variable of the environment")
        }
    }

    /// Ends the program, which is a crash unless its status is 0.
    pub fn exit(&mut self, status: Option<&Datum>, span: Span) -> Reading<Datum> {
        if self.module.entry.is_some() || self.module.catches {
            return span.outside("ending the program here");
        }
        if let Some(status) = status
            && !self.is_unreached()
        {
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
