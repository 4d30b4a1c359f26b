//! Expression graphs, and the machines that replay them.

/// Whatever can do a cipher's operations, or print code that does. [`Integers`](crate::Integers) is
/// one.
pub trait Machine {
    /// A word or a nibble. All the cells of one cipher are equally wide.
    type Cell: Clone;

    /// `a ^ b`
    fn xor(&mut self, a: &Self::Cell, b: &Self::Cell) -> Self::Cell;

    /// `a & b`
    fn and(&mut self, a: &Self::Cell, b: &Self::Cell) -> Self::Cell;

    /// Rotates left by less than the cell's width.
    fn rol(&mut self, a: &Self::Cell, amount: u32) -> Self::Cell;

    /// `a + b`, wrapping.
    fn add(&mut self, a: &Self::Cell, b: &Self::Cell) -> Self::Cell;

    /// `a - b`, wrapping.
    fn sub(&mut self, a: &Self::Cell, b: &Self::Cell) -> Self::Cell;

    /// `table[a]`, for a nibble.
    fn substitute(&mut self, a: &Self::Cell, table: &[u8; 16]) -> Self::Cell;

    /// `a ^ b ^ c`
    fn xor3(&mut self, a: &Self::Cell, b: &Self::Cell, c: &Self::Cell) -> Self::Cell {
        let partial = self.xor(a, b);
        self.xor(&partial, c)
    }

    /// `a ^ (b & c)`
    fn xor_and(&mut self, a: &Self::Cell, b: &Self::Cell, c: &Self::Cell) -> Self::Cell {
        let product = self.and(b, c);
        self.xor(a, &product)
    }
}

/// One call of a [`Machine`]. Operands number the graph's inputs, and then its operations' results.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operation {
    Xor(usize, usize),
    And(usize, usize),
    Rol(usize, u32),
    Add(usize, usize),
    Sub(usize, usize),
    Substitute(usize, [u8; 16]),
    Xor3(usize, usize, usize),
    XorAnd(usize, usize, usize),
}

/// A function from cells to cells, with no branches.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) inputs: usize,
    pub(crate) operations: Vec<Operation>,
    pub(crate) outputs: Vec<usize>,
}

impl Graph {
    /// Whether the function adds or subtracts.
    pub fn adds(&self) -> bool {
        self.operations.iter().any(|op| matches!(op, Operation::Add(..) | Operation::Sub(..)))
    }

    /// Replays the function on `machine`. Moving a cell about costs no call.
    ///
    /// # Panics
    ///
    /// If `arguments` do not hold as many cells as the function takes.
    pub fn run<M: Machine>(&self, machine: &mut M, arguments: &[&[M::Cell]]) -> Vec<M::Cell> {
        let mut cells = arguments.concat();
        assert_eq!(cells.len(), self.inputs, "the number of cells that the graph takes");
        for operation in &self.operations {
            cells.push(match *operation {
                Operation::Xor(a, b) => machine.xor(&cells[a], &cells[b]),
                Operation::And(a, b) => machine.and(&cells[a], &cells[b]),
                Operation::Rol(a, amount) => machine.rol(&cells[a], amount),
                Operation::Add(a, b) => machine.add(&cells[a], &cells[b]),
                Operation::Sub(a, b) => machine.sub(&cells[a], &cells[b]),
                Operation::Substitute(a, table) => machine.substitute(&cells[a], &table),
                Operation::Xor3(a, b, c) => machine.xor3(&cells[a], &cells[b], &cells[c]),
                Operation::XorAnd(a, b, c) => machine.xor_and(&cells[a], &cells[b], &cells[c]),
            });
        }
        self.outputs.iter().map(|&output| cells[output].clone()).collect()
    }
}
