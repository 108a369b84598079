//! Writes a formula's claim in SMT-LIB, over the integers, for an outside solver to confirm.

use std::fmt::Write;

use super::{Binary, Compare, Fault, Id, Node, Op, Overflow, Ssa, Type, Unary, Value};
use crate::model::{Cell, Domain, Names, Player, Regions, Shape, Stretch};
use crate::support::{Error, Result};

/// Solvers do far better with a list of ranges than with the polynomials that give them.
const MAX_LISTED_ROUNDS: u64 = 500;

pub(crate) fn claim(
    ssa: &Ssa,
    names: &Names,
    regions: &Regions,
    domain: &Domain,
) -> Result<String> {
    require_settled(ssa)?;
    let mut script = Script { ssa, text: String::new(), faults: Vec::new() };
    let comment = |text: &str| format!("; {}", text.replace(char::is_control, " "));
    script.say(comment("whowins claim, format 1"));
    script.say(comment(&format!("{}, {}", names.selector.join(" "), names.show_domain(domain))));
    script
        .say(comment("Asks for an input where the formula faults or is wrong: unsat means none."));
    script.say(comment(&format!("Assumed: {}.", regions.argument)));
    script.say("(set-logic ALL)");
    for (at, name) in names.parameters.iter().enumerate() {
        let (low, high) = domain.range(at).into_inner();
        script.say(format!("(declare-const input{at} Int) {}", comment(name)));
        script.say(format!("(assert (<= {low} input{at} {high}))"));
    }
    script.expect(&regions.shape, domain);
    for (at, node) in ssa.nodes().iter().enumerate() {
        script.define(at, node)?;
    }
    let (faults, verdict) = (script.faults.concat(), name(ssa.verdict()));
    script.say(format!("(assert (or false{faults} (distinct {verdict} expected)))"));
    script.say("(check-sat)");
    Ok(script.text)
}

fn require_settled(ssa: &Ssa) -> Result<()> {
    let is_open = |node: &Node| {
        matches!(node.op, Op::Repeat(_) | Op::Fail(Fault::Unsettled(_) | Fault::Undefined(_)))
    };
    if ssa.nodes().iter().any(is_open) || !ssa.open_faults.is_empty() {
        return Err(Error::new(
            "a loop, or a case that may be unsettled, cannot be written in SMT-LIB",
        ));
    }
    Ok(())
}

/// Defines `verdict` and `faults` as functions of the parameters, for a claim on several inputs.
pub(crate) fn functions(ssa: &Ssa, parameters: usize) -> Result<String> {
    require_settled(ssa)?;
    let mut script = Script { ssa, text: String::new(), faults: Vec::new() };
    let bindings = script.bindings()?;
    let inputs: String = (0..parameters).map(|at| format!("(input{at} Int)")).collect();
    let (ends, verdict) = (")".repeat(ssa.nodes().len()), name(ssa.verdict()));
    Ok(format!(
        "(define-fun verdict ({inputs}) Int{bindings} {verdict}{ends})\n\
         (define-fun faults ({inputs}) Bool{bindings} (or false{}){ends})",
        script.faults.concat()
    ))
}

/// The value returned, as a term in the parameters, for where nothing faults.
pub(super) fn returned(ssa: &Ssa) -> Option<String> {
    let bindings = Script { ssa, text: String::new(), faults: Vec::new() }.bindings().ok()?;
    Some(format!("{bindings} {}{}", name(ssa.returned), ")".repeat(ssa.nodes().len())))
}

/// The name of a parameter.
pub(crate) fn input(index: usize) -> String {
    format!("input{index}")
}

struct Script<'a> {
    ssa: &'a Ssa,
    text: String,
    /// The conditions on which the formula faults.
    faults: Vec<String>,
}

fn name(id: Id) -> String {
    format!("v{}", id.index())
}

fn number(value: i128) -> String {
    if value < 0 { format!("(- {})", value.unsigned_abs()) } else { value.to_string() }
}

