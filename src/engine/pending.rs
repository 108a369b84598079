//! Stands in for the formula reader and the prover until they exist.
use crate::game::*;
pub(crate) struct Prover<'a>(&'a ());
impl<'a> Prover<'a> {
    pub fn new(_: &[&'a crate::formula::tree::Tree], _: &'a Regions) -> Self {
        todo!()
    }
    pub fn settle(
        &self,
        _: &Domain,
        _: &dyn Fn() -> bool,
        _: &mut dyn FnMut(Cell, Player, &[Answer]),
    ) -> bool {
        todo!()
    }
}
pub(crate) struct Formula;
impl Formula {
    pub fn read(_: &Source, _: &Names) -> Result<Self> {
        Err(Error::new("formulas cannot be read yet"))
    }
    pub fn tree(&self) -> &crate::formula::tree::Tree {
        todo!()
    }
    pub fn solver(&self, _: &str, _: Domain) -> std::sync::Arc<dyn Solver> {
        todo!()
    }
    pub fn smt(&self, _: &Names, _: &Regions, _: &Domain) -> Result<String> {
        todo!()
    }
}
