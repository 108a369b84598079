//! Where tree-sitter's grammar of JavaScript reads a text otherwise than the language does.

use crate::source::parse::nodes::{Parsed, parts};
use crate::source::parse::walker::Walker;
use crate::source::syntax::Reading;

const JAVASCRIPT_LINE_ENDS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

impl<'a> Walker<'a> {
    pub(super) fn require_true_parse(&self) -> Reading<()> {
        for &node in &self.file {
            if self.code.text[node.start_byte()..].starts_with("<!--") {
                return self.span(node).outside("an HTML comment");
            }
            if self.runs_past_its_end(node) {
                return self.span(node).outside("a line end that stands for a semicolon here");
            }
        }
        Ok(())
    }

    /// A line end closes a statement after `return`, before `++`, and after an arrow's block.
    fn runs_past_its_end(&self, node: Parsed<'a>) -> bool {
        let Some(&first) = parts(node).first() else { return false };
        let gap = match node.kind() {
            "return_statement" => node.start_byte()..first.start_byte(),
            "update_expression" => first.end_byte()..node.end_byte(),
            "expression_statement" | "sequence_expression" | "program" => return false,
            _ => {
                return first.kind() == "arrow_function" && first.start_byte() == node.start_byte();
            }
        };
        self.code.text[gap].contains(JAVASCRIPT_LINE_ENDS)
    }
}