fn power_of_two(exponent: u32) -> String {
    1u128.checked_shl(exponent).map_or(format!("(+ {} 1)", u128::MAX), |power| power.to_string())
}

fn fits(term: &str, ty: Type) -> String {
    format!("(<= {} {term} {})", number(ty.min()), ty.max())
}

fn wrapped(term: &str, ty: Type) -> String {
    let (least, size) = (number(ty.min()), power_of_two(ty.bits()));
    format!("(ite {} {term} (+ {least} (mod (- {term} {least}) {size})))", fits(term, ty))
}

fn member_of(cell: &Cell) -> String {
    let parameter = |at: usize| {
        let (low, high, step) = (cell.low[at], cell.high[at], cell.step[at]);
        format!("(<= {low} input{at} {high}) (= (mod input{at} {step}) {})", low % step)
    };
    (0..cell.low.len()).map(parameter).collect::<Vec<_>>().join(" ")
}

fn member_of_stretch(stretch: &Stretch) -> String {
    let end = |[c, b, a]: [i128; 3]| {
        format!("(+ {} (* {} t) (* {} t t))", number(c), number(b), number(a))
    };
    format!("(<= 0 t) (<= {} input0 {})", end(stretch.first), end(stretch.last))
}

fn are_few(stretches: &[Stretch], domain: &Domain) -> bool {
    stretches.iter().all(|stretch| stretch.ends(MAX_LISTED_ROUNDS).0 > domain.high()[0].into())
}

fn listed(stretches: &[Stretch], domain: &Domain) -> Vec<(String, Player)> {
    let each =
        (0..MAX_LISTED_ROUNDS).flat_map(|t| stretches.iter().map(move |it| (it.ends(t), it)));
    each.filter(|((first, _), _)| *first <= domain.high()[0].into())
        .map(|((first, last), stretch)| (format!("(<= {first} input0 {last})"), stretch.winner))
        .collect()
}

