//! The forms that an implementation's `winner` may take.
//!
//! The parameters come last. Before them it may take a memory of its own, kept between cases, and
//! then the game's moves. This file is also built beside an older version of an implementation.

use crate::model::Player;

/// `Form` only tells the forms apart.
pub trait Winner<Form> {
    type Memory: Default + Send + 'static;

    fn of(&self, memory: &mut Self::Memory, moves: &[u64], input: &[u64]) -> Player;
}

impl<F: Fn(u64) -> Player> Winner<fn(u64)> for F {
    type Memory = ();

    #[inline]
    fn of(&self, (): &mut (), _: &[u64], input: &[u64]) -> Player {
        self(input[0])
    }
}

impl<F: Fn(u64, u64) -> Player> Winner<fn(u64, u64)> for F {
    type Memory = ();

    #[inline]
    fn of(&self, (): &mut (), _: &[u64], input: &[u64]) -> Player {
        self(input[0], input[1])
    }
}

impl<F: Fn(u64, u64, u64) -> Player> Winner<fn(u64, u64, u64)> for F {
    type Memory = ();

    #[inline]
    fn of(&self, (): &mut (), _: &[u64], input: &[u64]) -> Player {
        self(input[0], input[1], input[2])
    }
}

impl<M, F> Winner<fn(&mut M, u64)> for F
where
    M: Default + Send + 'static,
    F: Fn(&mut M, u64) -> Player,
{
    type Memory = M;

    #[inline]
    fn of(&self, memory: &mut M, _: &[u64], input: &[u64]) -> Player {
        self(memory, input[0])
    }
}

impl<M, F> Winner<fn(&mut M, u64, u64)> for F
where
    M: Default + Send + 'static,
    F: Fn(&mut M, u64, u64) -> Player,
{
    type Memory = M;

    #[inline]
    fn of(&self, memory: &mut M, _: &[u64], input: &[u64]) -> Player {
        self(memory, input[0], input[1])
    }
}

impl<M, F> Winner<fn(&mut M, &[u64], u64)> for F
where
    M: Default + Send + 'static,
    F: Fn(&mut M, &[u64], u64) -> Player,
{
    type Memory = M;

    #[inline]
    fn of(&self, memory: &mut M, moves: &[u64], input: &[u64]) -> Player {
        self(memory, moves, input[0])
    }
}
