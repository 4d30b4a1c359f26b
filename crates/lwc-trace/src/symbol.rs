//! The symbolic word, which records what is done to it.

use crate::graph::{Graph, Operation};
use lwc_simd::{AddWord, Nibble, Row, Sbox, Word, internal::row_source};
use std::{array, cell::RefCell, marker::PhantomData};

/// A cell of the graph that is being recorded: a word as wide as `T`, or a nibble if `T` is `()`.
#[derive(Clone, Copy)]
pub struct Symbol<'g, T> {
    graph: &'g RefCell<Graph>,
    index: usize,
    width: PhantomData<T>,
}

/// Records `function`, which takes `inputs` cells.
pub fn record<T>(
    inputs: usize,
    function: impl for<'g> FnOnce(Vec<Symbol<'g, T>>) -> Vec<Symbol<'g, T>>,
) -> Graph {
    let graph = RefCell::new(Graph { inputs, operations: Vec::new(), outputs: Vec::new() });
    let symbols = (0..inputs).map(|index| Symbol { graph: &graph, index, width: PhantomData });
    let outputs = function(symbols.collect()).iter().map(|symbol| symbol.index).collect();
    Graph { outputs, ..graph.into_inner() }
}

impl<T> Symbol<'_, T> {
    fn then(self, operation: Operation) -> Self {
        let mut graph = self.graph.borrow_mut();
        let index = graph.inputs + graph.operations.len();
        graph.operations.push(operation);
        Self { index, ..self }
    }
}

impl<T: Word> Word for Symbol<'_, T> {
    const BITS: u32 = T::BITS;

    fn xor(self, other: Self) -> Self {
        self.then(Operation::Xor(self.index, other.index))
    }

    fn and(self, other: Self) -> Self {
        self.then(Operation::And(self.index, other.index))
    }

    fn rol(self, amount: u32) -> Self {
        self.then(Operation::Rol(self.index, amount % Self::BITS))
    }

    fn xor3(self, b: Self, c: Self) -> Self {
        self.then(Operation::Xor3(self.index, b.index, c.index))
    }

    fn xor_and(self, b: Self, c: Self) -> Self {
        self.then(Operation::XorAnd(self.index, b.index, c.index))
    }
}

impl<T: Word> AddWord for Symbol<'_, T> {
    fn add(self, other: Self) -> Self {
        self.then(Operation::Add(self.index, other.index))
    }

    fn sub(self, other: Self) -> Self {
        self.then(Operation::Sub(self.index, other.index))
    }
}

impl Nibble for Symbol<'_, ()> {
    fn xor(self, other: Self) -> Self {
        self.then(Operation::Xor(self.index, other.index))
    }

    fn substitute<S: Sbox>(self) -> Self {
        self.then(Operation::Substitute(self.index, S::TABLE))
    }
}

/// Eight separate nibbles, so that a permutation records nothing.
#[derive(Clone, Copy)]
pub struct SymbolRow<'g>(pub [Symbol<'g, ()>; 8]);

impl<S: Sbox> Row<S> for SymbolRow<'_> {
    type Key = Self;

    fn xor(self, other: Self) -> Self {
        Self(array::from_fn(|j| self.0[j].xor(other.0[j])))
    }

    fn substitute(self, key: Self) -> Self {
        Self(array::from_fn(|j| self.0[j].xor(key.0[j]).substitute::<S>()))
    }

    fn permute<const SOURCES: u32>(self) -> Self {
        Self(array::from_fn(|j| self.0[row_source(SOURCES, j)]))
    }
}