impl Script<'_> {
    fn say(&mut self, line: impl AsRef<str>) {
        let _ = writeln!(self.text, "{}", line.as_ref());
    }

    /// Declares `expected`: 0 where the first player wins, and 1 where the second does.
    fn expect(&mut self, shape: &Shape, domain: &Domain) {
        let regions: Vec<(String, Player)> = match shape {
            Shape::Classes(all) => all.iter().map(|(cell, by)| (member_of(cell), *by)).collect(),
            Shape::Stretches(all) if are_few(all, domain) => listed(all, domain),
            Shape::Stretches(all) => {
                self.say("(declare-const t Int)");
                all.iter().map(|stretch| (member_of_stretch(stretch), stretch.winner)).collect()
            }
        };
        self.say("(declare-const expected Int)\n(assert (or false");
        for (membership, winner) in regions {
            self.say(format!("  (and {membership} (= expected {}))", winner as u8));
        }
        self.say("))");
    }

    /// A `let` for each node, each of them left open.
    fn bindings(&mut self) -> Result<String> {
        let mut bindings = String::new();
        for (at, node) in self.ssa.nodes().iter().enumerate() {
            if node.ty.is_float() || matches!(node.op, Op::Unary(Unary::Isqrt, ..)) {
                return Err(Error::new(
                    "floating point and roots cannot be written in an induction",
                ));
            }
            let _ = write!(bindings, "\n  (let ((v{at} {}))", self.term(at, node)?);
        }
        Ok(bindings)
    }

    fn define(&mut self, at: usize, node: &Node) -> Result<()> {
        if node.ty.is_float() {
            return Err(Error::new("floating point cannot be written in SMT-LIB's integers"));
        }
        let sort = if node.ty == Type::Bool { "Bool" } else { "Int" };
        let term = self.term(at, node)?;
        // Not `define-fun`, which some solvers expand again at each use.
        self.say(format!("(declare-const v{at} {sort}) (assert (= v{at} {term}))"));
        Ok(())
    }

    fn fault(&mut self, node: &Node, condition: &str) {
        let guard = node.guard.map_or("true".to_owned(), name);
        self.faults.push(format!("\n  (and {guard} {condition})"));
    }

    /// Once an operation has faulted the claim has failed, so its value no longer matters.
    fn limited(&mut self, node: &Node, overflow: Overflow, exact: String) -> String {
        let (least, greatest) = (number(node.ty.min()), node.ty.max());
        match overflow {
            Overflow::Fault => {
                self.fault(node, &format!("(not {})", fits(&exact, node.ty)));
                exact
            }
            Overflow::Wrap => wrapped(&exact, node.ty),
            Overflow::Saturate => {
                format!(
                    "(ite (< {exact} {least}) {least} (ite (> {exact} {greatest}) {greatest} {exact}))"
                )
            }
        }
    }

    fn term(&mut self, at: usize, node: &Node) -> Result<String> {
        Ok(match node.op {
            Op::Unary(Unary::Popcount | Unary::Log2 | Unary::IsPrime, ..)
            | Op::Binary(Binary::Gcd, ..) => {
                return Err(Error::new("functions of number theory cannot be written in SMT-LIB"));
            }
            Op::Constant(value) if node.ty == Type::Bool => value.is_true().to_string(),
            Op::Constant(Value(bits)) if node.ty == Type::U128 => (bits as u128).to_string(),
            Op::Constant(Value(value)) => number(value),
            Op::Parameter(index) => self.limited(node, Overflow::Fault, input(index)),
            Op::Unary(operation, overflow, a) => {
                self.unary(at, node, operation, overflow, &name(a))
            }
            Op::Binary(operation, _, a, b) if node.ty == Type::Bool => {
                format!("({} {} {})", format!("{operation:?}").to_lowercase(), name(a), name(b))
            }
            Op::Binary(operation, overflow, a, b) => self.binary(node, operation, overflow, a, b),
            Op::Compare(order, a, b) => {
                let symbol = match order {
                    Compare::Eq => "=",
                    Compare::Ne => "distinct",
                    Compare::Lt => "<",
                    Compare::Le => "<=",
                    Compare::Gt => ">",
                    Compare::Ge => ">=",
                };
                format!("({symbol} {} {})", self.integer(a), self.integer(b))
            }
            Op::Cast(_, a) if node.ty == Type::Bool => format!("(distinct {} 0)", name(a)),
            Op::Cast(overflow, a) => match self.ssa.node(a).ty {
                from if from.min() >= node.ty.min() && from.max() <= node.ty.max() => {
                    self.integer(a)
                }
                _ => self.limited(node, overflow, name(a)),
            },
            Op::Select(condition, a, b) => {
                format!("(ite {} {} {})", name(condition), name(a), name(b))
            }
            Op::Item(..) => unreachable!("a formula of lists is not written as SMT-LIB"),
            Op::Carried(first) => name(first),
            Op::Fail(_) | Op::Repeat(_) => {
                self.fault(node, "true");
                "false".to_owned()
            }
        })
    }

    fn integer(&self, id: Id) -> String {
        if self.ssa.node(id).ty == Type::Bool {
            format!("(ite {} 1 0)", name(id))
        } else {
            name(id)
        }
    }

    fn unary(&mut self, at: usize, node: &Node, op: Unary, overflow: Overflow, a: &str) -> String {
        match op {
            Unary::Neg => self.limited(node, overflow, format!("(- {a})")),
            Unary::Abs => self.limited(node, overflow, format!("(abs {a})")),
            Unary::Not if node.ty == Type::Bool => format!("(not {a})"),
            Unary::Not if node.ty.is_signed() => format!("(- (- {a}) 1)"),
            Unary::Not => format!("(- {} {a})", node.ty.max()),
            Unary::Isqrt => {
                let root = format!("root{at}");
                let bounds =
                    format!("(<= (* {root} {root}) {a} (+ (* {root} {root}) (* 2 {root})))");
                self.say(format!("(declare-const {root} Int)"));
                self.say(format!("(assert (or (< {a} 0) (and (<= 0 {root}) {bounds})))"));
                self.fault(node, &format!("(< {a} 0)"));
                root
            }
            _ => unreachable!("floats are refused first"),
        }
    }

    fn binary(&mut self, node: &Node, op: Binary, overflow: Overflow, a: Id, b: Id) -> String {
        let (x, y) = (name(a), name(b));
        // SMT-LIB's remainder is never negative, where a program's has the dividend's sign.
        let towards_zero = |symbol: &str| {
            if node.ty.is_signed() {
                format!("(ite (< {x} 0) (- ({symbol} (- {x}) {y})) ({symbol} {x} {y}))")
            } else {
                format!("({symbol} {x} {y})")
            }
        };
        match op {
            Binary::Add => self.limited(node, overflow, format!("(+ {x} {y})")),
            Binary::Sub => self.limited(node, overflow, format!("(- {x} {y})")),
            Binary::Mul => self.limited(node, overflow, format!("(* {x} {y})")),
            Binary::Div | Binary::Rem => {
                self.fault(node, &format!("(= {y} 0)"));
                let mut quotient = towards_zero("div");
                if node.ty.is_signed() {
                    quotient = self.limited(node, overflow, quotient);
                }
                if op == Binary::Div { quotient } else { towards_zero("mod") }
            }
            Binary::Min => format!("(ite (< {x} {y}) {x} {y})"),
            Binary::Max => format!("(ite (< {x} {y}) {y} {x})"),
            Binary::And => self.common_bits(node.ty, a, b),
            Binary::Or => format!("(- (+ {x} {y}) {})", self.common_bits(node.ty, a, b)),
            Binary::Xor => format!("(- (+ {x} {y}) (* 2 {}))", self.common_bits(node.ty, a, b)),
            Binary::Shl | Binary::ShlExact | Binary::Shr | Binary::MulPow2 => {
                self.shift(node, op, overflow, &x, &y)
            }
            Binary::Gcd => unreachable!("it is refused first"),
        }
    }

    /// `a & b`, as a sum over the bits that no constant operand rules out.
    fn common_bits(&self, ty: Type, a: Id, b: Id) -> String {
        let may_have = |id: Id, bit: u32| match self.ssa.node(id).op {
            Op::Constant(Value(bits)) => bits >> bit & 1 == 1,
            _ => true,
        };
        let worth = |bit: u32| {
            let power = power_of_two(bit);
            let has = |id| format!("(= (mod (div {} {power}) 2) 1)", name(id));
            let is_sign = ty.is_signed() && bit + 1 == ty.bits();
            let worth = if is_sign { number(ty.min()) } else { power.clone() };
            format!(" (ite (and {} {}) {worth} 0)", has(a), has(b))
        };
        let bits = (0..ty.bits()).filter(|&bit| may_have(a, bit) && may_have(b, bit));
        format!("(+ 0 0{})", bits.map(worth).collect::<String>())
    }

    fn shift(
        &mut self,
        node: &Node,
        op: Binary,
        overflow: Overflow,
        x: &str,
        count: &str,
    ) -> String {
        let bits = node.ty.bits();
        if overflow == Overflow::Fault {
            self.fault(node, &format!("(not (<= 0 {count} {}))", bits - 1));
        }
        let symbol = if op == Binary::Shr { "div" } else { "*" };
        // Solvers are far slower with the mask, which a checked count does not need.
        let count = if overflow == Overflow::Fault {
            count.to_owned()
        } else {
            format!("(mod {count} {bits})")
        };
        let exact = (1..bits).fold(x.to_owned(), |others, by| {
            format!("(ite (= {count} {by}) ({symbol} {x} {}) {others})", power_of_two(by))
        });
        match op {
            Binary::Shr => exact,
            Binary::Shl => wrapped(&exact, node.ty),
            Binary::MulPow2 => self.limited(node, Overflow::Fault, exact),
            _ => {
                self.fault(node, &format!("(< {x} 0)"));
                self.limited(node, Overflow::Fault, exact)
            }
        }
    }
}
